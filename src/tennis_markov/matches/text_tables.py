"""A table of text cells under our names for its columns, wherever it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import chardetng_py
import pyarrow as pa
import webencodings

from tennis_markov.core import limits
from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.errors import InputError
from tennis_markov.matches.layouts import Layout, header_key

HEADER_WITHIN_LINES = 100
_TELLING_LINES = 1000
# Headers too common to be sure of. Two of them are no fault, and the first is read.
_INCIDENTAL = ("status", "court", "number", "time", "location")


class Header(NamedTuple):
    line: int
    cells: Sequence[str]
    # The position of each of our columns.
    found: dict[str, int]
    separator: str = ""

    @property
    def names(self) -> dict[str, str]:
        return {name: self.cells[position].strip() for name, position in self.found.items()}


@dataclass
class TextTable:
    name: str
    header: Header
    cells: pa.Table
    lines: Integers
    cut_off: Flags
    # Lines that could not be split into cells, and why.
    broken: dict[int, str] = field(default_factory=dict)


def read_bytes(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > most:
            raise InputError(f"{path} is larger than the limit of {most / 1e6:g} MB")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: Path, most_bytes: int = limits.FILE_BYTES) -> str:
    data = read_bytes(path, most_bytes)
    # The library reads 2 MB a second, so it gets a sample. ASCII lines would tell it nothing.
    telling = b"".join(islice((x for x in BytesIO(data) if not x.isascii()), _TELLING_LINES))
    text: str = webencodings.decode(data, chardetng_py.detect(telling, allow_utf8=True))[0]
    if not text or text.isspace():
        raise InputError(f"{path} is empty")
    if "\0" in text:
        raise InputError(f"{path} is not plain text. Save it as CSV (UTF-8) or .xlsx.")
    return text


def find_header(
    name: str, candidates: Iterable[tuple[int, Sequence[str], str]], layouts: Sequence[Layout]
) -> Header:
    """The first of these (line, cells, separator) that has a layout's required columns."""
    nearest, missing = Header(1, [], {}), list(layouts[0].required)
    for line, cells, separator in candidates:
        for layout in layouts:
            header = Header(line, cells, layout.find(cells), separator)
            lacking = [column for column in layout.required if column not in header.found]
            if not lacking:
                _refuse_twins(name, header)
                return header
            if layout is layouts[0] and len(header.found) > len(nearest.found):
                nearest, missing = header, lacking
    raise InputError(
        f"{name}, line {nearest.line}: the header has no column for {' or '.join(missing)}"
    )


def _refuse_twins(name: str, header: Header) -> None:
    keys = list(map(header_key, header.cells))
    for column, position in header.found.items():
        if keys.count(keys[position]) > 1 and column not in _INCIDENTAL:
            raise InputError(
                f"{name}, line {header.line}: column {header.cells[position]} appears twice"
            )
