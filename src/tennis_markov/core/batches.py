"""Split a simulation into batches, so that memory is fixed and threads cannot change the result."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from tennis_markov.core import limits
from tennis_markov.core.arrays import Integers

# Batches queued at once: enough to keep threads busy, few enough that Ctrl-C is prompt.
_QUEUED_PER_THREAD = 32


def add_batches(
    count: Callable[[np.random.Generator, int], Integers],
    n: int,
    batch: int,
    seed: int | None,
    threads: int | None,
) -> Integers:
    """Sum `count(generator, size)` over batches, each seeded from `seed` and its own number."""
    limits.check_seed(seed)
    entropy = np.random.SeedSequence(seed).entropy
    threads = numba.config.NUMBA_DEFAULT_NUM_THREADS if threads is None else threads
    threads = limits.check_count("threads", threads, limits.THREADS)

    def run(start: int) -> Integers:
        sequence = np.random.SeedSequence(entropy, spawn_key=(start // batch,))
        return count(np.random.Generator(np.random.SFC64(sequence)), min(batch, n - start))

    starts = range(0, n, batch)
    if threads == 1 or len(starts) == 1:
        return np.asarray(sum(map(run, starts)))
    queued = threads * _QUEUED_PER_THREAD
    with ThreadPoolExecutor(threads) as pool:
        waves = (starts[first : first + queued] for first in range(0, len(starts), queued))
        return np.asarray(sum(sum(pool.map(run, wave)) for wave in waves))
