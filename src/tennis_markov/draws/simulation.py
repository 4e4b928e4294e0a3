"""Simulate whole tournaments (§4.2.7).

Form is drawn afresh for every match, so a match is one coin toss at the head-to-head odds.
"""

from typing import Any

import numpy as np
from numba import njit, uint32, uint64
from numpy.typing import ArrayLike

from tennis_markov import limits
from tennis_markov.arrays import Integers
from tennis_markov.batches import add_batches
from tennis_markov.draws.seating import Places, seat

_MATCHES_PER_BATCH = 1 << 20
# Random words are drawn in pieces that stay in the processor's cache.
_MATCHES_PER_PIECE = 1 << 15
_CERTAIN = 2**31


def simulate_draws(
    wins: ArrayLike,
    places: Places | None = None,
    n: int = 1000,
    seed: int | None = None,
    *,
    random: bool = False,
    threads: int | None = None,
) -> Integers:
    """In how many of `n` tournaments player i won exactly r rounds, at [i, r].

    `wins` and `places` are as in `draw_odds`. With `random`, the players are shuffled before each
    tournament; byes keep their places.
    """
    n = limits.check_count("n", n, limits.SIMULATED_DRAWS)
    matrix, order = seat(wins, places)
    size, players = len(order), len(matrix)
    thresholds = np.rint(matrix * _CERTAIN).astype(np.uint32).ravel()
    shuffled = np.flatnonzero((order < players - 1) & random).astype(np.uint32)
    words_each, piece = size + len(shuffled), _MATCHES_PER_PIECE // size

    def count(generator: np.random.Generator, tournaments: int) -> Integers:
        won = np.zeros((size.bit_length() - 1, players), np.uint32)
        draw, alive = order.copy(), order.copy()
        for start in range(0, tournaments, piece):
            now = min(piece, tournaments - start)
            words = generator.bit_generator.random_raw((now * words_each + 1) // 2).view(np.uint32)
            _play(
                thresholds, draw, shuffled, words[: now * words_each].reshape(now, -1), alive, won
            )
        return won.astype(np.int64)

    at_least = add_batches(count, n, _MATCHES_PER_BATCH // size, seed, threads)[:, :-1].T
    return -np.diff(at_least, axis=1, prepend=n, append=0)


@njit(cache=True, nogil=True)
def _play(thresholds: Any, draw: Any, shuffled: Any, words: Any, alive: Any, won: Any) -> None:
    players, one = uint64(won.shape[1]), uint64(1)
    for tournament in range(words.shape[0]):
        bits = words[tournament]
        # Fisher-Yates. The last tournament's order is as good a start as any.
        for i in range(uint64(shuffled.size)):
            here, there = shuffled[i], shuffled[uint64(bits[i]) * (i + one) >> uint64(32)]
            draw[here], draw[there] = draw[there], draw[here]
        used, matches, entrants = uint64(shuffled.size), uint64(draw.size), draw
        for played in range(won.shape[0]):
            matches >>= one
            winners = won[played]
            for match in range(matches):
                a, b = uint64(entrants[match + match]), uint64(entrants[match + match + one])
                b_wins = bits[used + match] >> uint32(1) >= thresholds[a * players + b]
                # A look-up, because a branch on a coin toss is mispredicted half of the time.
                winner = entrants[match + match + uint64(b_wins)]
                alive[match] = winner
                winners[winner] += uint32(1)
            used, entrants = used + matches, alive
