"""The real fields of the Slams, with each way to seed them and two accounts of their skill."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.evidence import remembered
from tennis_markov.forecast.form import logistic
from tennis_markov.forecast.skills import Skills, joined
from tennis_markov.matches.schema import SIDES
from tennis_markov.matches.select.samples import dissertation_sample, played
from tennis_markov.ranking.methods import rank
from tennis_markov.ranking.provisional import too_few
from tennis_markov.ranking.simulated import places
from tennis_markov.scoring.formats import BEST_OF_FIVE
from tennis_markov.study.chapter_6.tiers import tier_numbers
from tennis_markov.study.new_data import dated_ranks, seeding
from tennis_markov.study.new_data.chance import fixed_generator
from tennis_markov.study.new_data.dated_ranks import YEAR
from tennis_markov.study.new_data.seeding import OFFICIAL, PLACES, SLAM_POINTS, Lots, Seeding

# The seasons that the forecaster was not tuned on, and that had four Slams.
_SEASONS = (2019, 2021, 2022, 2023, 2024)
_TIERS = 8
_RESAMPLES = 100


class Field(NamedTuple):
    name: str
    start: pd.Timestamp
    # By id: each entrant's name and official rank.
    players: pd.DataFrame
    # As the forecaster rated them before their first match.
    skills: Skills
    model: DynamicModel

    def forecast(self, error: Floats | float = 0.0) -> Floats:
        skills = self.skills._replace(strength=self.skills.strength + error)
        return self.model.win_matrix(skills, BEST_OF_FIVE)


def slam_seedings(matches: pd.DataFrame, seasons: Sequence[int] = _SEASONS) -> pd.DataFrame:
    """A row for each Slam, truth, seeding and measure."""
    sample = played(dissertation_sample(matches)).sort_values("date", kind="stable")
    tables = []
    for field in _fields(matches, seasons):
        truths = {"dynamic": field.forecast(), "later results": _from_later_results(field, sample)}
        seedings = _seedings(field, dated_ranks.between(sample, field.start - YEAR, field.start))
        rows = seeding.fairness(truths, seedings, Lots(fixed_generator("seeding", field.name)))
        tables.append(pd.DataFrame(rows).assign(slam=field.name))
    return pd.concat(tables)


def hewitt(matches: pd.DataFrame) -> pd.DataFrame:
    """Wimbledon 2005 seeded Roddick second, which moved Hewitt from second to third (§5.7).

    The interval is for the forecaster's doubt about each player's skill.
    """
    (field,) = (x for x in _fields(matches, [2005]) if x.name == "Wimbledon 2005")
    generator = fixed_generator("Hewitt")
    outcomes = second_or_third(field.players, "Lleyton Hewitt", "Andy Roddick", Lots(generator))
    errors = generator.normal(0, np.sqrt(field.skills.variance), (_RESAMPLES, PLACES))
    changes = [np.diff(outcomes(field.forecast(x)))[:, 0] for x in errors]
    sample = played(dissertation_sample(matches)).sort_values("date", kind="stable")
    low, high = np.quantile(changes, [0.025, 0.975], axis=0)
    second, third = outcomes(field.forecast()).T
    return pd.DataFrame(
        {
            "measure": ["final", "title", "points"],
            "as_second_seed": second,
            "as_third_seed": third,
            "estimate": third - second,
            "low": low,
            "high": high,
            "by_later_results": np.diff(outcomes(_from_later_results(field, sample)))[:, 0],
        }
    )


def second_or_third(
    players: pd.DataFrame, second: str, promoted: str, lots: Lots
) -> Callable[[Floats], Floats]:
    """From a matrix of odds to a player's chance of the final and of the title, and his points.

    The two columns are for seeding by rank, and with another player promoted to second.
    """
    own, ranks = players["player"].tolist().index(second), players["rank"].to_numpy()
    just_behind_first = np.where(players["player"] == promoted, ranks.min() + 0.5, ranks)
    draws = [lots.draws(Seeding(places(-x))) for x in (ranks, just_behind_first)]

    def outcomes(wins: Floats) -> Floats:
        finish = np.array([seeding.finishes(wins, x)[own] for x in draws])
        return np.array([finish[:, -2:].sum(axis=1), finish[:, -1], finish @ SLAM_POINTS])

    return outcomes


def _fields(matches: pd.DataFrame, seasons: Sequence[int]) -> Iterator[Field]:
    model = DynamicModel(remembered(matches[matches["season"] <= max(seasons)], min(seasons)))
    every = model.schedule.matches
    at_slam = (every["level"] == "grand-slam") & every["season"].isin(seasons)
    slams = every[at_slam].reset_index(drop=True)
    both = joined(model.before_each(at_slam.to_numpy()))
    sides = pd.concat(
        (
            slams[["event_id", f"{side}_id", side, f"{side}_rank"]]
            .set_axis(["event_id", "id", "player", "rank"], axis=1)
            .assign(order=slams.index)
            for side in SIDES
        ),
        ignore_index=True,
    )
    # In order of id, which says nothing of who won.
    first = sides.sort_values("order").drop_duplicates(["event_id", "id"]).sort_values("id")
    for key, event in slams.groupby("event_id", sort=False):
        own = first[first["event_id"] == key]
        if len(own) == PLACES:
            yield Field(
                f"{event['event'].iloc[0]} {event['season'].iloc[0]}",
                event["date"].min(),
                own.set_index("id")[["player", "rank"]].fillna({"rank": np.inf}),
                Skills._make(x[own.index] for x in both),
                model,
            )


def _seedings(field: Field, past_year: pd.DataFrame) -> dict[str, Seeding]:
    fits, wins = dated_ranks.model_odds(past_year, field.players.index)
    ratings = dated_ranks.model_ratings(wins)
    firm = ~too_few(fits["n"].to_numpy())
    tiers: Integers = np.full(PLACES, _TIERS + 1)
    tiers[firm] = tier_numbers(ratings["matrix"][firm], _TIERS)
    ratings |= {
        "matrix, ten matches or more": np.where(firm, ratings["matrix"], 0),
        "games won": dated_ranks.naive_ratings(past_year, field.players.index)["games won"],
        "dynamic": field.skills.strength,
    }
    official = places(-field.players["rank"].to_numpy())
    return {
        OFFICIAL: Seeding(official),
        "none": Seeding(np.zeros(PLACES, np.int64)),
        "official, 16 seeds": Seeding(official, 16),
        "tiers": Seeding(tiers),
    } | {name: Seeding(places(x)) for name, x in ratings.items()}


def _from_later_results(field: Field, sample: pd.DataFrame) -> Floats:
    """Bradley-Terry odds from the year that starts with the event, which no seeding had seen."""
    later = dated_ranks.between(sample, field.start, field.start + YEAR)
    ratings = rank(later, "bradley-terry").set_index("player_id")["rating"]
    strength = ratings[field.players.index].to_numpy()
    return logistic(strength[:, None] - strength)
