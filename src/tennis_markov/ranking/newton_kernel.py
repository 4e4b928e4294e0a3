"""Bradley-Terry's compiled solver. Callees stay in this file, for Numba's cache."""

from math import exp, isnan, log1p
from typing import Any

import numpy as np
from numba import njit

from tennis_markov.cache.kernels import cached_kernel

_MOST_STEPS, _MOST_INNER_STEPS = 100, 2000
_TOLERANCE = 1e-8
# Each Newton step is solved until its squared residual has shrunk by this much.
_INNER_TOLERANCE = 1e-4


@cached_kernel(error_model="numpy")
def maximise(winner: Any, loser: Any, credit: Any, prior: float, strength: Any) -> bool:
    """Newton's method, in place, on the list of matches. Returns whether it converged."""
    size = strength.size
    gradient, diagonal, step = np.empty(size), np.empty(size), np.empty(size)
    weight, rating = np.empty(winner.size), np.empty(size)
    for _ in range(_MOST_STEPS):
        for i in range(size):
            gradient[i], diagonal[i] = -2 * prior * strength[i], 2 * prior
            rating[i] = exp(strength[i])
        for match in range(winner.size):
            a, b = winner[match], loser[match]
            chance = rating[a] / (rating[a] + rating[b])
            weight[match] = chance * (1 - chance)
            gradient[a] += credit[match] - chance
            gradient[b] -= credit[match] - chance
            diagonal[a] += weight[match]
            diagonal[b] += weight[match]
        if _largest(gradient) < _TOLERANCE:
            return True
        _conjugate_gradients(winner, loser, weight, prior, diagonal, gradient, step)
        # A short step cannot overshoot.
        scale = 1.0
        if _largest(step) > 2:
            before = _loss(winner, loser, credit, prior, strength, step, 0.0)
            while _loss(winner, loser, credit, prior, strength, step, scale) > before:
                scale /= 2
        for i in range(size):
            strength[i] += scale * step[i]
    return False


@njit(error_model="numpy")
def _conjugate_gradients(
    winner: Any, loser: Any, weight: Any, prior: float, diagonal: Any, residual: Any, step: Any
) -> None:
    direction, image = np.zeros(step.size), np.empty(step.size)
    first = previous = 1.0
    for iteration in range(_MOST_INNER_STEPS):
        error = 0.0
        for i in range(step.size):
            error += residual[i] ** 2 / diagonal[i]
        if iteration == 0:
            first, step[:] = error, 0.0
        if error <= _INNER_TOLERANCE * first:
            return
        for i in range(step.size):
            direction[i] = residual[i] / diagonal[i] + error / previous * direction[i]
            image[i] = 2 * prior * direction[i]
        for match in range(winner.size):
            a, b = winner[match], loser[match]
            pull = weight[match] * (direction[a] - direction[b])
            image[a] += pull
            image[b] -= pull
        curvature = 0.0
        for i in range(step.size):
            curvature += direction[i] * image[i]
        for i in range(step.size):
            step[i] += error / curvature * direction[i]
            residual[i] -= error / curvature * image[i]
        previous = error


@njit(error_model="numpy")
def _loss(
    winner: Any, loser: Any, credit: Any, prior: float, strength: Any, step: Any, scale: float
) -> float:
    total = 0.0
    for i in range(strength.size):
        total += prior * (strength[i] + scale * step[i]) ** 2
    for match in range(winner.size):
        a, b = winner[match], loser[match]
        lead = strength[a] - strength[b] + scale * (step[a] - step[b])
        total += log1p(exp(-abs(lead))) + max(lead, 0.0) - credit[match] * lead
    return total


@njit
def _largest(values: Any) -> float:
    largest = 0.0
    for value in values:
        largest = np.inf if isnan(value) else max(largest, abs(value))
    return largest
