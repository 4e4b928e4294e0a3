"""Who has stopped playing."""

import numpy as np
import pandas as pd

from tennis_markov.core.grouping import largest
from tennis_markov.matches.select.samples import number_players, played
from tennis_markov.matches.select.timeline import YEAR_DAYS, day_numbers, played_on

_IDLE_DAYS, _MISSED_SHARE = 182, 1 / 3


def activity(matches: pd.DataFrame) -> pd.DataFrame:
    """By id: `last_played`, and whether he is `inactive` at the end of these matches.

    That takes half a year without a match, in which the others played a third of their last year's
    matches, so that a club's winter break retires nobody.
    """
    matches = played(matches)
    players, names = number_players(matches)
    day = day_numbers(played_on(matches))
    if np.isnan(day).any():
        return pd.DataFrame({"last_played": pd.NaT, "inactive": False}, index=names.index)
    last = largest(players.ravel(), np.tile(day.astype(int), 2))
    year = np.sort(day[day > day.max() - YEAR_DAYS])
    missed = 1 - np.searchsorted(year, last, side="right") / len(year)
    inactive = (day.max() - last > _IDLE_DAYS) & (missed > _MISSED_SHARE)
    return pd.DataFrame(
        {"last_played": last.astype("datetime64[D]"), "inactive": inactive}, index=names.index
    )
