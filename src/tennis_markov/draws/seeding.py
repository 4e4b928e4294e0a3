"""Make a draw by the tour's rules: seeds on their lines, byes to the seeds, and the rest by lot."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from tennis_markov.core import limits
from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.draws.seating import places_for
from tennis_markov.errors import InputError

_EMPTY = np.iinfo(np.uint16).max


@explains_wrong_types
def make_draw[Player](
    entrants: Sequence[Player], seeded: int | None = None, seed: int | None = None
) -> list[Player | None]:
    """Draw a knockout.

    Args:
        entrants: Names or anything else, best first.
        seeded: How many of them are seeds. By default a quarter of the places, and at least two.
        seed: The same seed gives the same draw.

    Returns:
        The places in order, with None for a bye.

    Raises:
        InputError: There are not 2 to 1,024 entrants, one is listed twice, or there are more
            seeds than entrants.

    Source:
        The seeding lines of the ITF's rulebook, and ATP Rulebook 7.18 for byes.

    Example:
        >>> tm.make_draw(["Ana", "Bea", "Cleo"], seeded=2, seed=1)
        ['Ana', None, 'Cleo', 'Bea']
    """
    if isinstance(entrants, str | set | frozenset):
        raise InputError(f"entrants must be a list, best first, not {entrants!r}")
    listed = list(entrants)
    limits.check_seed(seed)
    for entrant, times in Counter(listed).items():
        if entrant is None:
            raise InputError("list only the entrants: the byes are added for you")
        if times > 1 and entrant != "Q":
            raise InputError(f"{entrant} is listed {times} times")
    seeded = usual_seeds(len(listed)) if seeded is None else seeded
    (order,) = seeded_orders(len(listed), seeded, 1, np.random.default_rng(seed))
    return [listed[number] if number < len(listed) else None for number in order]


def usual_seeds(players: int) -> int:
    return max(2, places_for(players) // 4)


def seeded_orders(
    players: int, seeded: int, draws: int, generator: np.random.Generator
) -> Integers:
    """A row of places for each draw. Players count from 0, best first, and `players` is a bye."""
    limits.check_count("the number of entrants", players, limits.DRAW_SIZE, least=2)
    seeded = limits.check_count("seeded", seeded, players, least=0)
    size = places_for(players)
    orders, lines = np.full((draws, size), _EMPTY, np.uint16), _first_seeds(size)

    def draw_lots(waiting: Integers, allowed: Flags | bool) -> None:
        """Put these players on free lines, of which every draw has as many."""
        free = (orders == _EMPTY) & allowed
        lots = np.full((draws, free[0].sum()), _EMPTY, np.intp)
        lots[:, : len(waiting)] = waiting
        orders[free] = generator.permuted(lots, axis=1).ravel()

    def draw_seeds(start: int, stop: int) -> None:
        """Group by group, each onto as many of its lines as no bye has taken."""
        for first in np.unique(lines[lines > start]):
            if start < stop:
                own = lines == first
                room = int(np.sum(orders[0, own] == _EMPTY))
                draw_lots(np.arange(start, min(start + room, stop)), own)
                start += room

    # Seeds from the lower half must wait for the byes, which may take their lines.
    apart = min(seeded, size // 2)
    draw_seeds(0, apart)
    _place_byes(orders, players, generator)
    draw_seeds(apart, seeded)
    draw_lots(np.arange(seeded, players), True)
    return orders


@cache
def _first_seeds(size: int) -> Integers:
    """For each line, the first seed of the group that is drawn onto it: 1, 2, 3, 5, 9, 13, 17...

    Once each section has a seed at one end, the next seeds take the other ends. From the ninth on,
    the better half of them go to the sections of the worse half of those before.
    """
    first = {0: 1, size - 1: 2}
    if size >= 4:
        first |= dict.fromkeys([size // 4, 3 * size // 4 - 1], 3)
    while (placed := len(first)) < size:
        section = size // placed
        for line, seed in list(first.items()):
            in_later_half = placed >= 8 and seed <= placed // 2
            other_end = line ^ (section - 1)
            first[other_end] = placed + 1 + (placed // 2 if in_later_half else 0)
    return np.array([first[line] for line in range(size)])


def _place_byes(orders: Integers, players: int, generator: np.random.Generator) -> None:
    """Byes go to the seeds in order. Any more are shared evenly between halves, and so on down."""
    (draws, size), byes = orders.shape, orders.shape[1] - players
    if not byes:
        return
    pairs = orders.reshape(draws, -1, 2)
    to_a_seed = (pairs < byes).any(axis=2)
    counts = np.full((draws, 1), byes)
    while counts.shape[1] < size // 2:
        fixed = to_a_seed.reshape(*counts.shape, 2, -1).sum(axis=3)
        evenly = (counts + generator.integers(2, size=counts.shape)) // 2
        upper = evenly.clip(fixed[..., 0], counts - fixed[..., 1])
        counts = np.stack([upper, counts - upper], axis=2).reshape(draws, -1)
    draw, pair = np.nonzero(counts)
    line = np.where(pairs[draw, pair, 1] == _EMPTY, 1, 0)
    pairs[draw, pair, line] = players
