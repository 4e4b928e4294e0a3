"""Round-by-round odds of a knockout draw, without simulating a match."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from tennis_markov.cache.kernels import cached_kernel
from tennis_markov.core import limits
from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.draws.seating import Places, Rounds, is_exact, seat
from tennis_markov.draws.seeding import seeded_orders
from tennis_markov.errors import InputError

_ORDERS_AT_ONCE = 64
_ORDER_SEED = 0
# Pairs of players weighed for a mean over draws: about 6,000 orders of a Slam.
_PAIRINGS, _MOST_ORDERS = 100_000_000, 16_384


@explains_wrong_types
def draw_odds(
    wins: ArrayLike,
    places: Places | None = None,
    *,
    rounds: Rounds = "at least",
    seeded: int | None = None,
) -> Floats:
    """Solve a knockout draw exactly.

    Args:
        wins: `wins[i, j]` is the chance that i beats j.
        places: The players in draw order, with None for a bye, which counts as a round won. By
            default they stand in the order of the matrix.
        rounds: Whether column r is for winning "at least" r rounds, or "exactly" r.
        seeded: For a draw that is still to be made, in place of `places`: the number of seeds, from
            the top of the matrix. The odds are then the mean over thousands of `make_draw`'s draws.

    Returns:
        A row of chances for each player. The last column is the title.

    Raises:
        InputError: The odds of a pair do not add up to 1, or the places are not 2, 4, 8... 1,024.

    Source:
        §4.2.7's tournaments, without simulating them.

    Example:
        >>> wins = [[0.5, 0.7, 0.9], [0.3, 0.5, 0.6], [0.1, 0.4, 0.5]]
        >>> tm.draw_odds(wins, [0, None, 1, 2])[:, -1].round(2)
        array([0.78, 0.18, 0.04])
    """
    if seeded is None:
        matrix, order = seat(wins, places)
        filled = order < len(matrix) - 1
        at_least = mean_odds(matrix, order[None, filled], filled)[:-1]
    elif places is None:
        at_least, _ = seeded_draw_odds(wins, seeded)
    else:
        raise InputError("give places for a draw that is made, or seeded for one that is not")
    return rounds_won(at_least) if is_exact(rounds) else at_least


def random_draw_odds(
    wins: ArrayLike, places: Places | None = None, orders: int = 2048
) -> tuple[Floats, Floats]:
    """As `draw_odds`, averaged over random orders of the players, with its standard error.

    Byes keep their places. The orders are the same in every run, like the nodes of a quadrature.
    """
    limits.check_count("orders", orders, limits.SIMULATED_DRAWS)
    matrix, order = seat(wins, places, limits.PAIRED_PLAYERS)
    filled = order < len(matrix) - 1
    generator = np.random.default_rng(_ORDER_SEED)
    block = np.tile(order[filled], (_ORDERS_AT_ONCE, 1))
    blocks = (generator.permuted(block, axis=1, out=block) for _ in range(_blocks_for(orders)))
    return _mean_and_error(matrix, blocks, filled)


def seeded_draw_odds(
    wins: ArrayLike, seeded: int, orders: int | None = None
) -> tuple[Floats, Floats]:
    """As `random_draw_odds`, over draws that are made by the rules from the players in order."""
    matrix, order = seat(wins, None)
    blocks = _blocks_for(orders or enough_orders(len(order)))
    generator, players = np.random.default_rng(_ORDER_SEED), len(matrix) - 1
    drawn = seeded_orders(players, seeded, blocks * _ORDERS_AT_ONCE, generator)
    # Byes move from one draw to the next, so here they take room like players.
    return _mean_and_error(matrix, np.split(drawn, blocks), np.ones(len(order), bool))


def enough_orders(places: int) -> int:
    """As many as take a fraction of a second."""
    return min(_PAIRINGS // places**2, _MOST_ORDERS)


def _blocks_for(orders: int) -> int:
    return max(2, -(-orders // _ORDERS_AT_ONCE))


def _mean_and_error(
    matrix: Floats, blocks: Iterable[Integers], filled: Flags
) -> tuple[Floats, Floats]:
    total = squares = np.zeros(1)
    n = 0
    for block in blocks:
        odds = mean_odds(matrix, block, filled)[:-1]
        total, squares, n = total + odds, squares + odds**2, n + 1
    mean = total / n
    return mean, np.sqrt(np.maximum(squares / n - mean**2, 0) / (n - 1))


def rounds_won(at_least: Floats) -> Floats:
    """From the chance of at least r rounds to that of exactly r."""
    return -np.diff(at_least, axis=-1, append=0)


def mean_odds(matrix: Floats, orders: Integers, filled: Flags) -> Floats:
    """Each player's chance of at least r rounds, over these orders of the `filled` places."""
    total = np.zeros((len(matrix), len(filled).bit_length()))
    edges = np.r_[0, np.cumsum(filled)].astype(np.uint64)
    _add_odds(matrix, np.ascontiguousarray(orders), edges, total, np.empty((2, orders.shape[1])))
    return total / len(orders)


@cached_kernel()
def _add_odds(
    wins: Floats, orders: Integers, edges: Integers, total: Floats, scratch: Floats
) -> None:
    """A player survives a round by reaching it and beating whoever comes out of the next block.

    Byes take no room: `edges` counts the players above each place.
    """
    alive, beats_upper = scratch[0], scratch[1]
    for order in orders:
        for each in range(order.size):
            alive[each] = 1.0
            total[order[each], 0] += 1.0
        for played in range(1, total.shape[1]):
            block = 1 << (played - 1)
            for place in range(0, edges.size - 1, 2 * block):
                first, middle, last = edges[place], edges[place + block], edges[place + 2 * block]
                if not first < middle < last:
                    continue
                for lower in range(middle, last):
                    beats_upper[lower] = 0.0
                for upper in range(first, middle):
                    player, own, beats_lower = order[upper], alive[upper], 0.0
                    for lower in range(middle, last):
                        chance = wins[player, order[lower]]
                        beats_lower += alive[lower] * chance
                        beats_upper[lower] += own * (1.0 - chance)
                    alive[upper] *= beats_lower
                for lower in range(middle, last):
                    alive[lower] *= beats_upper[lower]
            for each in range(order.size):
                total[order[each], played] += alive[each]
