"""Read point-by-point files in Jeff Sackmann's layout: a match to a row."""

import logging
import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags
from tennis_markov.errors import InputError
from tennis_markov.matches import cells as parse
from tennis_markov.matches.cells import Cells
from tennis_markov.matches.files import Sources, read_tables
from tennis_markov.matches.layouts import declare
from tennis_markov.points import kernel
from tennis_markov.points.sequences import Sequences, rules
from tennis_markov.scoring.formats import FINAL_SETS, Format

_LAYOUT = declare(
    ["points"],
    {"points": ["pbp"], "id": ["pbp_id", "id"], "date": ["date"], "event": ["tny_name", "event"]},
    {"first_server": ["server1", "first_server"], "second_server": ["server2", "second_server"]},
)
# In the order in which they are tried: a match that fits several has the commonest.
_FORMATS = [
    Format(best_of, final_set, no_ad)
    for no_ad in (False, True)
    for final_set in FINAL_SETS
    for best_of in (3, 5, 1)
]
_POINTS = re.compile(r"[SARD;./]*")
_log = logging.getLogger(__name__)


class Record(NamedTuple):
    # A row per match: id, date, event, first_server and second_server, in the order of `parts`.
    matches: pd.DataFrame
    parts: list[Sequences]


def read_points(sources: Sources, set: str = "standard") -> Record:
    """The legal matches, each once. The rest are counted and named."""
    cells = Cells(read_tables(sources, [_LAYOUT]))
    cells.keep(
        np.array([x.strip().lower() not in ("", "pbp") for x in cells.coded("points")[1]])[
            cells.coded("points")[0]
        ]
    )
    table = pd.DataFrame(
        {
            name: np.asarray(cells.labels(name, parse.text))
            for name in _LAYOUT.headers
            if name != "points"
        }
    )
    table["points"] = np.asarray(cells.labels("points", _points))
    repeats = table.duplicated(["first_server", "second_server", "points"]).to_numpy() & (
        table["points"] != ""
    )
    waiting, parts, order = np.flatnonzero(~repeats & (table["points"] != "")), [], []
    for format in (replace(x, set=set) for x in _FORMATS):
        if waiting.size:
            matches, legal = _played_as(format, table["points"].iloc[waiting].tolist())
            parts += [matches.where(legal)] * bool(legal.any())
            order += waiting[legal].tolist()
            waiting = waiting[~legal]
    for row in waiting.tolist():
        cells.reject(row, "points", f"these points are not one whole match of {set} sets")
    lost = int(cells.readable()[1].sum())
    if not parts:
        raise InputError(f"{cells.tables[0].name} has no matches")
    if lost or repeats.any():
        _log.warning(
            "Dropped %d rows that are no legal match, and %d that repeat another",
            lost,
            repeats.sum(),
        )
    return Record(table.iloc[order].drop(columns="points"), parts)


def _points(cell: str) -> str:
    points = "".join(cell.upper().split()).strip(";.")
    if not _POINTS.fullmatch(points):
        raise ValueError("is not made of S, A, R and D, with ; after a game and . after a set")
    return points


def _played_as(format: Format, texts: list[str]) -> tuple[Sequences, Flags]:
    """The matches, and whether each ends at its last point, with its games ending where marked."""
    marks = np.frombuffer("".join(f"{text};" for text in texts).replace("/", "").encode(), np.uint8)
    is_point = marks > ord(";")
    lengths = np.array([len(x) - x.count(";") - x.count(".") - x.count("/") for x in texts])
    won = np.isin(marks[is_point], (ord("S"), ord("A"))).astype(np.uint8)
    matches = Sequences(format, won, np.r_[0, np.cumsum(lengths)])
    (states, last), (_, start, situation, _) = matches.walk(), rules(format)
    marked = np.r_[True, ~is_point[:-1]][is_point]
    wrong = (states < start) | (
        (situation[states] != kernel.TIEBREAK)
        & (marked != (situation[states] == kernel.FIRST_POINT))
    )
    faults = np.bincount(np.repeat(np.arange(len(texts)), lengths), wrong, len(texts))
    return matches, (faults == 0) & (last < start)
