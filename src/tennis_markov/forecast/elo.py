"""Elo's rating scale (equation 5.1), and its update for matches that are played at once."""

from math import log

import numpy as np
from numba.extending import register_jitable

from tennis_markov.cache.kernels import cached_kernel
from tennis_markov.core.arrays import Floats, Integers

START = 1500.0
# How fast the expected score rises with a lead, at its steepest.
_STEEPEST = log(10) / 1600


@register_jitable
def expected_score[Rating: (float, Floats)](own: Rating, other: Rating) -> Rating:
    return 1 / (1 + 10 ** ((other - own) / 400))


def run_elo(
    players: Integers, starts: Integers, k: float, fade: float = 0.0
) -> tuple[Floats, Floats]:
    """The winner's and the loser's ratings before each match, and everyone's at the end.

    K is `k` / (his matches + 5)^`fade`. All of a batch is rated from the ratings before it.
    """
    ratings, before = np.full(players.max(initial=0) + 1, START), np.empty(players.shape)
    rows = np.array(players, np.int64, order="C")
    _update(
        rows, starts.astype(np.int64), float(k), fade, ratings, np.zeros((2, len(ratings))), before
    )
    return before, ratings


@cached_kernel()
def _update(
    players: Integers,
    starts: Integers,
    k: float,
    fade: float,
    ratings: Floats,
    counts: Floats,
    before: Floats,
) -> None:
    earlier, in_batch = counts[0], counts[1]
    for batch in range(len(starts) - 1):
        rows = range(starts[batch], starts[batch + 1])
        for row in rows:
            for side in range(2):
                before[row, side] = ratings[players[row, side]]
                in_batch[players[row, side]] += 1
        for row in rows:
            a, b = players[row, 0], players[row, 1]
            k_a, k_b = k / (earlier[a] + 5) ** fade, k / (earlier[b] + 5) ** fade
            # Dozens of matches at once must not carry a rating past where they point.
            overshoot = max(_STEEPEST * (k_a * in_batch[a] + k_b * in_batch[b]), 1.0)
            surprise = (1 - expected_score(before[row, 0], before[row, 1])) / overshoot
            ratings[a] += k_a * surprise
            ratings[b] -= k_b * surprise
        for row in rows:
            for side in range(2):
                earlier[players[row, side]] += 1
                in_batch[players[row, side]] = 0
