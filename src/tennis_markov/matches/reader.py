"""Read matches from any supported source into one clean table."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tennis_markov.core.arrays import Days, Flags, Integers
from tennis_markov.core.limits import check_flag
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.matches import faults
from tennis_markov.matches.cells import Cells
from tennis_markov.matches.doubtful import drop_mistaken_columns
from tennis_markov.matches.files import Sources, read_tables
from tennis_markov.matches.layouts import (
    GAME_COUNTS,
    MATCH_LAYOUTS,
    SERVE_COUNTS,
    SIDES,
    missing_column,
)
from tennis_markov.matches.linking import Column, link
from tennis_markov.matches.rows import read_rows

_PLAIN_TEXT = ("event_id", "event", "winner_id", "winner", "loser_id", "loser", "score")


@explains_wrong_types
def read_matches(
    paths: Sources,
    *,
    date_order: str | None = None,
    games: bool = False,
    partial_statistics: bool = False,
) -> pd.DataFrame:
    """Read and clean match results.

    Args:
        paths: A CSV or Excel file, a DataFrame, or several of them, in any layout of docs/data.md.
        date_order: "day-first" or "month-first", for a file whose dates do not show which.
        games: Whether to add each side's service games and break points.
        partial_statistics: Whether to keep serve counts that cannot give the score, as the
            dissertation's sample does.

    Returns:
        A row per match, in order of play. `date` is its event's start, and `match_date` its own day
        where the file has it. What was dropped or blanked is logged, and counted in
        `attrs["cleaning"]`.

    Raises:
        InputError: A file cannot be read, lacks a column, or is mostly unreadable.

    Source:
        The cleaning rules are in docs/data.md.

    Example:
        >>> tm.read_matches("club.csv")[["match_date", "winner", "loser"]].head(2)
          match_date winner loser
        0 2024-05-04    Ana   Bea
        1 2024-05-11    Ana  Cleo
    """
    check_flag("games", games)
    check_flag("partial_statistics", partial_statistics)
    layouts = MATCH_LAYOUTS if games else [x.without(*GAME_COUNTS[1:]) for x in MATCH_LAYOUTS]
    tables = read_tables(paths, layouts)
    for table in tables:
        drop_mistaken_columns(table)
        if missing := missing_column(table.header.names):
            raise InputError(
                f"{table.name}, line {table.header.line}: the header has no column {missing}"
            )
    counts = faults.Counts([Path(table.name).name for table in tables])

    def require_matches(number: int) -> None:
        if not number:
            counts.report()
            raise InputError(f"{tables[0].name} has no matches: no row names a winner and a loser")

    rows = read_rows(Cells(tables), date_order, counts)
    require_matches(len(rows.file))
    publishers = pd.factorize(np.array(["\n".join(x.header.cells) for x in tables], object))[0]
    columns, kept = link(rows, publishers[rows.file], counts, partial_statistics)
    require_matches(kept.sum())
    del rows
    hidden = SERVE_COUNTS[2:] + (() if games else GAME_COUNTS)
    for name in (f"{side}_{count}" for side in SIDES for count in GAME_COUNTS * games):
        columns.setdefault(name, np.full(len(kept), np.nan))
    matches = _in_order({k: columns.pop(k) for k in list(columns) if not k.endswith(hidden)}, kept)
    matches.attrs["cleaning"] = counts.report()
    return matches


def is_tidy(matches: object) -> bool:
    """Whether this is a table from `read_matches`, or some of its rows."""
    ours = isinstance(matches, pd.DataFrame) and {"match_date", "round"} <= set(matches.columns)
    return ours and matches["round"].dtype == "category"  # type: ignore[index]


def as_matches(matches: Sources) -> pd.DataFrame:
    return matches if is_tidy(matches) else read_matches(matches)


def _in_order(columns: dict[str, Column], kept: Flags) -> pd.DataFrame:
    """Undated rows keep their order. That of the others owes nothing to it, or to who won."""

    def alphabetical(name: str) -> Integers:
        column = columns[name]
        return np.argsort(pc.sort_indices(pa.array(column.categories)))[column.codes]

    own: Days = columns["match_date"]
    day = np.where(np.isnat(own), columns["date"], own)
    winner, loser = alphabetical("winner_id"), alphabetical("loser_id")
    keys = [
        columns["round"].codes,
        alphabetical("event_id"),
        np.minimum(winner, loser),
        np.maximum(winner, loser),
    ]
    rows = np.flatnonzero(kept & ~np.isnat(day))
    rows = rows[np.lexsort([key[rows] for key in (*keys[::-1], day)])]
    level = np.all([np.diff(key[rows]) == 0 for key in (*keys, day.astype(np.int64))], axis=0)
    if (tied := np.flatnonzero(np.r_[level, False] | np.r_[False, level])).size:
        rest = [winner, alphabetical("score"), *(x for x in columns.values() if x.dtype == float)]
        run = np.cumsum(np.r_[True, ~level])[tied]
        rows[tied] = rows[tied][np.lexsort([*(key[rows[tied]] for key in rest), run])]
    rows = np.r_[rows, np.flatnonzero(kept & np.isnat(day))]
    ordered = {}
    # Column by column, so that two whole copies never exist at once.
    for name in list(columns):
        column = columns.pop(name)[rows]
        if name in _PLAIN_TEXT:
            column = pd.array(pa.array(column.categories).take(column.codes), dtype="str")
        ordered[name] = column
    return pd.DataFrame(ordered, copy=False)
