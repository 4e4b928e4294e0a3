"""Read match files of any supported layout into one clean table."""

import logging
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from tennis_markov import limits
from tennis_markov.arrays import Flags, Integers
from tennis_markov.errors import InputError
from tennis_markov.matches import cells as parse
from tennis_markov.matches import cleaning, vocabulary
from tennis_markov.matches.cells import Cells, categorical
from tennis_markov.matches.dates import read_dates
from tennis_markov.matches.files import Spellings, TextTable, header_key, read_table
from tennis_markov.matches.identities import identify_events, identify_players
from tennis_markov.matches.layouts import GAME_SPELLINGS, SIDES, SPELLINGS, check_columns

_PLAIN_TEXT = ("event_id", "event", "winner_id", "winner", "loser_id", "loser", "score")
_log = logging.getLogger(__name__)
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class Tally(tuple[tuple[str, str, str, int], ...]):
    """Cleaning counts. Pandas deep-copies `attrs` at every step, which a tuple need not pay for."""

    def __deepcopy__(self, _: object) -> "Tally":
        return self


def read_matches(
    paths: Paths, *, date_order: str | None = None, games: bool = False
) -> pd.DataFrame:
    """One row per match, in order of play. docs/data.md lists the columns and the cleaning.

    `date_order` is "day-first" or "month-first", for a file whose dates do not show which.
    `games` adds each side's service games and break points.
    What was dropped or blanked is logged, and counted in `attrs["cleaning"]`.
    """
    cells = Cells(_open(paths, GAME_SPELLINGS if games else SPELLINGS))
    files = [table.path for table in cells.tables]
    names = {side: cells.labels(side, parse.text) for side in SIDES}
    playable, nameless = _rows_with_players(cells, names)
    faults: dict[cleaning.Fault, Integers] = {cleaning.NO_PLAYER: cells.file[nameless]}
    cells.keep(playable)
    if not playable.any():
        raise InputError(f"{files[0]} has no matches: no row names both a winner and a loser")

    columns = _describe(cells, {side: names[side][playable] for side in SIDES}, date_order)
    statistics, flags = cleaning.serve_statistics(
        cells, columns["outcome"] == vocabulary.WALKOVER, games
    )
    columns |= statistics
    self_match = columns["winner_id"].codes == columns["loser_id"].codes
    repeats = cleaning.repeated(columns, cells.file) & ~self_match
    kept = ~(self_match | repeats)
    flags = {
        fault: rows & kept for fault, rows in (flags | {cleaning.CUT_OFF: cells.cut_off}).items()
    }
    flags |= {cleaning.SELF_MATCH: self_match, cleaning.REPEATED: repeats}
    faults |= {fault: cells.file[rows] for fault, rows in flags.items()}

    del cells, statistics
    matches = _in_order(columns, kept)
    matches.attrs["cleaning"] = _tally(files, faults)
    return matches


def _open(paths: Paths, spellings: Spellings) -> list[TextTable]:
    tables, rows = [], 0
    for path in [paths] if isinstance(paths, str | PathLike) else paths:
        tables.append(read_table(Path(path), spellings, SIDES))
        check_columns(tables[-1])
        rows += len(tables[-1].lines)
        if rows > limits.MATCHES:
            raise InputError(f"{path} takes the rows past the limit of {limits.MATCHES:,}")
    if not tables:
        raise InputError("no match files were given")
    return tables


def _rows_with_players(cells: Cells, names: dict[str, pd.Categorical]) -> tuple[Flags, Flags]:
    """The rows that name two players, and the others that are neither blank nor a header."""
    winner = names["winner"]
    header = winner.isin([x for x in winner.categories.tolist() if _is_header(x)])
    named = (winner != "") & (names["loser"] != "")
    filled = np.zeros(len(named), bool)
    if not named.all():
        for column in SPELLINGS:
            codes, texts = cells.coded(column)
            filled |= np.array([bool(text.strip()) for text in texts])[codes]
    return named & ~header, filled & ~named


def _is_header(name: str) -> bool:
    return name[:1] in "wW" and header_key(name) in SPELLINGS["winner"]


def _describe(
    cells: Cells, names: dict[str, pd.Categorical], date_order: str | None
) -> dict[str, Any]:
    rounds = cells.labels("round", vocabulary.round_name)
    rounds = rounds.set_categories(vocabulary.ROUNDS, ordered=True)
    columns = identify_events(cells, read_dates(cells, "date", date_order), rounds)
    for row in np.flatnonzero(np.isnat(columns["date"]) & cells.has("date"))[:1]:
        cells.fail(row, "date", "the date is missing")

    score = cells.labels("score", parse.text)
    outcomes = [*map(vocabulary.outcome, score.categories.tolist()), vocabulary.COMPLETED]
    # A file with no scores at all lists finished matches.
    outcome = categorical(np.where(cells.has("score"), score.codes, -1), outcomes)
    columns |= {
        "surface": cells.labels("surface", vocabulary.surface_name),
        "indoor": cells.numbers("indoor", _is_indoor) > 0,
        "round": rounds,
        "best_of": cells.numbers("best_of", parse.count),
        **identify_players(cells, names),
        "score": score,
        "outcome": outcome,
    }
    for side in SIDES:
        columns |= {
            f"{side}_rank": cells.numbers(f"{side}_rank", parse.ranking),
            f"{side}_age": cells.numbers(f"{side}_age", parse.number),
            f"{side}_entry": cells.labels(f"{side}_entry", parse.identifier),
        }
    return columns


def _is_indoor(cell: str) -> float:
    return cell.strip().lower() in ("i", "indoor", "indoors", "true", "yes", "1")


def _in_order(columns: dict[str, Any], kept: Flags) -> pd.DataFrame:
    rows = np.flatnonzero(kept)
    rows = rows[np.lexsort((columns["round"].codes[rows], columns["date"][rows]))]
    ordered = {}
    # Column by column, so that two whole copies never exist at once.
    for name in list(columns):
        column = columns.pop(name)[rows]
        if name in _PLAIN_TEXT:
            column = pd.array(pa.array(column.categories).take(column.codes), dtype="str")
        ordered[name] = column
    return pd.DataFrame(ordered, copy=False)


def _tally(files: list[Path], faults: dict[cleaning.Fault, Integers]) -> Tally:
    for action, reason in cleaning.FAULTS:
        if rows := len(faults[action, reason]):
            level = logging.INFO if action == "blanked" else logging.WARNING
            what = "the statistics of " * (action == "blanked")
            noun = "row" if rows == 1 else "rows"
            _log.log(level, "%s %s%s %s: %s", action.title(), what, f"{rows:,}", noun, reason)
    counts = {fault: np.bincount(faults[fault], minlength=len(files)) for fault in cleaning.FAULTS}
    return Tally(
        (path.name, *fault, int(rows[file]))
        for file, path in enumerate(files)
        for fault, rows in counts.items()
    )
