"""Chapter 6's rankings and some naive ones, after each Slam and before each season."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.matches.schema import COMPLETED, SIDES, of_both
from tennis_markov.matches.select import timeline
from tennis_markov.matches.select.ranking_lists import list_from_matches
from tennis_markov.matches.select.samples import dissertation_sample, played
from tennis_markov.players.fits import fit_observations, observations
from tennis_markov.players.head_to_head import win_matrix
from tennis_markov.ranking.simulated import matrix_ratings, places
from tennis_markov.ranking.tournament import expected_points
from tennis_markov.scoring.formats import BEST_OF_FIVE
from tennis_markov.study.new_data.chance import fixed_generator

# The dissertation's field, and the one that it proposes.
FIELDS = (16, 128)
MODELS = ("tournament", "matrix")
NAIVE = ("matches won", "games won", "youth", "shuffled")
FORTNIGHT, YEAR = pd.Timedelta(days=14), pd.Timedelta(weeks=52)
_STEPS, _SEATS = 32, 1 << 15
_USED = ["date", "outcome", *SIDES, *of_both("id", "rank", "age", "score")]
_USED += of_both("serve_points", "serve_won")


class Ranked(NamedTuple):
    day: pd.Timestamp
    # By the size of the field: a row per player's id, and a column of ranks per method.
    ranks: dict[int, pd.DataFrame]
    # The model's fits, in the official order.
    fits: pd.DataFrame
    # The completed matches from this date to the next.
    coming: pd.DataFrame
    # The official ranks about a year later, if the matches go on so long.
    later: pd.Series | None


def dated_ranks(matches: pd.DataFrame) -> Iterator[Ranked]:
    matches = _numbered(matches)
    sample, generator = played(dissertation_sample(matches)), fixed_generator("shuffled ranks")
    dates = _ranking_dates(sample)
    sample, matches = (x[_USED].sort_values("date", kind="stable") for x in (sample, matches))
    lists = {day: _official(matches, day) for day in dates}
    for day, until in pairwise(dates):
        if day < sample["date"].iloc[0] + YEAR - FORTNIGHT:
            continue
        year, official = between(sample, day - YEAR, day), lists[day].head(max(FIELDS))
        fits, wins = model_odds(year, official.index)
        naive = naive_ratings(year, official.index)
        naive["shuffled"] = generator.random(len(official))
        ranks = {}
        for field in FIELDS:
            ratings = model_ratings(wins[:field, :field]) | {k: x[:field] for k, x in naive.items()}
            columns = {name: places(x) for name, x in ratings.items()}
            ranks[field] = official.head(field).to_frame("official").assign(**columns)
        coming, later = between(sample, day, until), min(dates, key=lambda x: abs(x - day - YEAR))
        in_a_year = lists[later] if abs(later - day - YEAR) < 4 * FORTNIGHT else None
        yield Ranked(day, ranks, fits, coming[coming["outcome"] == COMPLETED], in_a_year)


def _numbered(matches: pd.DataFrame) -> pd.DataFrame:
    """Names and ids as numbers in the same order, since each is looked up hundreds of times."""
    for columns in (list(SIDES), of_both("id")):
        numbers, _ = pd.factorize(pd.concat(matches[x] for x in columns), sort=True)
        matches = matches.assign(**dict(zip(columns, numbers.reshape(2, -1), strict=True)))
    return matches


def between(by_date: pd.DataFrame, first: pd.Timestamp, stop: pd.Timestamp) -> pd.DataFrame:
    return by_date.iloc[slice(*by_date["date"].searchsorted([first, stop]))]


def model_odds(year: pd.DataFrame, players: pd.Index) -> tuple[pd.DataFrame, Floats]:
    """Chapter 4's fits to a year of matches, and each pair's odds over five sets."""
    fits = fit_observations(observations(year), dict.fromkeys(players, ""))
    return fits, win_matrix(fits, BEST_OF_FIVE, _STEPS)


def model_ratings(wins: Floats) -> dict[str, Floats]:
    """Rounded, so that players with the same fit tie on every machine."""
    return {
        "tournament": expected_points(wins, _SEATS // len(wins)).mean.round(9),
        "matrix": matrix_ratings(wins).round(9),
    }


def naive_ratings(year: pd.DataFrame, players: pd.Index) -> dict[str, Floats]:
    """What needs no model. Anyone without a match is last."""
    number = np.concatenate([players.get_indexer(year[f"{side}_id"]) for side in SIDES])
    known = number >= 0

    def total(of_winners: Floats, of_losers: Floats) -> Floats:
        values = np.nan_to_num(np.r_[of_winners, of_losers])
        return np.bincount(number[known], values[known], len(players)).astype(float)

    ones = np.ones(len(year))
    games, games_lost, *ages = (year[x].to_numpy() for x in of_both("score") + of_both("age"))
    in_all = games + games_lost
    years_ago = (year["date"].max() - year["date"]).dt.days.to_numpy() / 365
    with_age = total(*(np.isfinite(x) for x in ages))
    age = total(*(x + years_ago for x in ages)) / np.maximum(with_age, 1)
    return {
        "matches won": total(ones, 0 * ones) / np.maximum(total(ones, ones), 1),
        "games won": total(games, games_lost) / np.maximum(total(in_all, in_all), 1),
        "youth": np.where(with_age > 0, -age.round(9), -np.inf),
    }


def _ranking_dates(sample: pd.DataFrame) -> list[pd.Timestamp]:
    """The Monday after each Slam, and the day before each season's first event."""
    slams = timeline.timeline(sample[sample["level"] == "grand-slam"]).latest + 1
    openings = sample.groupby("season")["date"].min() - pd.Timedelta(days=1)
    return sorted({*map(timeline.to_date, np.unique(slams)), *openings.iloc[1:]})


def _official(matches: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    """Events of the next fortnight show the list then in force; later ones show the future."""
    near = between(matches, day - YEAR, day + FORTNIGHT)
    return list_from_matches(near, day).set_index("player_id")["rank"]
