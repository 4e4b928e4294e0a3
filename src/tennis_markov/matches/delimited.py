"""Split delimited text into cells. A line that cannot be split is noted, and the rest are read."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from tennis_markov.core import limits
from tennis_markov.errors import InputError
from tennis_markov.matches.layouts import Layout
from tennis_markov.matches.text_tables import (
    HEADER_WITHIN_LINES,
    Header,
    TextTable,
    find_header,
    read_text,
)

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_BYTES = 1 << 16
_BLOCK_BYTES = 1 << 23


def from_text(path: Path, layouts: Sequence[Layout]) -> TextTable:
    data = read_text(path).encode()
    head = data[:_HEADER_WITHIN_BYTES].splitlines(keepends=True)[:HEADER_WITHIN_LINES]
    candidates = (
        (line, next(csv.reader([text.decode(errors="replace")], delimiter=mark), []), mark)
        for line, text in enumerate(head, start=1)
        for mark in _SEPARATORS
    )
    header = find_header(str(path), candidates, layouts)
    body = memoryview(data)[sum(map(len, head[: header.line])) :]
    try:
        cells, uneven = _split(body, header)
        # A quoted cell that spans lines may be an unclosed quote swallowing rows.
        lines = data.count(b"\n") + (not data.endswith(b"\n")) - header.line if b'"' in data else 0
        if not uneven and lines in (0, cells.num_rows):
            numbers = np.arange(cells.num_rows) + header.line + 1
            return TextTable(str(path), header, cells, numbers, np.zeros(len(numbers), bool))
        del cells, uneven
        return _line_by_line(str(path), header, bytes(body))
    except pa.ArrowInvalid as error:
        raise InputError(f"{path} cannot be split into rows: {error}") from None


def _split(body: bytes | memoryview, header: Header) -> tuple[pa.Table, dict[int, int]]:
    """The rows that are as wide as the header, and the width of each other row, by its place."""
    uneven: dict[int, int] = {}

    def note(row: arrow_csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.actual_columns
        return "skip" if len(uneven) <= limits.MATCHES else "error"

    wanted = [str(position) for position in header.found.values()]
    cells = arrow_csv.read_csv(
        pa.BufferReader(body if len(body) else b"\n"),
        arrow_csv.ReadOptions(
            column_names=[str(i) for i in range(len(header.cells))],
            use_threads=False,
            block_size=_BLOCK_BYTES,
        ),
        arrow_csv.ParseOptions(
            delimiter=header.separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=note,
        ),
        arrow_csv.ConvertOptions(
            include_columns=list(dict.fromkeys(wanted)),
            column_types=dict.fromkeys(wanted, pa.string()),
            check_utf8=False,
        ),
    )
    return cells.select(wanted).rename_columns(list(header.found)), uneven


def _line_by_line(name: str, header: Header, body: bytes) -> TextTable:
    """Give each row one line and the header's width, and then split them again."""
    mark, width, first = header.separator.encode(), len(header.cells), header.line + 1
    rows, unclosed = _one_line_each(body, mark)
    broken = {place + first: "a quote is not closed" for place in unclosed}
    cut_off = np.zeros(len(rows), bool)
    for place, cells in _split(b"\n".join([*rows, b""]), header)[1].items():
        row = rows[place]
        if cells < width:
            cut_off[place] = True
            if place == len(rows) - 1 and not body.endswith((b"\n", b"\r")) and row[-1:] != b'"':
                # The file stops inside this cell, which may have lost its last characters.
                row = row[: row.rfind(mark) + 1]
            rows[place] = row + mark * (width - cells)
            continue
        rows[place], *surplus = row.rsplit(mark, cells - width)
        if b"".join(surplus).strip(b' "'):
            rows[place] = b""
            broken[place + first] = (
                f"{cells} cells, but the header has {width}. "
                f"Put quotes around any cell that holds {header.separator!r}."
            )
    table, uneven = _split(b"\n".join([*rows, b""]), header)
    broken |= {place + first: "its cells cannot be told apart" for place in uneven}
    kept = np.delete(np.arange(len(rows)), list(uneven))
    return TextTable(name, header, table, kept + first, cut_off[kept], broken)


def _one_line_each(body: bytes, mark: bytes) -> tuple[list[bytes], list[int]]:
    """The lines, with a row that spans several joined on its first; and any unclosed ones."""
    edge = re.escape(mark)
    cell = rb'(?:"(?:[^"]|"")*+" *|[^"\r\n%b][^\r\n%b]*+|)' % (edge, edge)
    whole_row = re.compile(rb"%b(?:%b%b)*+(?=[\r\n]|\Z)" % (cell, edge, cell))
    rows, unclosed, start, end = body.splitlines(keepends=True), [], 0, 0
    for place, line in enumerate(rows):
        rows[place] = b"" if start < end else line.rstrip(b"\r\n")
        if b'"' in rows[place]:
            if found := whole_row.match(body, start):
                rows[place], end = b" ".join(found[0].splitlines()), found.end()
            elif line.count(b'"') % 2:
                rows[place] = b""
                unclosed.append(place)
        start += len(line)
    return rows, unclosed
