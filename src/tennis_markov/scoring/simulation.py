"""Point-by-point simulation (§3.2)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

import numpy as np

from tennis_markov.core import limits
from tennis_markov.core.arrays import Chance, Integers
from tennis_markov.core.batches import add_batches
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.scoring import point_kernel
from tennis_markov.scoring.chain import Chain
from tennis_markov.scoring.checks import check_format, single_probability
from tennis_markov.scoring.effects import Effect
from tennis_markov.scoring.formats import BEST_OF_THREE, Format
from tennis_markov.scoring.table import StateTable, state_table

_BATCH = 16_384
# Both servers' chances for a batch: two floats, or two arrays with an entry per match.
Servers = Callable[[np.random.Generator, int], tuple[Chance, Chance]]


@dataclass(frozen=True)
class Simulation:
    """The result of many contests.

    Attributes:
        set_scores: How often each final score in sets came up, with A's side first.
        n: The number of contests.
        wins: The number that A won.
        probability: His share of them.
        standard_error: The error of that share.
    """

    set_scores: dict[tuple[int, int], int]

    @property
    def n(self) -> int:
        return sum(self.set_scores.values())

    @property
    def wins(self) -> int:
        return sum(count for (a, b), count in self.set_scores.items() if a > b)

    @property
    def probability(self) -> float:
        return self.wins / self.n

    @property
    def standard_error(self) -> float:
        return sqrt(self.probability * (1 - self.probability) / self.n)


@explains_wrong_types
def simulate_matches(
    p_a: float,
    p_b: float,
    format: Format = BEST_OF_THREE,
    n: int = 100_000,
    seed: int | None = None,
    *,
    effect: Effect | None = None,
    threads: int | None = None,
) -> Simulation:
    """Play matches point by point.

    Args:
        p_a: A's chance of a point on his serve.
        p_b: B's chance of a point on his serve.
        format: How a match is scored.
        n: The number of matches.
        seed: Gives the same result on any number of threads.
        effect: A departure from independent points.
        threads: By default, every core.

    Returns:
        A `Simulation`.

    Raises:
        InputError: A chance is outside [0, 1], or `n` is past its limit.

    Source:
        §3.2.

    Example:
        >>> run = tm.simulate_matches(0.65, 0.62, n=1_000_000, seed=1)
        >>> round(run.probability, 2), round(run.standard_error, 4)
        (0.65, 0.0005)
    """
    servers = single_probability("p_a", p_a), single_probability("p_b", p_b)
    return simulate(lambda *_: servers, format, n, seed, effect=effect, threads=threads)


@explains_wrong_types
def simulate_games(
    p: float,
    n: int = 100_000,
    seed: int | None = None,
    *,
    no_ad: bool = False,
    effect: Effect | None = None,
    threads: int | None = None,
) -> Simulation:
    """Play A's service games point by point.

    Args:
        p: His chance of a point.
        n: The number of games.
        seed: Gives the same result on any number of threads.
        no_ad: Whether one point decides at deuce.
        effect: A departure from independent points.
        threads: By default, every core.

    Returns:
        A `Simulation`.

    Raises:
        InputError: A chance is outside [0, 1], or `n` is past its limit.

    Source:
        §3.2.

    Example:
        >>> round(tm.simulate_games(0.7, n=1_000_000, seed=1).probability, 2)
        0.9
    """
    p = single_probability("p", p)
    format = Format(1, no_ad=no_ad)
    return simulate(
        lambda *_: (p, p), format, n, seed, effect=effect, threads=threads, one_game=True
    )


def simulate(
    servers: Servers,
    format: Format,
    n: int,
    seed: int | None,
    *,
    effect: Effect | None = None,
    threads: int | None = None,
    one_game: bool = False,
) -> Simulation:
    """Play `n` contests between servers whose chances may be drawn afresh for each."""
    check_format(format)
    n = limits.check_count("n", n, limits.SIMULATED_MATCHES)
    table, following = _stepped(format, effect, one_game)
    situations = int(table.chance.max()) // 2 + 1

    def count(generator: np.random.Generator, size: int) -> Integers:
        p_a, p_b = servers(generator, size)
        lowest, steps = _thresholds(p_a, p_b, effect, situations)
        stride = 2 * situations if np.ndim(p_a) else 0
        key = np.uint64(generator.bit_generator.random_raw())
        stopped = np.empty(size, np.intp)
        point_kernel.play(following, table.chance, table.start, lowest, steps, stride, key, stopped)
        counts = np.bincount(stopped, minlength=table.finals)
        # Play between near-perfect servers may never end, so the exact chain finishes it.
        for number in np.flatnonzero(counts[table.finals :]) + table.finals:
            rows = stopped == number
            a, b = (np.asarray(p)[rows] if stride else p for p in (p_a, p_b))
            chances = Chain(a, b, format, effect).set_scores(table.states[number])
            columns = [chances.get(final.sets, 0.0) for final in table.states[: table.finals]]
            odds = np.clip(np.stack(np.broadcast_arrays(*columns), axis=-1), 0, 1)
            drawn = generator.multinomial(1 if stride else counts[number], odds)
            counts[: table.finals] += np.atleast_2d(drawn).sum(axis=0)
        return counts[: table.finals]

    totals = add_batches(count, n, _BATCH, seed, threads).tolist()
    return Simulation({state.sets: k for state, k in zip(table.states, totals, strict=False)})


@lru_cache(maxsize=32)
def _stepped(format: Format, effect: Effect | None, one_game: bool) -> tuple[StateTable, Integers]:
    table = state_table(format, effect, one_game)
    return table, table.after_runs(point_kernel.POINTS_PER_STEP).ravel()


def _thresholds(
    p_a: Chance, p_b: Chance, effect: Effect | None, situations: int
) -> tuple[Integers, Integers | None]:
    def scaled(columns: list[Chance]) -> Integers:
        chances = np.stack(columns, axis=-1).ravel()
        return (chances * point_kernel.CERTAIN + 0.5).astype(np.int64).view(np.uint64)

    if effect is None:
        return scaled([p_a, p_b]), None
    intervals = [effect.interval(p, s) for s in range(situations) for p in (p_a, p_b)]
    if not effect.is_noise:
        return scaled([centre for centre, _ in intervals]), None
    # Noise takes the midpoints of equal steps across its interval, which keeps its mean.
    levels = point_kernel.NOISE_LEVELS
    return (
        scaled([centre - width + width / levels for centre, width in intervals]),
        scaled([2 * width / levels for _, width in intervals]),
    )
