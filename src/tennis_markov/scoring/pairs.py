"""Apply a function of the two serve chances to floats, or to arrays of any size."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from tennis_markov.core.arrays import Chance, Floats
from tennis_markov.errors import InputError
lazy from tennis_markov.scoring.tracing import replay

# Smaller arrays are finished before Numba would have loaded.
COMPILE_FROM = 20_000


def for_each_pair(
    function: Callable[..., Sequence[Chance]], p_a: Chance, p_b: Chance, *arguments: Hashable
) -> Floats:
    """The function's results on a last axis. It may only add, multiply, divide and take 1 − x."""
    if type(p_a) is float and type(p_b) is float:
        return np.array(function(p_a, p_b, *arguments))
    a, b = broadcast(p_a, p_b)
    if a.size < COMPILE_FROM:
        return np.stack(np.broadcast_arrays(a, *function(a, b, *arguments))[1:], axis=-1)
    return replay(function, a.ravel(), b.ravel(), *arguments).reshape(*a.shape, -1)


def broadcast(p_a: Chance, p_b: Chance) -> tuple[Floats, Floats]:
    try:
        shape = np.broadcast_shapes(np.shape(p_a), np.shape(p_b))
    except ValueError:
        shapes = f"{np.shape(p_a)} and {np.shape(p_b)}"
        raise InputError(f"p_a and p_b have shapes {shapes}, which do not broadcast") from None
    a, b = (np.ascontiguousarray(np.broadcast_to(p, shape)) for p in (p_a, p_b))
    # One array type, so that a kernel is compiled once.
    a.flags.writeable = b.flags.writeable = False
    return a, b
