"""Open match files as one table of text, and correct it as the user says."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from tennis_markov.cache.files import cache_folder
from tennis_markov.download.pins import pinned_name
from tennis_markov.errors import InputError
from tennis_markov.matches.parse.dates import readings
from tennis_markov.matches.parse.layouts import MATCH_LAYOUTS, missing_column
from tennis_markov.matches.schema import SIDES, of_both
from tennis_markov.scoring.notation import read_pairs
from tennis_markov.tabular.corrections import Correction, correct, header_meanings
from tennis_markov.tabular.headers import HeaderFinder, header_key
from tennis_markov.tabular.log import Log, read_each
from tennis_markov.tabular.reading import (
    Sources,
    join_sheets,
    listed,
    open_sheets,
    read_corrections,
)
from tennis_markov.tabular.sheet import Sheet

_NAMES = (*SIDES, "who_won")
_CELLS_TRIED, _LONGEST_TRIED = 100, 200
_logger = logging.getLogger(__name__)


def load(
    sources: Sources, corrections: Sources | None, encoding: str | None
) -> tuple[pd.DataFrame, Log]:
    wishes = read_corrections(corrections)
    finder = HeaderFinder(MATCH_LAYOUTS, header_meanings(wishes, MATCH_LAYOUTS))
    sheets = open_sheets(listed(sources), finder, encoding, is_download)
    for sheet in sheets:
        _drop_mistaken_columns(sheet)
        if missing := missing_column(sheet.header.found):
            raise InputError(finder.lacking(sheet.name, sheet.header, [missing]))
    table, log = join_sheets(sheets, finder)
    table = _mend_known_faults(table, log)
    return corrected(table, log, wishes, _NAMES), log


def is_download(name: str, sha256: str) -> bool:
    """Whether a file is a publisher's, which the user's encoding and headers are not about."""
    return bool(pinned_name(sha256)) or Path(name).is_relative_to(cache_folder() / "live")


def own_files(log: Log) -> list[int]:
    return [i for i, sheet in enumerate(log.sheets) if not is_download(sheet.name, sheet.sha256)]


def _drop_mistaken_columns(sheet: Sheet) -> None:
    """`Played` may say yes or no, and `Result` may say W or L."""
    tests = {
        ("date", "played"): lambda cell: any(readings(cell)),
        ("score", "result"): lambda cell: bool(read_pairs(cell[:_LONGEST_TRIED])[0]),
    }
    for (column, header), test in tests.items():
        if column in sheet.header.found and header_key(sheet.header.name_of(column)) == header:
            texts = sheet.cells[column].drop_null().unique()[:_CELLS_TRIED].to_pylist()
            if not any(read_each(pd.Series(texts, dtype="category"), test, False)[1]):
                del sheet.header.found[column]
                sheet.cells = sheet.cells.drop_columns(column)


def corrected(
    table: pd.DataFrame, log: Log, wishes: Sequence[Correction], names: Sequence[str]
) -> pd.DataFrame:
    """A player's name means the same in any file. Other corrections are for the user's own."""
    by_column: dict[str, dict[str, Correction]] = {}
    for wish in wishes:
        is_a_name = header_key(wish.column) == "player"
        for column in names if is_a_name else _columns_named(wish, table, log):
            by_column.setdefault(column, {})[wish.written.casefold()] = wish
    own, needed = np.isin(table["file"], own_files(log)), set()
    for column, corrections in by_column.items():
        meanings = {written: wish.means for written, wish in corrections.items()}
        allowed = (own | (column in names)) & log.has(table, column)
        table[column], used = correct(table, log, column, meanings, allowed, "corrected to")
        needed |= {corrections[written] for written in used}
        log.vouched[column] = {
            x.means.casefold() for x in corrections.values() if x.means == x.written
        }
    headers = {header_key(cell) for sheet in log.sheets for cell in sheet.header.cells}
    for wish in wishes:
        if wish not in needed and not (wish.is_of_a_header and header_key(wish.written) in headers):
            _logger.warning(
                "%s: no file has %r there, so this correction did nothing", wish.place, wish.written
            )
    return table


def _columns_named(wish: Correction, table: pd.DataFrame, log: Log) -> list[str]:
    """By our name, a file's own header, or a name that holds for both sides, such as `rank`."""
    key = header_key(wish.column)
    if wish.is_of_a_header:
        return []
    headers = (sheet.header for sheet in log.sheets)
    named = {x for header in headers for x in header.found if header_key(header.name_of(x)) == key}
    named |= {
        x
        for x in table.select_dtypes("category")
        if header_key(x) in (key, f"winner{key}", f"loser{key}")
    }
    if not named:
        raise InputError(f"{wish.place}: {wish.column!r} is not header, player or a column's name")
    return sorted(named)


def _mend_known_faults(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """loading.json has corrections for the pinned files, whose names its `files` match."""
    names = [pinned_name(sheet.sha256) for sheet in log.sheets]
    meanings: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for fault in json.loads(Path(__file__).with_suffix(".json").read_bytes()):
        for column in of_both("id") if fault["column"] == "id" else [fault["column"]]:
            meanings[fault["files"], column][fault["written"].casefold()] = fault["means"]
    for (files, column), meant in meanings.items():
        faulty = np.array([bool(re.fullmatch(files, name)) for name in names])
        if faulty.any():
            rows = faulty[table["file"]]
            table[column], _ = correct(table, log, column, meant, rows, "a known fault, mended to")
    return table
