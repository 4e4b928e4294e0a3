"""Pearson's chi-square test of a Gaussian fit (§4.2.1)."""

from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, chdtri, ndtri

from tennis_markov.core.arrays import Floats


class ChiSquare(NamedTuple):
    statistic: float
    degrees: int
    p_value: float
    # The statistic above which the fit is rejected at the 10% level.
    limit: float


def chi_square(values: Floats, classes: int) -> ChiSquare:
    """Classes are equally likely under the fit, whose two parameters cost two degrees."""
    edges = values.mean() + values.std(ddof=1) * ndtri(np.arange(1, classes) / classes)
    up_to_each_edge = np.searchsorted(np.sort(values), edges, side="right")
    observed = np.diff(up_to_each_edge, prepend=0, append=len(values))
    expected = len(values) / classes
    statistic, degrees = float(((observed - expected) ** 2).sum() / expected), classes - 3
    return ChiSquare(statistic, degrees, chdtrc(degrees, statistic), chdtri(degrees, 0.1))
