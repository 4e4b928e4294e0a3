"""Matches and entry lists as the arrays that the filter reads."""

from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.forecast.kalman import Rows
from tennis_markov.forecast.schedule import Schedule
from tennis_markov.matches import vocabulary
from tennis_markov.matches.layouts import SIDES

# p(1 − p) for a tour server, in squared points per hundred.
_POINT_VARIANCE = 2300.0
# For a match without statistics: tour averages that turn its games into points.
_MARGIN_PER_GAME_SHARE, _POINTS_PER_GAME, _TYPICAL_WIN = 55.0, 6.3, (12, 8)
AGES = (15, 42)


def match_rows(schedule: Schedule) -> tuple[Rows, pd.MultiIndex, pd.Index]:
    matches, points = schedule.matches, schedule.both("serve_points")
    shares = 100 * schedule.both("serve_won") / points
    margin, variance = shares[:, 0] - shares[:, 1], _POINT_VARIANCE * (1 / points).sum(axis=1)
    uncounted = np.flatnonzero(np.isnan(margin))
    codes, scores = pd.factorize(matches["score"].iloc[uncounted])
    games = np.array([vocabulary.games(x) for x in scores.tolist()], float).reshape(-1, 2)
    won, lost = np.where(games.any(axis=1, keepdims=True), games, _TYPICAL_WIN)[codes].T
    margin[uncounted] = _MARGIN_PER_GAME_SHARE * (won - lost) / (won + lost)
    variance[uncounted] = 4 * _POINT_VARIANCE / (_POINTS_PER_GAME * (won + lost))

    event, titles = pd.factorize(matches["event"])
    venue, keys = pd.factorize(event * 3 + schedule.surface)
    venues = pd.MultiIndex.from_arrays([titles[keys // 3], keys % 3])
    visit, visits = pd.factorize((schedule.players * (len(venues) + 1) + venue[:, None]).ravel())
    rows = Rows(
        starts=schedule.starts,
        day=schedule.day,
        surface=schedule.surface,
        indoor=is_indoor(matches),
        venue=venue,
        players=schedule.players,
        visit=visit.reshape(-1, 2),
        log_rank=np.log(schedule.both("rank").clip(1)),
        age=schedule.both("age").clip(*AGES),
        qualifier=np.column_stack([matches[f"{side}_entry"] == "Q" for side in SIDES]),
        margin=margin,
        margin_variance=variance,
        serve=shares.mean(axis=1),
    )
    # Fresh arrays all have one Numba type, so the filter is compiled once.
    return Rows(*(np.array(column, order="C") for column in rows)), venues, pd.Index(visits)


def is_indoor(matches: pd.DataFrame) -> np.ndarray:
    return np.asarray(matches["indoor"] | (matches["surface"] == "Carpet"))


def entry_list(event: pd.DataFrame) -> pd.DataFrame:
    sides = pd.concat(
        pd.DataFrame(
            {
                "log_rank": np.log(event[f"{side}_rank"].clip(1)),
                "age": event[f"{side}_age"].clip(*AGES),
                "qualifier": 1.0 * (event[f"{side}_entry"] == "Q"),
                "round": event["round"],
            }
        ).set_axis(event[f"{side}_id"])
        for side in SIDES
    ).sort_values("round", kind="stable")
    return sides[~sides.index.duplicated()].drop(columns="round")


def extended(rows: Rows, values: dict[str, Any], count: int) -> Rows:
    """`rows` with one more batch."""

    def longer(old: np.ndarray, value: Any) -> np.ndarray:
        new = np.empty((count, *old.shape[1:]), old.dtype)
        new.T[...] = value
        return np.concatenate([old, new])

    columns = {name: longer(getattr(rows, name), value) for name, value in values.items()}
    return Rows(starts=np.r_[rows.starts, rows.starts[-1] + count], **columns)
