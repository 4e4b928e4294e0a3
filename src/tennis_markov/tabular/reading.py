"""Open tables as people keep them, and make them one table of text with a log."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias, cast

import numpy as np
import pandas as pd
import pyarrow as pa

from tennis_markov.core import limits
from tennis_markov.errors import InputError
from tennis_markov.tabular import delimited, workbooks
from tennis_markov.tabular.cells import text
from tennis_markov.tabular.corrections import LAYOUT, Correction
from tennis_markov.tabular.headers import HeaderFinder, header_key
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import IGNORED, Note, Sheet

# Not `type` statements, since an error must spell out what is wanted.
Source: TypeAlias = str | PathLike[str] | pd.DataFrame  # noqa: UP040
Sources: TypeAlias = Source | Iterable[Source]  # noqa: UP040


def listed(sources: Sources) -> list[Source]:
    one = isinstance(sources, str | PathLike | pd.DataFrame) or not isinstance(sources, Iterable)
    each = [cast(Source, sources)] if one else list(cast(Iterable[Source], sources))
    for source in each:
        if not isinstance(source, str | PathLike | pd.DataFrame):
            raise InputError(f"a table comes from a path or a DataFrame, not {source!r}")
    return each


def read_table(
    sources: Sources, finder: HeaderFinder, encoding: str | None = None
) -> tuple[pd.DataFrame, Log]:
    """Every column of the layouts as text, blank where a file lacks it; and `file` and `line`."""
    return join_sheets(open_sheets(sources, finder, encoding), finder)


def open_sheets(
    sources: Sources,
    finder: HeaderFinder,
    encoding: str | None,
    is_published: delimited.Test | None = None,
) -> list[Sheet]:
    sheets: list[Sheet] = []
    each = listed(sources)
    for number, source in enumerate(each, start=1):
        if isinstance(source, pd.DataFrame):
            name = f"DataFrame {number}" if len(each) > 1 else "the DataFrame"
            sheets.append(workbooks.from_frame(source, finder, name))
        elif (path := Path(source)).suffix.lower() in workbooks.SUFFIXES:
            sheets += workbooks.from_workbook(path, finder)
        else:
            sheets.append(delimited.from_text(path, finder, encoding, is_published))
        if sum(len(sheet.lines) for sheet in sheets) > limits.MATCHES:
            raise InputError(
                f"{sheets[-1].name} takes the rows past the limit of {limits.MATCHES:,}"
            )
    return sheets


def join_sheets(sheets: Sequence[Sheet], finder: HeaderFinder) -> tuple[pd.DataFrame, Log]:
    if not sheets:
        raise InputError("no files were given")
    for sheet in sheets:
        _note_unused_columns(sheet, finder)
    sizes = [len(sheet.lines) for sheet in sheets]
    texts = pa.concat_tables([sheet.cells for sheet in sheets], promote_options="default")
    blank = pd.Categorical.from_codes(np.zeros(sum(sizes), np.int8), pd.Index([""], dtype=object))
    columns = {name: blank for layout in finder.layouts for name in layout.headers}
    columns |= {name: _distinct(texts[name]) for name in texts.column_names if sum(sizes)}
    # The text takes several times the memory of its codes.
    del texts
    for sheet in sheets:
        sheet.cells = None
    pa.default_memory_pool().release_unused()
    columns["file"] = np.repeat(np.arange(len(sheets), dtype=np.int32), sizes)
    columns["line"] = np.concatenate([sheet.lines for sheet in sheets], dtype=np.int32)
    table = pd.DataFrame(columns, copy=False)
    return table.copy(deep=False), Log(sheets, table)


def read_corrections(source: Sources | None) -> list[Correction]:
    if source is None:
        return []
    table, log = read_table(source, HeaderFinder([LAYOUT]))
    for sheet in log.sheets:
        for note in sheet.notes:
            if note.detail:
                raise InputError(f"{sheet.name}, line {note.line}: {note.detail}")
    rows = table[list(LAYOUT.required)].to_numpy().tolist()
    corrections: dict[tuple[str, str], Correction] = {}
    for place, cells in zip(log.places(table.index), rows, strict=True):
        new = Correction(place, *map(text, cells))
        old = corrections.setdefault((header_key(new.column), new.written.casefold()), new)
        if old.means != new.means:
            raise InputError(f"{place}: {new.written!r} means {old.means!r} at {old.place}")
    return list(corrections.values())


def _note_unused_columns(sheet: Sheet, finder: HeaderFinder) -> None:
    header = sheet.header
    required = {name for layout in finder.layouts for name in layout.required}
    needed = {header_key(header.name_of(name)) for name in required & set(header.found)}
    for position in finder.unused(header):
        cell = header.cells[position].strip()
        if header_key(cell) in needed:
            raise InputError(f"{sheet.name}, line {header.line}: column {cell} appears twice")
        sheet.notes.append(Note(header.line, cell, IGNORED, "this column is not used", column=cell))


def _distinct(column: pa.ChunkedArray) -> pd.Categorical:
    chunks = column.fill_null("").dictionary_encode().chunks
    texts = pd.Index(chunks[-1].dictionary.to_numpy(zero_copy_only=False), dtype=object)
    rows = np.concatenate([chunk.indices.to_numpy() for chunk in chunks])
    return pd.Categorical.from_codes(rows, texts, validate=False)
