"""Monte Carlo integration (§2.3) and Buffon's needle."""

from collections.abc import Callable, Sequence
from math import pi, sqrt

import numpy as np

from tennis_markov.core import limits
from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.core.batches import add_batches

_BATCH = 65_536


def volume(
    inside: Callable[..., Flags], bounds: Sequence[tuple[float, float]], n: int, seed: int
) -> tuple[float, float]:
    """The volume where `inside(x, y, ...)` holds within a box, and its standard error."""
    limits.check_count("n", n, limits.SIMULATED_MATCHES)
    low, high = np.array(bounds, float).T

    def hits(generator: np.random.Generator, size: int) -> Integers:
        return np.asarray(inside(*generator.uniform(low, high, (size, len(low))).T).sum())

    share, box = int(add_batches(hits, n, _BATCH, seed, threads=1)) / n, float(np.prod(high - low))
    return box * share, box * sqrt(share * (1 - share) / n)


def buffon(n: int, seed: int) -> tuple[float, float]:
    """The chance that a needle as long as the lines' spacing crosses one, and its error."""

    def crosses(distance: Floats, angle: Floats) -> Flags:
        return distance <= np.sin(angle) / 2

    area, error = volume(crosses, [(0, 0.5), (0, pi / 2)], n, seed)
    return area / (pi / 4), error / (pi / 4)
