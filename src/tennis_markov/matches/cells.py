"""Turn the text of several files into values, reading each distinct cell once."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import isfinite, nan
from typing import Any, NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa

from tennis_markov.arrays import Flags, Floats, Integers
from tennis_markov.errors import InputError
from tennis_markov.matches.files import TextTable

_MISSING = {"", "-", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none", "nr", "\\n"}
_SAVED_AS_DECIMAL = re.compile(r"^(\d+)[.,]0+$")
_THOUSANDS = re.compile(r"[1-9][,.' ]\d{3}")


class Cells:
    """The rows of several tables, each of which remembers its file and line."""

    def __init__(self, tables: Sequence[TextTable]) -> None:
        self.tables = tables
        self.file = np.repeat(np.arange(len(tables)), [len(table.lines) for table in tables])
        self.lines = np.concatenate([table.lines for table in tables])
        self.cut_off = np.concatenate([table.cut_off for table in tables])
        self._rows: Integers | slice = slice(None)
        texts = pa.concat_tables([table.cells for table in tables], promote_options="default")
        self._coded = {name: _coded(texts[name]) for name in texts.column_names}
        # The text takes several times the memory of its codes.
        del texts
        for table in tables:
            table.cells = None
        pa.default_memory_pool().release_unused()

    def keep(self, rows: Flags) -> None:
        """Leave out the other rows from now on. Call it once."""
        if not rows.all():
            self._rows = np.flatnonzero(rows)
            self.file, self.lines = self.file[rows], self.lines[rows]
            self.cut_off = self.cut_off[rows]

    def has(self, column: str) -> Flags:
        """Whether each row's file has this column."""
        return np.array([column in table.headers for table in self.tables])[self.file]

    def coded(self, column: str) -> tuple[Integers, list[str]]:
        """The distinct texts of a column, and which one each row has."""
        if column not in self._coded:
            return np.zeros(len(self.file), np.int32), [""]
        codes, texts = self._coded[column]
        return codes[self._rows], texts

    def distinct(self, column: str, parse: Callable[[str], Any]) -> tuple[Integers, list[Any]]:
        """As `coded`, with each text parsed. `parse` raises ValueError to say what it expected."""
        codes, texts = self.coded(column)
        with suppress(ValueError):
            return codes, list(map(parse, texts))
        values, faults = [], {}
        for text in texts:
            try:
                values.append(parse(text))
            except ValueError as error:
                faults[len(values)] = error
                values.append(parse(""))
        if faults and (rows := np.flatnonzero(np.isin(codes, list(faults)))).size:
            code = codes[rows[0]]
            self.fail(rows[0], column, f"{texts[code][:60]!r} {faults[code]}")
        return codes, values

    def numbers(self, column: str, parse: Callable[[str], float]) -> Floats:
        codes, values = self.distinct(column, parse)
        return np.array(values, np.float64).take(codes)

    def labels(self, column: str, parse: Callable[[str], str]) -> pd.Categorical:
        return categorical(*self.distinct(column, parse))

    def fail(self, row: int, column: str, problem: str) -> NoReturn:
        table = self.tables[self.file[row]]
        header = table.headers.get(column, column)
        raise InputError(f"{table.path}, line {self.lines[row]}, column {header}: {problem}")


def _coded(column: pa.ChunkedArray) -> tuple[Integers, list[str]]:
    chunks = column.dictionary_encode(null_encoding="encode").chunks
    if not chunks:
        return np.zeros(0, np.int32), [""]
    texts = chunks[-1].dictionary.fill_null("").to_numpy(zero_copy_only=False).tolist()
    return np.concatenate([chunk.indices.to_numpy() for chunk in chunks]), texts


def categorical(codes: Integers, values: Sequence[str]) -> pd.Categorical:
    """`values[codes]`, where values may repeat."""
    merged, distinct = pd.factorize(np.array(values, object))
    categories = pd.Index(distinct, dtype=object)
    return pd.Categorical.from_codes(
        merged.astype(np.int32).take(codes), categories, validate=False
    )


def text(cell: str) -> str:
    return " ".join(cell.split())


def optional_text(cell: str) -> str:
    cell = text(cell)
    return "" if cell.lower() in _MISSING else cell


def identifier(cell: str) -> str:
    cell = optional_text(cell).upper()
    return cell if cell.isalnum() else _SAVED_AS_DECIMAL.sub(r"\1", cell)


def number(cell: str) -> float:
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        value = nan
    if isfinite(value) or cell.strip().lower() in _MISSING:
        return value
    raise ValueError("is not a number")


def count(cell: str) -> float:
    value = number(cell)
    if isfinite(value) and not value.is_integer():
        raise ValueError("is not a whole number")
    return value


def ranking(cell: str) -> float:
    """A count that may pass 1,000, and so may have a thousands separator."""
    cell = text(cell)
    if not _THOUSANDS.fullmatch(cell):
        return count(cell)
    if cell[1:] == ".000":
        raise ValueError(f"could be {cell[0]} or {cell[0]}000: write it as a plain whole number")
    return float(cell[0] + cell[2:])
