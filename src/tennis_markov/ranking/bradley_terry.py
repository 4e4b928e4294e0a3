"""Keener's fourth method: maximum likelihood for P(i beats j) = r_i / (r_i + r_j)."""

from collections.abc import Callable

import numpy as np
from scipy.sparse.csgraph import connected_components

from tennis_markov.core.arrays import Floats
from tennis_markov.errors import ConvergenceError
from tennis_markov.ranking.keener import preference_matrix
from tennis_markov.ranking.results import Results
lazy from tennis_markov.ranking.newton_kernel import maximise


def bradley_terry(
    credit: Callable[[Results], Floats], results: Results, *, prior: float = 0.25
) -> Floats:
    """log r, with the penalty `prior` · Σ(log r)², which is choix's alpha."""
    if prior == 0:
        cycles, _ = connected_components(
            preference_matrix(results, credit) > 0, connection="strong"
        )
        if cycles > results.group.max() + 1:
            raise ConvergenceError(
                "without a prior, unbeaten or winless players have no finite rating"
            )
    strength = np.zeros(results.size)
    winner, loser = results.winner.astype(np.uint32), results.loser.astype(np.uint32)
    if not maximise(winner, loser, credit(results), float(prior), strength):
        raise ConvergenceError("Bradley-Terry did not converge. A larger prior usually helps.")
    # A penalty centres each group by itself.
    return strength if prior else strength - results.group_mean(strength)
