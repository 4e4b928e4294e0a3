"""Turn the text of several tables into values, reading each distinct cell once."""

import logging
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import isfinite, nan
from typing import NoReturn, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.errors import InputError
from tennis_markov.matches.text_tables import TextTable

Value = TypeVar("Value")
Test = Callable[[str], bool]
_MISSING = {"", "-", "–", "—", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none", "nr", "\\n"}
_SAVED_AS_DECIMAL = re.compile(r"^(\d+)[.,]0+$")
_THOUSANDS = re.compile(r"[1-9][,.' ]\d{3}")
_UNRANKED = re.compile(r"un?r|unranked|not ranked|no rank|n[./]r\.?", re.IGNORECASE)
_LINES_EXPLAINED = 10
_log = logging.getLogger(__name__)


class Cells:
    """The rows of several tables, each of which remembers its file and line."""

    def __init__(self, tables: Sequence[TextTable]) -> None:
        self.tables = tables
        self.file = np.repeat(np.arange(len(tables)), [len(table.lines) for table in tables])
        self.lines = np.concatenate([table.lines for table in tables])
        self.cut_off = np.concatenate([table.cut_off for table in tables])
        # What is wrong with each unreadable line, by file.
        self._faults = [{n: f": {why}" for n, why in table.broken.items()} for table in tables]
        self._rejected = np.zeros(len(self.file), bool)
        # The rows in which an optional cell could not be read.
        self.blanked = np.zeros(len(self.file), bool)
        texts = pa.concat_tables([table.cells for table in tables], promote_options="default")
        self._coded = {name: _coded(texts[name]) for name in texts.column_names}
        # The text takes several times the memory of its codes.
        del texts
        for table in tables:
            table.cells = None
        pa.default_memory_pool().release_unused()

    @property
    def columns(self) -> list[str]:
        return list(self._coded)

    def keep(self, rows: Flags) -> None:
        """Leave out the other rows from now on."""
        if not rows.all():
            self.file, self.lines = self.file[rows], self.lines[rows]
            self.cut_off, self._rejected = self.cut_off[rows], self._rejected[rows]
            self.blanked = self.blanked[rows]
            self._coded = {name: (codes[rows], x) for name, (codes, x) in self._coded.items()}

    def has(self, *columns: str) -> Flags:
        """Whether each row's file has any of these columns."""
        by_file = [any(x in table.header.found for x in columns) for table in self.tables]
        return np.array(by_file)[self.file]

    def coded(self, column: str) -> tuple[Integers, list[str]]:
        """The distinct texts of a column, and which one each row has."""
        return self._coded.get(column) or (np.zeros(len(self.file), np.int32), [""])

    def swap(self, rows: Flags, one: str, other: str) -> None:
        (ours, our_texts), (theirs, their_texts) = self.coded(one), self.coded(other)
        texts, theirs = our_texts + their_texts, theirs + len(our_texts)
        self._coded[one] = np.where(rows, theirs, ours), texts
        self._coded[other] = np.where(rows, ours, theirs), texts

    def distinct(
        self, column: str, parse: Callable[[str], Value], optional: bool = False
    ) -> tuple[Integers, list[Value]]:
        """As `coded`, with each text parsed.

        A ValueError from `parse` rejects the text's rows, or only blanks an `optional` cell.
        """
        codes, texts = self.coded(column)
        with suppress(ValueError):
            return codes, list(map(parse, texts))
        values: list[Value] = []
        faults = {}
        for text in texts:
            try:
                values.append(parse(text))
            except ValueError as error:
                faults[len(values)] = f"{text[:60]!r} {error}"
                values.append(parse(""))
        rows = np.flatnonzero(np.isin(codes, list(faults))).tolist()
        if not optional:
            for row in rows:
                self.reject(row, column, faults[codes[row]])
        elif rows:
            self.blanked[rows] = True
            more = f" (and {len(rows) - 1:,} more)" * (len(rows) > 1)
            _log.warning("Blanked %s", self._place(rows[0], column, faults[codes[rows[0]]] + more))
        return codes, values

    def numbers(self, column: str, parse: Callable[[str], float], optional: bool = False) -> Floats:
        codes, values = self.distinct(column, parse, optional)
        return np.array(values, np.float64).take(codes)

    def labels(self, column: str, parse: Callable[[str], str]) -> pd.Categorical:
        return categorical(*self.distinct(column, parse))

    def reject(self, row: int, column: str, problem: str) -> None:
        if not self._rejected[row]:
            self._rejected[row] = True
            self._faults[self.file[row]][int(self.lines[row])] = self._at(row, column, problem)

    def fail(self, row: int, column: str, problem: str) -> NoReturn:
        raise InputError(self._place(row, column, problem))

    def readable(self) -> tuple[Flags, Integers]:
        """The rows that were not rejected, and how many lines each file lost. Lost ones are named.

        A file that loses half of its rows was misunderstood, so it is refused.
        """
        good = np.bincount(self.file[~self._rejected], minlength=len(self.tables))
        for table, faults, rows in zip(self.tables, self._faults, good, strict=True):
            lines = sorted(faults)
            named = [f"{table.name}, line {n}{faults[n]}" for n in lines[:_LINES_EXPLAINED]]
            if lines and len(lines) >= rows:
                more = f" ({len(lines):,} of its {len(lines) + rows:,} rows are unreadable)"
                raise InputError(named[0] + more * (len(lines) > 1))
            for message in named:
                _log.warning("Dropped %s", message)
            if rest := lines[_LINES_EXPLAINED:]:
                _log.warning("Dropped %s, lines %s", table.name, _some(rest))
        return ~self._rejected, np.array(list(map(len, self._faults)))

    def _place(self, row: int, column: str, problem: str) -> str:
        name = self.tables[self.file[row]].name
        return f"{name}, line {self.lines[row]}{self._at(row, column, problem)}"

    def _at(self, row: int, column: str, problem: str) -> str:
        return f", column {self.tables[self.file[row]].header.names.get(column, column)}: {problem}"


def _some(lines: list[int], most: int = 100) -> str:
    return ", ".join(map(str, lines[:most])) + f" and {len(lines) - most:,} more" * (
        len(lines) > most
    )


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
    return without_decimals(optional_text(cell).upper())


def without_decimals(cell: str) -> str:
    """One gap in a column of whole numbers makes pandas write 2 as 2.0."""
    return cell if cell.isalnum() else _SAVED_AS_DECIMAL.sub(r"\1", cell)


def any_number(cell: str) -> float:
    """For a column that may hold something else in another's file: what is no number is blank."""
    try:
        value = float(cell.replace(",", "."))
    except ValueError:
        return nan
    return value if isfinite(value) else nan


def number(cell: str) -> float:
    if isfinite(value := any_number(cell)) or cell.strip().lower() in _MISSING:
        return value
    raise ValueError("is not a number")


def count(cell: str) -> float:
    value = number(cell)
    if isfinite(value) and not value.is_integer():
        raise ValueError("is not a whole number")
    return value


def age(cell: str) -> float:
    """Live files have had ages such as 27203."""
    years = number(cell)
    return years if 3 <= years <= 110 else nan


def ranking(cell: str) -> float:
    """A place in a list, perhaps shared or with a thousands separator. Below 1 is unranked."""
    cell = text(cell)
    cell = "" if _UNRANKED.fullmatch(cell) else cell.strip("T=#")
    if not _THOUSANDS.fullmatch(cell):
        return place if (place := count(cell)) >= 1 else nan
    if cell[1:] == ".000":
        raise ValueError(f"could be {cell[0]} or {cell[0]}000: write it as a plain whole number")
    return float(cell[0] + cell[2:])
