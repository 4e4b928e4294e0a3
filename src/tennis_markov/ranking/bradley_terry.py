"""Keener's fourth method: maximum likelihood for P(i beats j) = r_i / (r_i + r_j)."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.special import expit, log_expit

from tennis_markov.arrays import Floats
from tennis_markov.errors import ConvergenceError
from tennis_markov.ranking.keener import preference_matrix
from tennis_markov.ranking.results import Results
from tennis_markov.ranking.solvers import solve

_MOST_STEPS = 100
_TOLERANCE = 1e-8


def bradley_terry(
    credit: Callable[[Results], Floats], results: Results, *, prior: float = 0.25
) -> Floats:
    """log r, by Newton's method, with the penalty `prior` · Σ(log r)² (choix's alpha)."""
    earned = preference_matrix(results, credit)
    if (
        prior == 0
        and connected_components(earned > 0, connection="strong")[0] > results.group.max() + 1
    ):
        raise ConvergenceError("without a prior, unbeaten or winless players have no finite rating")
    # The matrix holds an entry, even a zero, for both players of every pair that met.
    player = np.repeat(np.arange(results.size), np.diff(earned.indptr))
    opponent, own = earned.indices.astype(np.intp), earned.data
    meetings = results.matrix(1.0, 1.0)
    met, total = meetings.data.copy(), earned.sum(axis=1)

    def loss(strength: Floats) -> float:
        return prior * strength @ strength - own @ log_expit(strength[player] - strength[opponent])

    def curvature(diagonal: Floats, direction: Floats) -> Floats:
        return diagonal * direction - meetings @ direction

    strength = np.zeros(results.size)
    for _ in range(_MOST_STEPS):
        chance = expit(strength[player] - strength[opponent])
        gradient = total - np.bincount(player, met * chance) - 2 * prior * strength
        if np.abs(gradient).max() < _TOLERANCE:
            return strength - results.group_mean(strength)
        meetings.data = met * chance * (1 - chance)
        diagonal = meetings.sum(axis=1) + 2 * prior
        step = solve(partial(curvature, diagonal), diagonal, gradient, 1e-2)
        # Only a long step can overshoot.
        while np.abs(step).max() > 1 and loss(strength + step) > loss(strength):
            step /= 2
        strength += step
    raise ConvergenceError("Bradley-Terry did not converge. A larger prior usually helps.")
