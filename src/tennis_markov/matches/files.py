"""Open a delimited file as people save it: find the header, and keep every cell as text."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from bs4.dammit import UnicodeDammit
from pyarrow import csv as arrow_csv

from tennis_markov import limits
from tennis_markov.arrays import Flags, Integers
from tennis_markov.errors import InputError

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 100
_HEADER_WITHIN_BYTES = 1 << 16
_BLOCK_BYTES = 1 << 23
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")

# For each column that we know, the headers that may stand for it, best first.
Spellings = Mapping[str, Sequence[str]]


@dataclass
class TextTable:
    path: Path
    header_line: int
    # Our name for each column found, and the file's.
    headers: dict[str, str]
    cells: pa.Table
    lines: Integers
    cut_off: Flags


def read_text(path: Path, most_bytes: int = limits.FILE_BYTES) -> str:
    try:
        if path.stat().st_size > most_bytes:
            raise InputError(f"{path} is larger than the limit of {most_bytes / 1e6:g} MB")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if not data or not text or text.isspace():
        raise InputError(f"{path} is empty")
    if "\0" in text:
        raise InputError(f"{path} is not plain text. Save it as CSV (UTF-8).")
    return text


def header_key(header: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", header).lower()


def read_table(path: Path, spellings: Spellings, required: Sequence[str]) -> TextTable:
    data = read_text(path).encode()
    head = data[:_HEADER_WITHIN_BYTES].splitlines(keepends=True)[:_HEADER_WITHIN_LINES]
    line, separator, header, found = _find_header(path, head, spellings, required)
    start = sum(map(len, head[:line]))
    try:
        cells = _parse(memoryview(data)[start:], separator, len(header), found)
        # A quoted cell that spans lines may be an unclosed quote swallowing rows.
        regular = b'"' not in data or cells.num_rows == _count_lines(data) - line
    except pa.ArrowInvalid:
        regular = False
    if regular:
        lines, cut_off = np.arange(cells.num_rows) + line + 1, np.zeros(cells.num_rows, bool)
    else:
        body, lines, cut_off = _even_rows(path, data, start, line, separator, len(header))
        cells = _parse(body, separator, len(header), found)
    headers = {name: header[position].strip() for name, position in found.items()}
    return TextTable(path, line, headers, cells, lines, cut_off)


def _find_header(
    path: Path, head: list[bytes], spellings: Spellings, required: Sequence[str]
) -> tuple[int, str, list[str], dict[str, int]]:
    nearest: tuple[int, dict[str, int]] = (1, {})
    for line, text in enumerate(head, start=1):
        for separator in _SEPARATORS:
            header = next(csv.reader([text.decode(errors="replace")], delimiter=separator), [])
            keys = [header_key(cell) for cell in header]
            found = {
                name: keys.index(key)
                for name, options in spellings.items()
                if (key := next((option for option in options if option in keys), None))
            }
            if all(name in found for name in required):
                for position in found.values():
                    if keys.count(keys[position]) > 1:
                        raise InputError(
                            f"{path}, line {line}: column {header[position]} appears twice"
                        )
                return line, separator, header, found
            if len(found) > len(nearest[1]):
                nearest = line, found
    missing = " or ".join(name for name in required if name not in nearest[1])
    raise InputError(f"{path}, line {nearest[0]}: the header has no column for {missing}")


def _parse(body: memoryview, separator: str, width: int, found: dict[str, int]) -> pa.Table:
    wanted = [str(position) for position in found.values()]
    return arrow_csv.read_csv(
        pa.BufferReader(body if len(body) else b"\n"),
        arrow_csv.ReadOptions(
            column_names=[str(i) for i in range(width)], use_threads=False, block_size=_BLOCK_BYTES
        ),
        arrow_csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False
        ),
        arrow_csv.ConvertOptions(
            include_columns=wanted,
            column_types=dict.fromkeys(wanted, pa.string()),
            check_utf8=False,
        ),
    ).rename_columns(list(found))


def _count_lines(data: bytes) -> int:
    return data.count(b"\n") + (not data.endswith(b"\n"))


def _even_rows(
    path: Path, data: bytes, start: int, header_line: int, separator: str, width: int
) -> tuple[memoryview, Integers, Flags]:
    """Rewrite the rows at the header's width, noting the line on which each begins."""
    source, buffer = io.BytesIO(data), io.BytesIO()
    source.seek(start)
    text = io.TextIOWrapper(source, "utf-8", newline="")
    body = io.TextIOWrapper(buffer, "utf-8", newline="")
    reader = csv.reader(text, delimiter=separator, strict=True)
    writer = csv.writer(body, delimiter=separator)
    unended_line = 0 if data.endswith((b"\n", b"\r")) else _count_lines(data)
    lines, cut_off, line = [], [], header_line + 1
    try:
        for row in reader:
            if any(cell.strip() for cell in row[width:]):
                raise InputError(
                    f"{path}, line {line}: {len(row)} cells, but the header has {width}. "
                    f"Put quotes around any cell that holds {separator!r}."
                )
            lines.append(line)
            cut_off.append(len(row) < width)
            if cut_off[-1] and line == unended_line:
                # The file stops inside this cell, which may have lost its last characters.
                row.pop()
            writer.writerow(row[:width] + [""] * (width - len(row)))
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: a quote is not closed ({error})") from None
    body.detach()
    return buffer.getbuffer(), np.array(lines, np.int64), np.array(cut_off, bool)
