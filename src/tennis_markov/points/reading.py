"""Read point-by-point files, with a match to a row or a point to a row."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags
from tennis_markov.errors import InputError
from tennis_markov.matches.loading import corrected, is_download, own_files
from tennis_markov.points import kernel
from tennis_markov.points.layouts import DESCRIBED, LAYOUTS, gather_points
from tennis_markov.points.sequences import Sequences, rules
from tennis_markov.scoring.formats import FINAL_SETS, Format
from tennis_markov.tabular import cells
from tennis_markov.tabular.columns import mapped
from tennis_markov.tabular.corrections import header_meanings
from tennis_markov.tabular.headers import HeaderFinder
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.reading import Sources, join_sheets, open_sheets, read_corrections
from tennis_markov.tabular.sheet import UNREADABLE

# In the order in which they are tried: a match that fits several has the commonest.
_FORMATS = [
    Format(best_of, final_set, no_ad)
    for no_ad in (False, True)
    for final_set in FINAL_SETS
    for best_of in (3, 5, 1)
]
_POINTS = re.compile(r"[SARD;./]*")


class Record(NamedTuple):
    # A row per match: id, date, event, first_server and second_server, in the order of `parts`.
    matches: pd.DataFrame
    parts: list[Sequences]


def read_points(
    sources: Sources,
    set: str = "standard",
    corrections: Sources | None = None,
    encoding: str | None = None,
) -> Record:
    """The legal matches, each once. The rest are named."""
    wishes = read_corrections(corrections)
    finder = HeaderFinder(LAYOUTS, header_meanings(wishes, LAYOUTS))
    rows, log = join_sheets(open_sheets(sources, finder, encoding, is_download), finder)
    rows = corrected(
        rows, log, wishes, names=("first_server", "second_server", "player_1", "player_2")
    )
    rows = rows.assign(**{x: mapped(rows[x], cells.text) for x in rows.select_dtypes("category")})
    by_match = log.has(rows, "points")
    table = pd.concat([_whole_matches(rows[by_match], log), gather_points(rows[~by_match], log)])
    repeats = table.duplicated(["first_server", "second_server", "points"]).to_numpy()
    table = _dropped(table, log, repeats, "repeats another match")

    by_server = ~_a_match_to_a_row(table, log)
    waiting, parts, order = np.arange(len(table)), [], []
    for format in (replace(x, set=set) for x in _FORMATS):
        if waiting.size:
            matches, legal = _played_as(
                format, table["points"].iloc[waiting].tolist(), by_server[waiting]
            )
            if legal.any():
                parts.append(matches.where(legal))
            order += waiting[legal].tolist()
            waiting = waiting[~legal]
    illegal = np.isin(np.arange(len(table)), waiting)
    _dropped(table, log, illegal, UNREADABLE, f"these points are not one whole match of {set} sets")
    log.refuse_if_misunderstood()
    log.mention(own_files(log))
    if not parts:
        raise InputError(f"{log.sheets[0].name} has no matches")
    return Record(table.iloc[order][DESCRIBED], parts)


def _whole_matches(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    rows = log.drop(rows, (rows["points"] == "").to_numpy(), "points", "there are no points")
    rows = log.drop_unreadable(rows, "points", _points)
    return rows[DESCRIBED].assign(points=log.labels(rows, "points", _points)).astype(object)


def _dropped(
    table: pd.DataFrame, log: Log, matches: Flags, reason: str, detail: str = ""
) -> pd.DataFrame:
    """A match of many rows is named at its first."""
    by_match = _a_match_to_a_row(table, log)
    log.drop(table, matches & by_match, "points", reason, detail)
    log.drop(table, matches & ~by_match, "id", reason, detail)
    return table[~matches]


def _a_match_to_a_row(table: pd.DataFrame, log: Log) -> Flags:
    by_file = np.array(["points" in sheet.header.found for sheet in log.sheets])
    return by_file[log.files(table.index)]


def _points(cell: str) -> str:
    points = "".join(cell.upper().split()).strip(";.")
    if not _POINTS.fullmatch(points) or (cell and not points.strip(";./")):
        raise ValueError("is not made of S, A, R and D, with ; after a game and . after a set")
    return points


def _played_as(format: Format, texts: list[str], by_server: Flags) -> tuple[Sequences, Flags]:
    """The matches, and whether each ends at its last point, with its games ending where marked."""
    marks = np.frombuffer("".join(f"{text};" for text in texts).replace("/", "").encode(), np.uint8)
    is_point = marks > ord(";")
    lengths = np.array([len(x) - x.count(";") - x.count(".") - x.count("/") for x in texts])
    won = np.isin(marks[is_point], (ord("S"), ord("A"))).astype(np.uint8)
    matches = Sequences(format, won, np.r_[0, np.cumsum(lengths)])
    (states, last), (_, start, situation, _) = matches.walk(), rules(format)
    marked = np.r_[True, ~is_point[:-1]][is_point]
    # Marks that are `by_server` can miss the end of a tiebreak, whose last server may serve next.
    in_tiebreak = situation[states] == kernel.TIEBREAK
    free = in_tiebreak | (np.r_[False, in_tiebreak[:-1]] & np.repeat(by_server, lengths))
    wrong = (states < start) | (~free & (marked != (situation[states] == kernel.FIRST_POINT)))
    faults = np.bincount(np.repeat(np.arange(len(texts)), lengths), wrong, len(texts))
    return matches, (faults == 0) & (last < start)
