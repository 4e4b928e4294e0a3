"""Simulate whole tournaments (§4.2.7).

Form is drawn afresh for every match, so a match is one coin toss at the head-to-head odds.
"""

from typing import Any

import numpy as np
from numba import njit, uint32, uint64
from numpy.typing import ArrayLike

from tennis_markov.cache.kernels import cached_kernel
from tennis_markov.core import limits
from tennis_markov.core.arrays import Integers
from tennis_markov.core.batches import add_batches
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.draws.seating import Places, Rounds, is_exact, seat

_MATCHES_PER_BATCH = 1 << 21
# A piece is small enough to stay in the processor's cache.
_MATCHES_PER_PIECE = 1 << 14
_LANES, _WORDS_AT_ONCE = 64, 8
_CERTAIN = 2**31


@explains_wrong_types
def simulate_draws(
    wins: ArrayLike,
    places: Places | None = None,
    n: int = 1000,
    seed: int | None = None,
    *,
    random: bool = False,
    rounds: Rounds = "exactly",
    threads: int | None = None,
) -> Integers:
    """Play a knockout draw many times.

    Args:
        wins: As in `draw_odds`.
        places: As in `draw_odds`.
        n: The number of tournaments.
        seed: Gives the same result on any number of threads.
        random: Whether to shuffle the players before each tournament. Byes keep their places.
        rounds: Whether column r counts winning "exactly" r rounds, or "at least" r.
        threads: By default, every core.

    Returns:
        A row of counts of tournaments for each player. The last column is the title.

    Raises:
        InputError: As in `draw_odds`, or `n` is past its limit.

    Source:
        §4.2.7.

    Example:
        >>> tm.simulate_draws([[0.5, 0.7], [0.3, 0.5]], n=1000, seed=1).sum(axis=1)
        array([1000, 1000])
    """
    n = limits.check_count("n", n, limits.SIMULATED_DRAWS)
    limits.check_flag("random", random)
    exact = is_exact(rounds)
    matrix, order = seat(wins, places)
    size, players = len(order), len(matrix)
    thresholds = np.rint(matrix * _CERTAIN).astype(np.uint32).ravel()
    shuffled = np.flatnonzero((order < players - 1) & random).astype(np.uint32)
    piece = max(1, min(n, _MATCHES_PER_PIECE // size))
    block = _LANES * _WORDS_AT_ONCE
    words = -(-piece * size // (2 * block)) * block

    def count(generator: np.random.Generator, tournaments: int) -> Integers:
        won = np.zeros((size.bit_length() - 1, players), np.uint32)
        state = generator.bit_generator.random_raw(4 * _LANES)
        entrants, random_words = np.tile(order, piece), np.empty(words, np.uint64)
        _play(thresholds, order, shuffled, tournaments, entrants, state, random_words, won)
        return won.astype(np.int64)

    at_least = add_batches(count, n, _MATCHES_PER_BATCH // size, seed, threads)[:, :-1].T
    at_least = np.c_[np.full(len(at_least), n), at_least]
    return -np.diff(at_least, axis=1, append=0) if exact else at_least


@cached_kernel()
def _play(
    thresholds: Any,
    order: Any,
    shuffled: Any,
    tournaments: int,
    entrants: Any,
    state: Any,
    words: Any,
    won: Any,
) -> None:
    """Play a piece's tournaments side by side, round by round: long plain loops run fastest."""
    bits, spare = words.view(np.uint32), (entrants.copy(), entrants.copy())
    piece = entrants.size // order.size
    for start in range(0, tournaments, piece):
        alive = entrants[: min(piece, tournaments - start) * order.size]
        if shuffled.size:
            _refill(state, words)
            _shuffle(order, shuffled, bits, alive)
        _refill(state, words)
        for played in range(won.shape[0]):
            winners = spare[played % 2][: alive.size // 2]
            _play_round(thresholds, uint64(won.shape[1]), alive, bits[winners.size :], winners)
            tally = won[played]
            for match in range(uint64(winners.size)):
                tally[winners[match]] += uint32(1)
            alive = winners


@njit
def _refill(state: Any, words: Any) -> None:
    """NumPy's SFC64 generator, one per lane, so that the processor steps several at once."""
    lanes = uint64(_LANES)
    for start in range(0, words.size, _WORDS_AT_ONCE * _LANES):
        block = words[start:]
        for i in range(lanes):
            of_b, of_c, of_counter = i + lanes, i + uint64(2) * lanes, i + uint64(3) * lanes
            a, b, c, counter = state[i], state[of_b], state[of_c], state[of_counter]
            for row in range(_WORDS_AT_ONCE):
                word = block[uint64(row) * lanes + i] = a + b + counter
                a, b = b ^ (b >> uint64(11)), c + (c << uint64(3))
                c, counter = ((c << uint64(24)) | (c >> uint64(40))) + word, counter + uint64(1)
            state[i], state[of_b], state[of_c], state[of_counter] = a, b, c, counter


@njit
def _shuffle(order: Any, shuffled: Any, bits: Any, entrants: Any) -> None:
    """The inside-out Fisher-Yates shuffle, a place at a time across all the tournaments."""
    size = uint64(order.size)
    tournaments = uint64(entrants.size) // size
    for i in range(uint64(shuffled.size)):
        here, own_bits = uint64(shuffled[i]), bits[i * tournaments :]
        player = order[here]
        for tournament in range(tournaments):
            there = shuffled[uint64(own_bits[tournament]) * (i + uint64(1)) >> uint64(32)]
            first = tournament * size
            entrants[first + here] = entrants[first + there]
            entrants[first + there] = player


@njit
def _play_round(thresholds: Any, players: Any, alive: Any, bits: Any, winners: Any) -> None:
    for match in range(uint64(winners.size)):
        first = match + match
        a, b = uint64(alive[first]), uint64(alive[first + uint64(1)])
        b_wins = bits[match] >> uint32(1) >= thresholds[a * players + b]
        # A look-up, because a branch on a coin toss is mispredicted half of the time.
        winners[match] = alive[first + uint64(b_wins)]
