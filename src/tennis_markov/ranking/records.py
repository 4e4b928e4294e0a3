"""Rankings from won-lost records: the plain share, and Colley's adjustment for opponents."""

from scipy import sparse

from tennis_markov.core.arrays import Floats
from tennis_markov.ranking.results import Results
from tennis_markov.ranking.solvers import solve


def win_percentage(results: Results, *, prior: float = 0.0) -> Floats:
    """The share of matches won. `prior` adds drawn matches; two give Laplace's rule (5.21)."""
    return (results.wins + prior / 2) / (results.played + prior)


def colley_system(results: Results) -> tuple[sparse.csr_array, Floats]:
    """C and b of equation 5.25."""
    matrix = sparse.diags_array(2.0 + results.played) - results.matrix(1.0, 1.0)
    return matrix.tocsr(), 1 + (results.wins - results.losses) / 2


def colley(results: Results) -> Floats:
    matrix, target = colley_system(results)
    return solve(matrix.dot, matrix.diagonal(), target)
