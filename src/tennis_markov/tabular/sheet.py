"""One table of text, as it came from a file, a workbook's sheet or a DataFrame."""

from dataclasses import dataclass, field
from typing import NamedTuple

import pyarrow as pa

from tennis_markov.core.arrays import Integers
from tennis_markov.tabular.headers import Header

ACTIONS = DOUBT, DROPPED, CHANGED, BLANKED, JOINED, IGNORED = (
    "doubt", "dropped", "changed", "blanked", "joined", "ignored",
)  # fmt: skip
UNREADABLE = "unreadable"


class Note(NamedTuple):
    """An entry of the log that is about a line, and not about a cell of ours."""

    line: int
    cell: str
    action: str
    reason: str
    detail: str = ""
    column: str = ""


@dataclass
class Sheet:
    name: str
    header: Header
    # Under our names for the columns, and without blank rows.
    cells: pa.Table
    lines: Integers
    notes: list[Note] = field(default_factory=list)
    # Of a text file's bytes, by which a published file is known.
    sha256: str = ""
