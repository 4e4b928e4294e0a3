"""Forecast every match from earlier ones only."""

import logging

import numpy as np
import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.forecast import baselines
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.fitted import fitted
from tennis_markov.matches.samples import require_dates, tour_level
from tennis_markov.matches.vocabulary import COMPLETED

_log = logging.getLogger(__name__)


def scored(matches: pd.DataFrame, first_season: int) -> np.ndarray:
    """Completed tour-level matches, without team events or the Next Gen Finals."""
    completed = tour_level(matches) & (matches["outcome"] == COMPLETED)
    return np.asarray(completed & (matches["season"] >= first_season))


def backtest(matches: pd.DataFrame, first_season: int, *, literal: bool = False) -> pd.DataFrame:
    """A row per scored match from `first_season` on, with each model's probability for its winner.

    Every match is learned from, including those of earlier seasons and those not scored. `iid`
    and `gaussian` add some average matches to every record, or one lucky match would make a
    favourite; with `literal` they use the dissertation's fits exactly.
    """
    require_dates(matches)
    model = DynamicModel(matches)
    schedule = model.schedule
    rows = scored(schedule.matches, first_season)
    if not rows.any():
        raise InputError(f"there are no completed tour-level matches from {first_season} on")
    _log.info("Forecasting %s matches with five models", f"{rows.sum():,}")
    iid, gaussian = baselines.by_past_year(schedule, rows, literal)
    described = schedule.matches.loc[rows, ["season", "event", "round", "winner", "loser"]]
    return described.assign(
        p_rank=baselines.by_rank(schedule, fitted()["rank_slope"])[rows],
        p_elo=baselines.by_elo(schedule)[rows],
        p_iid=iid,
        p_gaussian=gaussian,
        p_dynamic=model.forecasts(rows),
        event_id=schedule.matches["event_id"][rows].array,
    ).reset_index(drop=True)
