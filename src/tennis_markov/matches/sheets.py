"""Tables whose cells are already apart: a workbook's sheets, and DataFrames."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from tennis_markov.core import limits
from tennis_markov.errors import InputError
from tennis_markov.matches.layouts import Layout
from tennis_markov.matches.text_tables import (
    HEADER_WITHIN_LINES,
    Header,
    TextTable,
    find_header,
    read_bytes,
)

SUFFIXES = (".xlsx", ".xlsm", ".xls")
_SHARED_BY_ROWS = {
    *("date", "match_date", "event_date", "event_id", "event", "location", "level", "tour_level"),
    *("surface", "indoor", "court", "round", "best_of"),
}
_LONGEST_LABEL = 200
# The row and column of two corners.
_Range = tuple[tuple[int, int], tuple[int, int]]
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")


def from_frame(frame: pd.DataFrame, layouts: Sequence[Layout]) -> TextTable:
    """Lines are numbered as they would be in the frame's CSV file."""
    if any(name is not None and name not in frame for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    name = "the DataFrame"
    return _table(name, find_header(name, [(1, list(map(str, frame)), "")], layouts), frame)


def from_workbook(path: Path, layouts: Sequence[Layout]) -> list[TextTable]:
    from python_calamine import CalamineError, CalamineWorkbook

    data = io.BytesIO(read_bytes(path))
    try:
        if zipfile.is_zipfile(data):
            _check_unpacked_size(path, zipfile.ZipFile(data))
        data.seek(0)
        book = CalamineWorkbook.from_filelike(data)
        load = partial(book.get_sheet_by_name, load_merged_cells=True)
        sheets = {
            sheet.name: (_values(sheet.to_python(skip_empty_area=False)), sheet.merged_cell_ranges)
            for sheet in map(load, book.sheet_names)
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} is not a workbook that can be opened: {error}") from None
    tables, faults = [], []
    for title, (sheet, merged) in sheets.items():
        name = f"{path}, sheet {title}" if len(sheets) > 1 else str(path)
        head = sheet.head(HEADER_WITHIN_LINES).astype("str").fillna("").to_numpy().tolist()
        try:
            header = find_header(name, ((i, row, "") for i, row in enumerate(head, 1)), layouts)
        except InputError as error:
            # Notes and charts often share a workbook with its results.
            if "has no column" not in str(error):
                raise
            faults.append(error)
        else:
            _fill_down(sheet, header, merged or [])
            tables.append(_table(name, header, sheet.iloc[header.line :]))
    if not tables:
        raise faults[0]
    return tables


def _values(rows: Sequence[Sequence[object]]) -> pd.DataFrame:
    """A workbook keeps every number as a float."""
    whole = [
        [int(x) if isinstance(x, float) and x.is_integer() else x for x in row] for row in rows
    ]
    return pd.DataFrame(whole, dtype=object)


def _fill_down(sheet: pd.DataFrame, header: Header, merged: Sequence[_Range]) -> None:
    """A date, event or round that is merged over several rows holds for each of them."""
    columns = {place for column, place in header.found.items() if column in _SHARED_BY_ROWS}
    for (top, left), (bottom, _) in merged:
        if left in columns and header.line <= top < len(sheet):
            # The size limit counted this text only once.
            sheet.iloc[top + 1 : bottom + 1, left] = str(sheet.iat[top, left])[:_LONGEST_LABEL]


def _table(name: str, header: Header, rows: pd.DataFrame) -> TextTable:
    cells = {
        column: pa.array(rows.iloc[:, position].astype("str"), pa.string())
        for column, position in header.found.items()
    }
    lines = np.arange(len(rows)) + header.line + 1
    return TextTable(name, header, pa.table(cells), lines, np.zeros(len(rows), bool))


def _check_unpacked_size(path: Path, archive: zipfile.ZipFile) -> None:
    """A workbook can be small on disk and huge in memory: zipped, sparse, or repeating one text."""

    def check(size: int, limit: int, unit: str) -> None:
        if size > limit:
            raise InputError(f"{path} unpacks to more than the limit of {limit:,} {unit}")

    check(sum(part.file_size for part in archive.infolist()), limits.FILE_BYTES, "bytes")
    cells, lengths, uses = 0, [], Counter[bytes]()
    for part in archive.infolist():
        text = archive.read(part)
        if part.filename.lower().endswith("sharedstrings.xml"):
            lengths = list(map(len, re.split(rb"<(?:\w+:)?si\b", text)[1:]))
        rows, columns = 0, {b"A"}
        for found in _FILLED_CELL.finditer(text):
            rows = max(rows, int(found[2]))
            columns.add(found[1])
        cells += rows * max(map(_column_number, columns))
        check(cells, limits.SHEET_CELLS, "cells")
        uses.update(_SHARED_TEXT.findall(text))
    shared = sum(lengths[int(i)] * n for i, n in uses.items() if int(i) < len(lengths))
    check(shared, limits.FILE_BYTES, "bytes")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))
