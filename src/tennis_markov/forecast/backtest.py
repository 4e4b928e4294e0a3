"""Forecast every match from earlier ones only."""

import numpy as np
import pandas as pd

from tennis_markov.core.limits import check_flag
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.forecast import baselines
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.fitted import fitted
from tennis_markov.forecast.models import chosen
from tennis_markov.matches.reader import as_matches
from tennis_markov.matches.select.timeline import require_dates
from tennis_markov.tabular.reading import Sources

# What happened, and where, for the scores of the forecasts.
FOR_SCORING = [
    "event_id",
    "winner_sets",
    "loser_sets",
    "winner_score",
    "loser_score",
    "tiebreaks",
    "set",
]


@explains_wrong_types
def backtest(matches: Sources, first_season: int, *, literal: bool = False) -> pd.DataFrame:
    """Forecast each completed tour-level match with five models, from earlier matches only.

    Every match is learned from, including those of earlier seasons and those not scored.

    Args:
        matches: A table from `read_matches`, or anything that it reads.
        first_season: The first season to score.
        literal: Whether `iid` and `gaussian` use the dissertation's fits exactly. By default they
            add some average matches to every record, or one lucky match would make a favourite.

    Returns:
        A row per scored match, with each model's probability for its winner, and `p_bookmakers`
        if the files have odds. `straight_sets`, `expected_games` and `tiebreak` are `dynamic`'s.

    Raises:
        InputError: The matches have no dates, or none can be scored.

    Source:
        docs/forecast.md gives the models.

    Example:
        >>> tm.backtest("club.csv", 2024)[["winner", "loser", "p_elo"]].head(2).round(2)
          winner loser  p_elo
        0    Ana   Bea   0.50
        1    Ana  Cleo   0.59
    """
    check_flag("literal", literal)
    matches = as_matches(matches)
    require_dates(matches)
    model = DynamicModel(matches)
    schedule = model.schedule
    rows = schedule.scored & (schedule.matches["season"] >= first_season).to_numpy()
    if not rows.any():
        raise InputError(f"there are no completed tour-level matches from {first_season} on")
    iid, gaussian = baselines.by_past_year(schedule, rows, literal)
    sides, dynamic = model.before_each(rows), np.empty((rows.sum(), 4))
    for format, has_format in schedule.formats.items():
        own = np.flatnonzero(has_format[rows])
        winners, losers = (chosen(side, own) for side in sides)
        dynamic[own] = model.form(winners, losers, format).in_brief(format)
    scored, market = schedule.matches[rows], baselines.by_odds(schedule)[rows]
    table = scored[["season", "event", "round", "winner", "loser"]].assign(
        p_rank=baselines.by_rank(schedule, fitted()["rank_slope"])[rows],
        p_elo=baselines.by_elo(schedule)[rows],
        p_iid=iid,
        p_gaussian=gaussian,
        p_dynamic=dynamic[:, 0],
        **{"p_bookmakers": market} if np.isfinite(market).any() else {},
        best_of=schedule.best_of[rows],
        score=scored["score"].array,
        straight_sets=dynamic[:, 1],
        expected_games=dynamic[:, 2],
        tiebreak=dynamic[:, 3],
        **{name: scored[name].array for name in FOR_SCORING},
    )
    return table.reset_index(drop=True)
