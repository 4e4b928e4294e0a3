"""The Gaussian truncated to [0, 1] (equations 4.3 and 4.4)."""

from functools import cache
from math import erf, pi, sqrt

import numpy as np

from tennis_markov.core.arrays import Floats

_NODES = 64
_REACH_IN_DEVIATIONS = 6


def density(x: Floats, mean: float, sd: float) -> Floats:
    inside = (erf((1 - mean) / (sd * sqrt(2))) + erf(mean / (sd * sqrt(2)))) / 2
    return np.exp(-0.5 * ((x - mean) / sd) ** 2) / (sd * sqrt(2 * pi) * inside)


def sample(generator: np.random.Generator, mean: float, sd: float, size: int) -> Floats:
    values = generator.standard_normal(size)
    values *= sd
    values += mean
    outside = np.flatnonzero((values < 0) | (values > 1))
    if outside.size:
        values[outside] = sample(generator, mean, sd, outside.size)
    return values


def quadrature(mean: Floats, sd: Floats) -> tuple[Floats, Floats]:
    """Gauss-Legendre nodes and weights, a row for each distribution. A zero `sd` is allowed."""
    mean, sd = mean[:, None], np.maximum(sd[:, None], 1e-12)
    low = np.maximum(-mean / sd, -_REACH_IN_DEVIATIONS)
    high = np.minimum((1 - mean) / sd, _REACH_IN_DEVIATIONS)
    nodes, weights = _legendre()
    z = low + (high - low) * (nodes + 1) / 2
    weights = weights * np.exp(-0.5 * z * z)
    return mean + sd * z, weights / weights.sum(axis=1, keepdims=True)


@cache
def _legendre() -> tuple[Floats, Floats]:
    return np.polynomial.legendre.leggauss(_NODES)
