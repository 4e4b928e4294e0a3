"""Means and slopes with 95% intervals, for rows that come in clusters such as seasons."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from tennis_markov.core.arrays import Floats
from tennis_markov.core.intervals import Z_95, margin_95


class Estimate(NamedTuple):
    n: int
    estimate: float
    low: float
    high: float


def mean_of(values: ArrayLike, clusters: ArrayLike | None = None) -> Estimate:
    """Without clusters, each value is one."""
    x = np.asarray(values, float)
    return _estimate(x.mean(), (x - x.mean()) / len(x), clusters)


def slope_of(y: ArrayLike, x: ArrayLike, controls: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The least-squares slope of y on x, with the controls held fixed."""
    y = np.asarray(y, float)
    design = np.c_[x, controls, np.ones(len(y))].astype(float)
    solver = np.linalg.pinv(design)
    slopes = solver @ y
    return _estimate(slopes[0], solver[0] * (y - design @ slopes), clusters)


def correlation_of(x: ArrayLike, y: ArrayLike, clusters: ArrayLike) -> Estimate:
    a, b = ((np.asarray(z) - np.mean(z)) / np.std(z) for z in (np.asarray(x), np.asarray(y)))
    r = np.mean(a * b)
    return _estimate(r, (a * b - r * (a**2 + b**2) / 2) / len(a), clusters)


def table_of(rows: Iterable[tuple[object, ...]], *names: str) -> pd.DataFrame:
    """Each row has these names' values, and then an `Estimate`'s."""
    return pd.DataFrame(rows, columns=[*names, *Estimate._fields])


def _estimate(value: float, influence: Floats, clusters: ArrayLike | None) -> Estimate:
    """Student's t, since some tests have only a dozen clusters."""
    numbers = np.arange(len(influence))
    if clusters is not None:
        numbers = pd.factorize(np.asarray(clusters))[0]
    margin = margin_95(influence, numbers) * stdtrit(numbers.max(), 0.975) / Z_95
    return Estimate(len(influence), float(value), value - margin, value + margin)
