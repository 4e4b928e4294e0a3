"""Does it predict? Chapter 6's rankings and chapter 4's model, against what happened next."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.core.intervals import margin_95
from tennis_markov.forecast.baselines import past_year_fits
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.matches.select import timeline
from tennis_markov.matches.select.ranking_lists import list_from_matches
from tennis_markov.matches.select.samples import dissertation_sample, played
from tennis_markov.players.fits import fit_observations, observations
from tennis_markov.players.head_to_head import mean_serve_chances, pair_means, win_matrix
from tennis_markov.players.parameters import Fits
from tennis_markov.ranking.simulated import matrix_ratings, places
from tennis_markov.ranking.tournament import expected_points
from tennis_markov.scoring.formats import BEST_OF_FIVE
from tennis_markov.scoring.probabilities import match_probability, straight_sets

# The dissertation's field, and the one that it proposes.
_FIELDS = (16, 128)
_METHODS = ("tournament", "matrix")
_STEPS, _SEATS = 32, 1 << 15
_FORTNIGHT, _YEAR = pd.Timedelta(days=14), pd.Timedelta(weeks=52)
_FEW = {"1 to 4": (1, 4), "5 to 9": (5, 9), "10 to 19": (10, 19)}
_MANY = 30


def rankings(matches: pd.DataFrame, tour: str) -> pd.DataFrame:
    """Two tests at each ranking date: who wins until the next, and where ranks go in a year."""
    sample, picks, moves = played(dissertation_sample(matches)), [], []
    dates = _ranking_dates(sample)
    lists = {day: _official(matches, day) for day in dates}
    for day, until in pairwise(dates):
        if day < sample["date"].min() + _YEAR - _FORTNIGHT:
            continue
        starts = sample["date"]
        observed = observations(sample[(starts >= day - _YEAR) & (starts < day)])
        coming = sample[(starts >= day) & (starts < until) & (sample["outcome"] == "completed")]
        later = min(dates, key=lambda other: abs(other - day - _YEAR))
        for field, ranks in _ranks(observed, lists[day]):
            winner, loser = (ranks.reindex(coming[x]).to_numpy() for x in ("winner_id", "loser_id"))
            right = pd.DataFrame((1 + np.sign(loser - winner)) / 2, columns=ranks.columns).dropna()
            picks.append(right.assign(field=field, season=day.year))
            if abs(later - day - _YEAR) < 4 * _FORTNIGHT:
                moves.append(
                    ranks.assign(later=lists[later], field=field, season=day.year).dropna()
                )
    table = pd.DataFrame(
        [*_picking(pd.concat(picks)), *_moving(pd.concat(moves))],
        columns=["test", "field", "method", "n", "estimate", "margin"],
    )
    return table.assign(tour=tour)


def _ranking_dates(sample: pd.DataFrame) -> list[pd.Timestamp]:
    """The Monday after each Slam, and the day before each season's first event."""
    slams = timeline.timeline(sample[sample["level"] == "grand-slam"]).latest + 1
    openings = sample.groupby("season")["date"].min() - pd.Timedelta(days=1)
    return sorted({*map(timeline.to_date, np.unique(slams)), *openings.iloc[1:]})


def _official(matches: pd.DataFrame, day: pd.Timestamp) -> pd.Series:
    """Events of the next fortnight show the list then in force; later ones show the future."""
    near = matches[matches["date"].between(day - _YEAR, day + _FORTNIGHT, inclusive="left")]
    return list_from_matches(near, day).set_index("player_id")["rank"]


