"""Everything that the reader can do to a row, and the count of each."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Integers

Fault = tuple[str, str]
UNREADABLE = ("dropped", "unreadable")
NO_PLAYER = ("dropped", "no winner or no loser")
NOBODY = ("dropped", "a bye, a tie or an unknown player in place of a name")
DOUBLES = ("dropped", "doubles, among singles")
NO_RESULT = ("dropped", "tied, abandoned or not played")
SELF_MATCH = ("dropped", "winner and loser are the same player")
REPEATED = ("dropped", "repeats another match")
WALKOVER_COUNTS = ("blanked", "walkover with statistics")
COPIED = ("blanked", "statistics copied from another match")
IMPOSSIBLE = ("blanked", "impossible or incomplete serve counts")
MISFIT = ("blanked", "serve counts that cannot give the score")
WALKOVER = ("kept", "walkover, which fills its place in a draw but is no win")
CUT_OFF = ("kept", "row cut off; its whole cells are used")
ODD_CELL = ("kept", "an unreadable rank, age or best_of is left blank")
MISDATED = ("kept", "misdated, so moved to the day of its round")
FAULTS = (
    *(UNREADABLE, NO_PLAYER, NOBODY, DOUBLES, NO_RESULT, SELF_MATCH, REPEATED),
    *(WALKOVER_COUNTS, COPIED, IMPOSSIBLE, MISFIT, WALKOVER, CUT_OFF, ODD_CELL, MISDATED),
)
_log = logging.getLogger(__name__)


class Tally(tuple[tuple[str, str, str, int], ...]):
    """Cleaning counts. Pandas deep-copies `attrs` at every step, which a tuple need not pay for."""

    def __deepcopy__(self, _: object) -> "Tally":
        return self


class Counts:
    def __init__(self, files: Sequence[str]) -> None:
        self._files = files
        self._rows = {fault: np.zeros(len(files), np.int64) for fault in FAULTS}

    def add(self, fault: Fault, files: Integers) -> None:
        """`files` has the file of each row with this fault."""
        self._rows[fault] += np.bincount(files, minlength=len(self._files))

    def report(self) -> Tally:
        """Log the totals, and return the counts by file."""
        for fault, by_file in self._rows.items():
            if rows := int(by_file.sum()):
                action, reason = fault
                usual = action == "blanked" or fault == WALKOVER
                what = (
                    "the statistics of " * (action == "blanked")
                    + f"{rows:,} row"
                    + "s" * (rows > 1)
                )
                level = logging.INFO if usual else logging.WARNING
                _log.log(level, "%s %s: %s", action.title(), what, reason)
        return Tally(
            (name, *fault, int(rows[file]))
            for file, name in enumerate(self._files)
            for fault, rows in self._rows.items()
        )


def cleaning_table(matches: pd.DataFrame) -> pd.DataFrame:
    """What `read_matches` dropped or blanked, file by file, and why."""
    return pd.DataFrame(
        list(matches.attrs["cleaning"]), columns=["file", "action", "reason", "rows"]
    )
