"""The rules by which a printed value and a regenerated one are judged."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.review.totals import CLOSE, DIFFERS, EXACT, SAMPLING

STANDARD_ERRORS = 3
# One tolerance for each kind of measured quantity: absolute, and relative to the printed value.
TOLERANCES = {
    "digits": (0.0, 0.0),
    "share": (0.001, 0.0),
    "chance": (0.005, 0.0),
    "exponent": (0.05, 0.0),
    "count": (0.0, 0.02),
    "statistic": (0.0, 0.1),
    "rough": (0.0, 0.1),
}
# The standard error of a simulated value, from its exact value and the dissertation's sample size.
_ERRORS: dict[str, Callable[[float, int], float]] = {
    "proportion": lambda p, n: sqrt(p * (1 - p) / n),
    "titles": lambda count, n: sqrt(count * (1 - count / n)),
    "deviation": lambda sd, batches: sd / sqrt(2 * (batches - 1)),
}


def judge(printed: str, value: Any, rule: str, table: pd.DataFrame, row: Any) -> tuple[str, str]:
    """The verdict, and the tolerance that it used. `row` is the value's row of `table`."""
    kind, *arguments = rule.split()
    if kind == "text":
        return (EXACT if printed == value else DIFFERS), ""
    if printed[0] in "<>":
        holds = value < float(printed[1:]) if printed[0] == "<" else value > float(printed[1:])
        return (EXACT if holds else DIFFERS), ""
    target = float(Fraction(printed))
    gap = abs(value - target)
    if kind in TOLERANCES:
        absolute, relative = TOLERANCES[kind]
        rounding, tolerance = _half_a_digit(printed), absolute + relative * abs(target)
        verdict = EXACT if gap <= rounding else CLOSE if gap <= tolerance else DIFFERS
        return verdict, f"{max(tolerance, rounding):.3g}"
    n = int(arguments[0])
    if kind == "rank":
        best, worst = _possible_ranks(table, row, n, *arguments[1:])
        return (SAMPLING if best <= target <= worst else DIFFERS), f"{best} to {worst}"
    error = table.at[row, arguments[1]] / sqrt(n) if kind == "estimate" else _ERRORS[kind](value, n)
    tolerance = STANDARD_ERRORS * error
    return (SAMPLING if gap <= tolerance else DIFFERS), f"{tolerance:.3g}"


def _half_a_digit(printed: str) -> float:
    if "/" in printed:
        return 1e-9
    return 0.5 * 10.0 ** int(Decimal(printed).as_tuple().exponent) * (1 + 1e-9)


def _possible_ranks(table: pd.DataFrame, row: Any, n: int, value: str, sd: str) -> tuple[int, int]:
    """Noise can swap any two players who are within three standard errors of each other."""
    leads = (table[value] - table.at[row, value]) / np.hypot(table[sd], table.at[row, sd]) * sqrt(n)
    return 1 + int((leads > STANDARD_ERRORS).sum()), int((leads >= -STANDARD_ERRORS).sum())
