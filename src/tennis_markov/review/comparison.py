"""The one rule by which a printed value and a regenerated one are judged.

A value may be off by half its last printed digit, or by a multiple of its standard error. For a
simulated value that multiple is three, since another run would differ by chance. For a measured one
it is a fifth, the usual size of a small difference, since the same matches should give the same
number. A value that follows from stated inputs has no standard error.
"""

from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from math import log, sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.review.printed import half_a_digit
from tennis_markov.review.totals import CLOSE, DIFFERS, EXACT, SAMPLING

SIMULATED, MEASURED = 3, 0.2
Tables = Mapping[str, pd.DataFrame]
Entry = Mapping[str, str]


class Cell(NamedTuple):
    table: pd.DataFrame
    row: Hashable
    column: str

    @property
    def value(self) -> float | str:
        return self.beside(self.column)

    def beside(self, column: str) -> float:
        return self.table.at[self.row, column]


# Standard errors, from the value, its cell, and the rest of the rule: a sample size or a column.
_SIMULATED: dict[str, Callable[..., float]] = {
    "proportion": lambda p, _, n: sqrt(p * (1 - p) / int(n)),
    "titles": lambda count, _, n: sqrt(count * (1 - count / int(n))),
    "deviation": lambda sd, _, batches: sd / sqrt(2 * (int(batches) - 1)),
    "estimate": lambda _, cell, n, column: cell.beside(column) / sqrt(int(n)),
    # The slope through the logarithms of three deviations, at sizes ten times apart.
    "exponent": lambda _, __, repeats: 1 / (2 * log(10) * sqrt(int(repeats))),
}
_MEASURED: dict[str, Callable[..., float]] = {
    "digits": lambda _, __: 0.0,
    "mean": lambda _, cell, sd: cell.beside(sd) / sqrt(cell.beside("n")),
    "sd": lambda sd, cell: sd / sqrt(2 * (cell.beside("n") - 1)),
    "count": lambda count, _: sqrt(count),
    "chi-square": lambda _, cell: sqrt(2 * cell.beside("degrees")),
    "error": lambda _, cell, column: cell.beside(column),
}


def locate(entry: Entry, tables: Tables) -> Cell:
    """The regenerated value that a printed row names."""
    try:
        table = tables[entry["table"]]
        conditions = (condition.split("=") for condition in entry["row"].split(";"))
        chosen = np.all(
            [table[column].astype("str") == wanted for column, wanted in conditions], axis=0
        )
        return Cell(table, table[entry["column"]].index[chosen][0], entry["column"])
    except (KeyError, IndexError) as error:
        missing = (
            f"row {entry['row']}" if isinstance(error, IndexError) else f"table or column {error}"
        )
        raise InputError(
            f"data/published/{entry['chapter']}.csv: {entry['item']}, {entry['quantity']}: "
            f"the results have no {missing}"
        ) from None


def standard_error(rule: str, cell: Cell) -> float:
    kind, *arguments = rule.split()
    return (_SIMULATED | _MEASURED)[kind](cell.value, cell, *arguments)


def judge(printed: str, rule: str, cell: Cell) -> tuple[str, str]:
    """The verdict, and the tolerance that it used."""
    kind, *arguments = rule.split()
    if kind == "text":
        return (EXACT if printed == cell.value else DIFFERS), ""
    value = float(cell.value)
    if printed[0] in "<>":
        holds = value < float(printed[1:]) if printed[0] == "<" else value > float(printed[1:])
        return (EXACT if holds else DIFFERS), ""
    target = float(Fraction(printed))
    if kind == "rank":
        best, worst = _possible_ranks(cell, int(arguments[0]), *arguments[1:])
        return (SAMPLING if best <= target <= worst else DIFFERS), f"{best} to {worst}"
    gap, rounding = abs(value - target), half_a_digit(printed)
    tolerance = max(
        rounding, (SIMULATED if kind in _SIMULATED else MEASURED) * standard_error(rule, cell)
    )
    agreement = SAMPLING if kind in _SIMULATED else EXACT if gap <= rounding else CLOSE
    return (agreement if gap <= tolerance else DIFFERS), f"{tolerance:.3g}"


def _possible_ranks(cell: Cell, n: int, value: str, sd: str) -> tuple[int, int]:
    """Noise can swap any two players who are within three standard errors of each other."""
    leads = (
        (cell.table[value] - cell.beside(value))
        / np.hypot(cell.table[sd], cell.beside(sd))
        * sqrt(n)
    )
    return 1 + int((leads > SIMULATED).sum()), int((leads >= -SIMULATED).sum())


def rows_of(tables: Tables, name: str, /, **wanted: object) -> pd.DataFrame:
    """The rows of a table that have these values."""
    table = tables[name]
    return table[table[list(wanted)].eq(pd.Series(wanted, dtype=object)).all(axis=1)]
