"""Who met, when and in which round, as plain numbers."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Integers
from tennis_markov.tabular.columns import codes


class Meetings(NamedTuple):
    # Since 1970, and 0 without a date.
    day: Integers
    # A place in `ROUNDS`.
    round: Integers
    winner: Integers
    loser: Integers

    @classmethod
    def of(cls, table: pd.DataFrame) -> Meetings:
        return cls(
            day_numbers(table["day"]),
            *(codes(table[x]) for x in ("round", "winner_id", "loser_id")),
        )


def day_numbers(dates: pd.Series) -> Integers:
    days = dates.to_numpy("datetime64[D]")
    return np.where(np.isnat(days), 0, days.astype(np.int64))
