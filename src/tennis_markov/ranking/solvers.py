"""Iterative solvers that raise an error rather than return an unfinished answer."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import linalg

from tennis_markov.core.arrays import Floats
from tennis_markov.errors import ConvergenceError

_MOST_STEPS = 20_000
_ADVICE = "A larger prior usually helps."
Map = Callable[[Floats], Floats]


def fixed_point(step: Map, size: int, damping: float = 0.3, tolerance: float = 1e-11) -> Floats:
    """Iterate from all ones. Keeping a share of the last value stops two-cycles."""
    ratings = np.ones(size)
    for _ in range(_MOST_STEPS):
        with np.errstate(invalid="ignore", divide="ignore"):
            change = step(ratings) - ratings
        largest = np.abs(change).max()
        if not np.isfinite(largest):
            break
        ratings += (1 - damping) * change
        if largest <= tolerance * ratings.max():
            return ratings
    raise ConvergenceError(f"the ratings did not settle. {_ADVICE}")


def solve(
    apply: Map,
    diagonal: Floats,
    target: Floats,
    tolerance: float = 1e-12,
    start: Floats | None = None,
    symmetric: bool = True,
) -> Floats:
    """Solve `apply(x) = target` by a Krylov method, preconditioned with the diagonal."""
    shape = (len(target), len(target))
    solution, failed = (linalg.cg if symmetric else linalg.lgmres)(
        linalg.LinearOperator(shape, apply, dtype=float),
        target,
        x0=start,
        rtol=tolerance,
        maxiter=_MOST_STEPS,
        M=linalg.LinearOperator(shape, lambda x: x / diagonal, dtype=float),
    )
    if failed:
        raise ConvergenceError(f"the ratings' equations could not be solved. {_ADVICE}")
    return solution


def unit(ratings: Floats) -> Floats:
    return ratings / np.linalg.norm(ratings)
