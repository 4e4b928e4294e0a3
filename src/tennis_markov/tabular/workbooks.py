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
lazy from python_calamine import CalamineError, CalamineWorkbook

from tennis_markov.core import limits
from tennis_markov.errors import InputError
from tennis_markov.tabular import headers
from tennis_markov.tabular.headers import Header, HeaderFinder, NoHeaderError
from tennis_markov.tabular.sheet import DOUBT, IGNORED, Note, Sheet
from tennis_markov.tabular.text import read_bytes

SUFFIXES = (".xlsx", ".xlsm", ".xls")
_LONGEST_LABEL = 200
# The row and column of two corners.
_Range = tuple[tuple[int, int], tuple[int, int]]
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^>]*?\br=["']([A-Z]+)(\d+)[^>]*(?<!/)>""")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")


def from_frame(frame: pd.DataFrame, finder: HeaderFinder, name: str) -> Sheet:
    """Lines are numbered as they would be in the frame's CSV file."""
    if any(level is not None and level not in frame for level in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    return _sheet(name, finder.find(name, [(1, list(map(str, frame)), "")]), frame)


def from_workbook(path: Path, finder: HeaderFinder) -> list[Sheet]:
    """Each sheet that has the header. Notes and charts often share a workbook with its results."""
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
    found, faults, passed_over = [], [], []
    for title, (values, merged) in sheets.items():
        name = f"{path}, sheet {title}" if len(sheets) > 1 else str(path)
        head = values.head(headers.WITHIN_LINES).astype("str").fillna("").to_numpy().tolist()
        try:
            header = finder.find(name, ((i, row, "") for i, row in enumerate(head, 1)))
        except NoHeaderError as error:
            faults.append(error)
            passed_over += [title] if len(values) else []
            continue
        _fill_down(values, header, merged or [])
        found.append(sheet := _sheet(name, header, values.iloc[header.line :]))
        for top in _merged_throughout(header, merged or []):
            sheet.notes.append(Note(top + 1, "", DOUBT, "each row of these merged cells counts"))
        for number, row in enumerate(head[: header.line - 1], start=1):
            if words := " ".join(row).strip():
                sheet.notes.append(Note(number, words, IGNORED, "this is above the header"))
    if not found:
        raise faults[0]
    found[0].notes += [Note(1, x, IGNORED, "this other sheet has no header") for x in passed_over]
    return found


def _values(rows: Sequence[Sequence[object]]) -> pd.DataFrame:
    """A workbook keeps every number as a float."""
    whole = [
        [int(x) if isinstance(x, float) and x.is_integer() else x for x in row] for row in rows
    ]
    return pd.DataFrame(whole, dtype=object)


def _fill_down(sheet: pd.DataFrame, header: Header, merged: Sequence[_Range]) -> None:
    """A cell that is merged over several rows holds for each of them."""
    for (top, left), (bottom, _) in merged:
        if left in header.found.values() and header.line <= top < len(sheet):
            # The size limit counted this text only once.
            sheet.iloc[top + 1 : bottom + 1, left] = str(sheet.iat[top, left])[:_LONGEST_LABEL]


def _merged_throughout(header: Header, merged: Sequence[_Range]) -> set[int]:
    """The top rows of blocks in which every required cell is merged, which may be one record."""
    needed = (header.found[column] for column in header.layout.required)
    tops = [
        {top for (top, left), (bottom, _) in merged if left == x and bottom > top} for x in needed
    ]
    return {top for top in set.intersection(*tops) if top >= header.line}


def _sheet(name: str, header: Header, rows: pd.DataFrame) -> Sheet:
    blank = np.arange(len(rows))
    for position in range(rows.shape[1]):
        if blank.size:
            texts = rows.iloc[blank, position].astype("str").fillna("")
            blank = blank[(texts.str.strip() == "").to_numpy()]
    filled = np.delete(np.arange(len(rows)), blank)
    cells = {
        column: pa.array(rows.iloc[filled, position].astype("str"), pa.string())
        for column, position in header.found.items()
    }
    return Sheet(name, header, pa.table(cells), filled + header.line + 1)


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
