"""Blank statistics that cannot be right, drop rows that are not matches, and count both."""

from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.arrays import Flags, Floats, Integers
from tennis_markov.matches import cells as parse
from tennis_markov.matches.cells import Cells
from tennis_markov.matches.identities import combinations
from tennis_markov.matches.layouts import GAME_COUNTS, SERVE_COUNTS, SIDES

Fault = tuple[str, str]
NO_PLAYER = ("dropped", "no winner or no loser")
SELF_MATCH = ("dropped", "winner and loser are the same player")
REPEATED = ("dropped", "repeats another match")
WALKOVER = ("blanked", "walkover with statistics")
COPIED = ("blanked", "statistics copied from the row above")
IMPOSSIBLE = ("blanked", "impossible or incomplete serve counts")
CUT_OFF = ("kept", "row cut off; its whole cells are used")
FAULTS = (NO_PLAYER, SELF_MATCH, REPEATED, WALKOVER, COPIED, IMPOSSIBLE, CUT_OFF)

# No one has served this many points in a match; the record is 491.
_MOST_SERVE_POINTS = 2000


def serve_statistics(
    cells: Cells, walkover: Flags, games: bool
) -> tuple[dict[str, Floats], dict[Fault, Flags]]:
    """Each side's serve counts, blank where they are faulty, and which rows have each fault."""
    n = len(walkover)
    columns: dict[str, Floats] = {}
    copied, possible, stated = np.arange(n) > 0, np.ones(n, bool), np.zeros(n, bool)
    for side in SIDES:
        points, won, first_in, first_won, second_won = (
            cells.numbers(f"{side}_{name}", parse.count) for name in SERVE_COUNTS
        )
        # Blank counts never equal each other, so a minimal file is never taken for a copy.
        for counts in (points, first_in, first_won, second_won):
            copied[1:] &= counts[1:] == counts[:-1]
        won = np.where(np.isnan(won), first_won + second_won, won)
        stated |= ~np.isnan(points) | ~np.isnan(won)
        possible &= (points > 0) & (points < _MOST_SERVE_POINTS) & (won >= 0) & (won <= points)
        possible &= ~((first_won > first_in) | (second_won > points - first_in))
        possible &= ~((first_won < 0) | (second_won < 0))
        columns[f"{side}_serve_points"], columns[f"{side}_serve_won"] = points, won
        for name in GAME_COUNTS if games else ():
            columns[f"{side}_{name}"] = cells.numbers(f"{side}_{name}", parse.count)
    copied[1:] &= cells.file[1:] == cells.file[:-1]
    faults = {
        COPIED: copied,
        WALKOVER: stated & walkover & ~copied,
        IMPOSSIBLE: stated & ~possible & ~walkover & ~copied,
    }
    blank = np.flatnonzero(copied | walkover | ~possible)
    for column in columns.values():
        column[blank] = np.nan
    return columns, faults


def repeated(columns: dict[str, Any], file: Integers) -> Flags:
    """Rows with the start date, round, players and score of another, which is the one kept."""
    day = pd.factorize(columns["date"], use_na_sentinel=False)[0]
    players = columns["winner_id"].codes, columns["loser_id"].codes
    meeting, _ = combinations(day, *players, columns["round"].codes)
    rows = np.flatnonzero(np.bincount(meeting)[meeting] > 1)

    has_round, score = columns["round"][rows] != "", columns["score"][rows]
    counts = [
        np.nan_to_num(columns[f"{side}_{name}"][rows]).astype(np.int64)
        for side in SIDES
        for name in SERVE_COUNTS[:2]
    ]
    # Without a round, two players may meet twice in a day: the statistics then tell the matches
    # apart. With nothing at all to go by, only another file's copy counts as a repeat.
    match, _ = combinations(meeting[rows], score.codes, *(c * ~has_round for c in counts))
    dated = ~np.isnat(columns["date"][rows])
    distinctive = dated & (has_round | (score != "") | (counts[0] > 0))
    in_file = pd.Series(match).groupby([match, file[rows]]).cumcount().to_numpy()
    match, _ = combinations(match, in_file * ~distinctive)

    with_statistics_first = np.argsort(counts[0] == 0, kind="stable")
    repeats = np.zeros(len(file), bool)
    repeats[rows[with_statistics_first]] = pd.Index(match[with_statistics_first]).duplicated()
    return repeats


def cleaning_table(matches: pd.DataFrame) -> pd.DataFrame:
    """What `read_matches` dropped or blanked, file by file, and why."""
    return pd.DataFrame(
        list(matches.attrs["cleaning"]), columns=["file", "action", "reason", "rows"]
    )
