"""The last stage: the documented columns, with the rows in order of play."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tennis_markov.core.arrays import Integers
from tennis_markov.core.memory import return_freed_memory
from tennis_markov.matches.schema import COLUMNS, GAME_COUNTS, TEXT_COLUMNS, of_both
from tennis_markov.matches.select.timeline import played_on
from tennis_markov.tabular.columns import codes, take
from tennis_markov.tabular.log import Log


def in_order_of_play(table: pd.DataFrame, log: Log, games: bool) -> pd.DataFrame:
    """Undated rows keep their order. That of the others owes nothing to it, or to who won.

    The columns are taken out of `table` one by one, so that a large one is never held twice.
    """
    left_out = [] if games else of_both(*GAME_COUNTS)
    if not (table["time"] != "").any():
        left_out.append("time")
    if not log.has(table, "location").any():
        left_out.append("location")
    if table["winner_odds"].isna().all():
        left_out += of_both("odds")
    rows, ordered = _order(table), {}
    return_freed_memory()
    for name in COLUMNS:
        if name not in left_out:
            column = table.pop(name).values[rows]
            if name in TEXT_COLUMNS:
                texts = pa.array(column.categories, pa.large_string())
                column = pd.array(texts.take(column.codes), dtype="str")
            ordered[name] = column
    return_freed_memory()
    return pd.DataFrame(ordered, copy=False)


def _order(table: pd.DataFrame) -> Integers:
    day = played_on(table).to_numpy()
    winner, loser = _alphabetical(table["winner_id"]), _alphabetical(table["loser_id"])
    keys = [
        day.astype(np.int64),
        _alphabetical(table["time"]),
        codes(table["round"]),
        _alphabetical(table["event_id"]),
    ]
    keys += [np.minimum(winner, loser), np.maximum(winner, loser)]
    rows = np.flatnonzero(~np.isnat(day))
    rows = rows[np.lexsort([key[rows] for key in reversed(keys)])]
    # Only the few rows that are still level need the other columns.
    level = np.all([np.diff(key[rows]) == 0 for key in keys], axis=0)
    if (tied := np.flatnonzero(np.r_[level, False] | np.r_[False, level])).size:
        numbers = take(table, rows[tied]).filter(COLUMNS).select_dtypes(float).to_numpy().T
        rest = [winner[rows[tied]], _alphabetical(table["score"])[rows[tied]], *numbers]
        run = np.cumsum(np.r_[True, ~level])[tied]
        rows[tied] = rows[tied][np.lexsort([*rest, run])]
    return np.r_[rows, np.flatnonzero(np.isnat(day))]


def _alphabetical(column: pd.Series) -> Integers:
    texts = pa.array(column.array.categories, pa.string())
    return np.argsort(pc.sort_indices(texts))[codes(column)]
