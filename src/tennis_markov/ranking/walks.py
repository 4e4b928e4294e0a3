"""Rankings by where a random walk over the results spends its time."""

import numpy as np
from scipy import sparse

from tennis_markov.core.arrays import Floats
from tennis_markov.errors import InputError
from tennis_markov.ranking.results import Results
from tennis_markov.ranking.solvers import fixed_point, solve, unit


def pagerank(results: Results, *, damping: float = 0.85) -> Floats:
    """Equation 5.16, where each loss is a link to the winner. The unbeaten link to everyone."""
    if not 0 < damping < 1:
        raise InputError(f"damping must lie between 0 and 1, not {damping!r}")
    links = results.matrix(damping / results.losses[results.loser], 0.0)

    def step(ratings: Floats) -> Floats:
        passed = links @ ratings
        return passed + 1 - passed.mean()

    return fixed_point(step, results.size, damping=0) / results.size


def walker_rates(results: Results, p: float) -> sparse.csr_array:
    """The matrix D of equation 5.29."""
    inflow = results.matrix(p, 1 - p)
    return (inflow - sparse.diags_array(inflow.sum(axis=0))).tocsr()


def random_walker(results: Results, *, p: float = 0.75) -> Floats:
    """The steady votes (5.31) of walkers who side with a match's winner with probability `p`."""
    if not 0.5 < p < 1:
        raise InputError(f"p must lie between 0.5 and 1, not {p!r}")
    rates = walker_rates(results, p)
    # Votes are conserved, so adding each group's mean fixes its scale and changes nothing else.
    votes = solve(
        lambda votes: results.group_mean(votes) - rates @ votes,
        -rates.diagonal(),
        np.ones(results.size),
        tolerance=1e-9,
        symmetric=False,
    )
    return unit(votes)