def _ranks(observed: pd.DataFrame, official: pd.Series) -> Iterator[tuple[int, pd.DataFrame]]:
    fits = fit_observations(observed, dict.fromkeys(official.index[: max(_FIELDS)], ""))
    all_pairs = win_matrix(fits, BEST_OF_FIVE, _STEPS)
    for field in _FIELDS:
        wins = all_pairs[:field, :field]
        ratings = expected_points(wins, _SEATS // field).mean, matrix_ratings(wins)
        by_method = {name: places(x.round(9)) for name, x in zip(_METHODS, ratings, strict=True)}
        yield field, official.head(field).to_frame("official").assign(**by_method)


def _picking(picks: pd.DataFrame) -> Iterator[tuple[object, ...]]:
    for field, own in picks.groupby("field"):
        for method in ("official", *_METHODS):
            yield "winners picked", field, method, *_mean(own[method], own["season"])
        for method in _METHODS:
            yield (
                "winners picked, less the official rank's",
                field,
                method,
                *_mean(own[method] - own["official"], own["season"]),
            )


def _moving(moves: pd.DataFrame) -> Iterator[tuple[object, ...]]:
    """The slope of the logarithm of next year's rank on the model's, given this year's."""
    for field, own in moves.groupby("field"):
        for method in _METHODS:
            x, y = (
                np.c_[np.log(own[[method, "official"]]), np.ones(len(own))],
                np.log(own["later"].to_numpy()),
            )
            solver = np.linalg.pinv(x)
            influence = solver[0] * (y - x @ (solver @ y))
            yield (
                "share of the gap closed in a year",
                field,
                method,
                len(y),
                solver[0] @ y,
                margin_95(influence, pd.factorize(own["season"])[0]),
            )


def model_checks(matches: pd.DataFrame, tour: str) -> pd.DataFrame:
    """The literal models on the backtest's matches: straight sets, and players with few matches."""
    schedule = Schedule(matches)
    fits, n = past_year_fits(schedule)
    rated = (
        schedule.scored & (schedule.matches["season"] > schedule.matches["season"].min()).to_numpy()
    )
    rows: list[tuple[object, ...]] = []
    chance = np.full(len(rated), np.nan)
    for format, has_format in schedule.formats.items():
        if not (chosen := rated & has_format).any():
            continue
        a, b = (Fits._make(x[chosen, side] for x in fits) for side in (0, 1))
        chance[chosen], gaussian = pair_means(
            a, b, [match_probability, straight_sets], format, _STEPS
        )
        straight, events = schedule.straight[chosen], schedule.matches["event_id"][chosen]
        for model, forecast in (
            ("gaussian", gaussian),
            ("iid", straight_sets(*mean_serve_chances(a, b), format)),
        ):
            rows.append(
                (
                    "straight sets",
                    f"best of {format.best_of}",
                    model,
                    *_against(straight, forecast, events),
                )
            )
    for label, (fewest, most) in _FEW.items():
        row, side = np.nonzero(rated[:, None] & (n >= fewest) & (n <= most) & (n[:, ::-1] >= _MANY))
        forecast = np.where(side == 0, chance[row], 1 - chance[row])
        events = schedule.matches["event_id"].iloc[row]
        rows.append(
            (
                f"wins against a player of {_MANY} matches or more",
                f"{label} matches",
                "gaussian",
                *_against(1.0 * (side == 0), forecast, events),
            )
        )
    columns = ["test", "group", "model", "forecast", "observed", "n", "estimate", "margin"]
    return pd.DataFrame(rows, columns=columns).assign(tour=tour)


def with_intervals(tours: pd.DataFrame) -> pd.DataFrame:
    table = tours.assign(
        low=tours["estimate"] - tours["margin"], high=tours["estimate"] + tours["margin"]
    )
    return table[["tour", *table.columns.drop(["tour", "margin"])]]


def _against(happened: Floats, forecast: Floats, events: pd.Series) -> tuple[float, ...]:
    """The two means, and by how much the forecast is too high."""
    known = ~np.isnan(happened)
    return (
        forecast[known].mean(),
        happened[known].mean(),
        *_mean(pd.Series((forecast - happened)[known]), events[known]),
    )


def _mean(values: pd.Series, clusters: pd.Series) -> tuple[int, float, float]:
    influence = (values - values.mean()).to_numpy() / len(values)
    return len(values), values.mean(), margin_95(influence, pd.factorize(clusters)[0])
