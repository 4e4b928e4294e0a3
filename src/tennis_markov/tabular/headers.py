"""Find a table's header, and which of its cells stands for each of our columns."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from tennis_markov.errors import InputError

WITHIN_LINES = 100
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_CELLS_SHOWN = 12
# Starts the name of a column that is kept, though it is none of ours.
OTHER = "other: "
Headers = Mapping[str, Sequence[str]]


class NoHeaderError(InputError):
    """No line has the columns that a layout requires."""


class Layout(NamedTuple):
    # For each of our columns, the headers that may stand for it, best first.
    headers: Headers
    # A file has this layout if it has these columns.
    required: tuple[str, ...]


class Header(NamedTuple):
    line: int
    cells: Sequence[str]
    # The position of each of our columns.
    found: dict[str, int]
    layout: Layout
    separator: str = ""

    def name_of(self, column: str) -> str:
        """What the file calls one of our columns."""
        return self.cells[self.found[column]].strip() if column in self.found else column


def header_key(header: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", header).lower()


def declare(required: Sequence[str], *parts: Headers) -> Layout:
    headers: dict[str, list[str]] = {}
    for part in parts:
        for name, options in part.items():
            headers.setdefault(name, []).extend(map(header_key, options))
    return Layout(headers, tuple(required))


class HeaderFinder(NamedTuple):
    layouts: Sequence[Layout]
    # The user's own word on what a header means, by its key. None if the command takes none.
    meanings: Mapping[str, str] | None = None
    keeps_others: bool = False

    def find(self, name: str, lines: Iterable[tuple[int, Sequence[str], str]]) -> Header:
        """The first of these (line, cells, separator) that has a layout's required columns."""
        tried = []
        for line, cells, separator in lines:
            for layout in self.layouts:
                header = Header(line, cells, self._positions(layout, cells), layout, separator)
                if set(layout.required) <= set(header.found):
                    return self._with_others(header) if self.keeps_others else header
                tried.append(header)
        nearest = max(tried, key=_likeness, default=Header(1, [], {}, self.layouts[0]))
        # In the other layouts, our own name for a column may not be one of its headers.
        usual = nearest.layout is self.layouts[0]
        missing = [x if usual else nearest.layout.headers[x][0] for x in _missing(nearest)]
        raise NoHeaderError(self.lacking(name, nearest, missing))

    def lacking(self, name: str, header: Header, missing: Sequence[str]) -> str:
        """The refusal of a header, with the corrections that would mend it."""
        refusal = f"{name}, line {header.line}: the header has no column for {' or '.join(missing)}"
        unknown = [header.cells[i].strip() for i in self.unused(header)]
        if self.meanings is None or not unknown:
            return refusal
        rows = "".join(f"\n  header,HEADER,{column.split()[0]}" for column in missing)
        return (
            f"{refusal}. If it goes by another name, save these lines as corrections.csv and add "
            f"--corrections corrections.csv:\n  column,written,means{rows}\n"
            f"Each HEADER is one of: {', '.join(x[:40] for x in unknown[:_CELLS_SHOWN])}"
        )

    def unused(self, header: Header) -> list[int]:
        used = set(header.found.values())
        return [i for i, cell in enumerate(header.cells) if i not in used and cell.strip()]

    def _with_others(self, header: Header) -> Header:
        found = dict(header.found)
        needed = {header_key(header.name_of(name)) for name in header.layout.required}
        for position in self.unused(header):
            name = OTHER + header.cells[position].strip()
            # A second column of a required name stays unused, and is refused.
            if header_key(header.cells[position]) not in needed:
                found[f"{name} {position + 1}" if name in found else name] = position
        return header._replace(found=found)

    def _positions(self, layout: Layout, cells: Sequence[str]) -> dict[str, int]:
        meanings = self.meanings or {}
        keys = list(enumerate(map(header_key, cells)))
        position = {key: i for i, key in reversed(keys) if key not in meanings}
        position |= {header_key(meanings[key]): i for i, key in keys if key in meanings}
        return {
            name: position[key]
            for name, options in layout.headers.items()
            if (key := next((option for option in options if option in position), None))
        }


def _missing(header: Header) -> list[str]:
    return [column for column in header.layout.required if column not in header.found]


def _likeness(header: Header) -> tuple[int, int, int]:
    """A header lacks little, has known cells, and has more cells than a title has."""
    return (
        -len(_missing(header)),
        len(header.found),
        sum(bool(cell.strip()) for cell in header.cells),
    )
