"""Split delimited text into cells. A line that cannot be split is noted, and the rest are read."""

import csv
import hashlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from tennis_markov.core.arrays import Integers
from tennis_markov.errors import InputError
from tennis_markov.tabular import headers
from tennis_markov.tabular.headers import Header, HeaderFinder
from tennis_markov.tabular.sheet import DOUBT, DROPPED, IGNORED, UNREADABLE, Note, Sheet
from tennis_markov.tabular.text import decode, read_bytes

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_BYTES = 1 << 16
_BLOCK_BYTES = 1 << 23
# A quote that is still open after this many lines was never meant to be closed.
_MOST_LINES_IN_A_ROW = 50
# Of a file's name and checksum.
Test = Callable[[str, str], bool]


def from_text(
    path: Path, finder: HeaderFinder, encoding: str | None, is_published: Test | None
) -> Sheet:
    """What the user says of encodings and headers is not about a file that `is_published`."""
    data = read_bytes(path)
    sha256 = hashlib.sha256(data).hexdigest()
    if is_published and is_published(str(path), sha256):
        finder, encoding = HeaderFinder(finder.layouts), None
    text, doubt = decode(str(path), data, encoding)
    data = text.encode(errors="replace")
    del text
    head = data[:_HEADER_WITHIN_BYTES].splitlines(keepends=True)[: headers.WITHIN_LINES]
    candidates = (
        (number, _cells(line, separator), separator)
        for number, line in enumerate(head, start=1)
        for separator in _SEPARATORS
    )
    header = finder.find(str(path), candidates)
    notes = [
        Note(number, line.decode().strip(), IGNORED, "this is above the header")
        for number, line in enumerate(head[: header.line - 1], start=1)
        if not _is_blank(line, header)
    ]
    if doubt:
        notes.append(_first_accent(data, header, doubt))
    body = data[sum(map(len, head[: header.line])) :]
    del data
    try:
        cells = _split(body, header)
    except pa.ArrowInvalid:
        cells = None
    # Fewer rows than lines may mean that an open quote has swallowed some.
    if cells is None or (b'"' in body and cells.num_rows != len(body.splitlines())):
        body = b"\n".join([*_even_lines(body, header, notes), b""])
        try:
            cells = _split(body, header)
        except pa.ArrowInvalid as error:
            raise InputError(f"{path} cannot be split into rows: {error}") from None
    rows = _filled_rows(cells, body, header)
    cells = cells if len(rows) == cells.num_rows else cells.take(rows)
    return Sheet(str(path), header, cells, rows + header.line + 1, notes, sha256)


def _split(body: bytes, header: Header) -> pa.Table:
    """A row for each line. Raises ArrowInvalid unless all are as wide as the header."""
    wanted = [str(position) for position in header.found.values()]
    cells = arrow_csv.read_csv(
        pa.BufferReader(body or b"\n"),
        arrow_csv.ReadOptions(
            column_names=[str(i) for i in range(len(header.cells))],
            use_threads=False,
            block_size=_BLOCK_BYTES,
        ),
        arrow_csv.ParseOptions(
            delimiter=header.separator, newlines_in_values=True, ignore_empty_lines=False
        ),
        arrow_csv.ConvertOptions(
            include_columns=list(dict.fromkeys(wanted)),
            column_types=dict.fromkeys(wanted, pa.string()),
            check_utf8=False,
        ),
    )
    return cells.select(wanted).rename_columns(list(header.found))


def _even_lines(body: bytes, header: Header, notes: list[Note]) -> Iterator[bytes]:
    """Each line with the header's width, or blank if it is no row. `notes` gains what was done."""
    lines, width = body.splitlines(), len(header.cells)
    separator, next_row = header.separator.encode(), 0
    for place, line in enumerate(lines):
        number = header.line + place + 1
        if place < next_row or _is_blank(line, header):
            yield b""
            continue
        if b'"' not in line and line.count(separator) == width - 1:
            yield line
            continue
        cells, length = _row(lines[place : place + _MOST_LINES_IN_A_ROW], header)
        next_row, text = place + length, line.decode()
        if not cells or "".join(cells[width:]).strip():
            notes.append(Note(number, text, DROPPED, UNREADABLE, _fault(cells, header)))
            yield b""
            continue
        if length > 1:
            notes.append(Note(number, text, DOUBT, "a quoted cell runs over several lines"))
        if len(cells) < width:
            notes.append(Note(number, text, DOUBT, "the row is cut off; its whole cells are used"))
            if next_row == len(lines) and not body.endswith((b"\n", b"\r", b'"')):
                # The file stops inside this cell, which may have lost its last characters.
                cells[-1] = "?" if len(cells) == 1 else ""
        quoted = ('"' + cell.replace('"', '""') + '"' for cell in [*cells, *[""] * width][:width])
        yield header.separator.join(quoted).encode()


def _row(lines: list[bytes], header: Header) -> tuple[list[str], int]:
    """The cells of the row that these lines start with, and how many of them it takes."""
    if lines[0].count(b'"') % 2 == 0:
        return _cells(lines[0], header.separator), 1
    reader = csv.reader((f"{x.decode()}\n" for x in lines), delimiter=header.separator, strict=True)
    try:
        return [cell.replace("\n", " ") for cell in next(reader)], reader.line_num
    except csv.Error:
        return [], 1


def _fault(cells: list[str], header: Header) -> str:
    if not cells:
        return "a quote is not closed"
    return (
        f"{len(cells)} cells, but the header has {len(header.cells)}. "
        f"Put quotes around any cell that holds {header.separator!r}."
    )


def _cells(line: bytes, separator: str) -> list[str]:
    try:
        return next(csv.reader([line.decode(errors="replace")], delimiter=separator), [])
    except csv.Error:
        return []


def _is_blank(line: bytes, header: Header) -> bool:
    return not line.strip(b' \t\r\n"' + header.separator.encode())


def _filled_rows(cells: pa.Table, body: bytes, header: Header) -> Integers:
    """A row counts even if all that it says is in columns that we do not use."""
    doubtful = np.arange(cells.num_rows)
    for column in cells.columns:
        if doubtful.size:
            empty = pc.equal(pc.utf8_trim_whitespace(column.take(doubtful)), "")
            doubtful = doubtful[empty.to_numpy(zero_copy_only=False)]
    lines = (body or b"\n").splitlines() if doubtful.size else []
    blank = [row for row in doubtful.tolist() if _is_blank(lines[row], header)]
    return np.delete(np.arange(cells.num_rows), blank)


def _first_accent(data: bytes, header: Header, doubt: str) -> Note:
    """The doubt about an encoding, at a cell that shows what came of it."""
    accent = re.search(rb"[\x80-\xff]", data)
    number = len(data[: accent.end() if accent else 1].splitlines())
    cells = _cells(data.splitlines()[number - 1], header.separator)
    named = zip([*header.cells, *[""] * len(cells)], cells, strict=False)
    column, cell = next((pair for pair in named if not pair[1].isascii()), ("", ""))
    return Note(number, cell, DOUBT, doubt, column=column.strip())
