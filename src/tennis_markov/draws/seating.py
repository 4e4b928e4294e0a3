"""Check a matrix of match odds and a draw, and put them in the form that the kernels take."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from tennis_markov.core import limits
from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.errors import InputError
from tennis_markov.scoring.checks import probability

Places = Sequence[int | None]
Rounds = Literal["at least", "exactly"]


def is_exact(rounds: Rounds) -> bool:
    limits.check_choice("rounds", rounds, get_args(Rounds))
    return rounds == "exactly"


def places_for(players: int) -> int:
    """The size of the smallest draw that holds this many."""
    return max(2, 1 << (players - 1).bit_length())


def seat(
    wins: ArrayLike, places: Places | None, most: int = limits.DRAW_SIZE
) -> tuple[Floats, Integers]:
    """The matrix with a last player, the bye, who always loses; and who is in each place."""
    if places is not None:
        limits.check_count("the number of places", len(places), most, least=2)
    matrix = np.asarray(probability("wins", wins))
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"wins must be a square matrix, not of shape {matrix.shape}")
    n = limits.check_count("the number of players", len(matrix), most, least=2)
    if np.abs(np.triu(matrix + matrix.T - 1, 1)).max() > 1e-6:
        raise InputError("wins[i, j] and wins[j, i] must add up to 1")
    if places is None:
        byes = places_for(n) - n
        places = [x for i in range(byes) for x in (i, None)] + list(range(byes, n))
    if len(places) != places_for(len(places)):
        raise InputError(f"a draw needs 2, 4, 8, 16... places, not {len(places)}: add the byes")
    if sorted(x for x in places if x is not None) != list(range(n)):
        raise InputError(f"the draw must hold each of the players 0 to {n - 1} once")
    padded = np.zeros((n + 1, n + 1))
    padded[:n, :n], padded[:n, n], padded[n, n] = matrix, 1.0, 0.5
    return padded, np.array([n if x is None else x for x in places], np.uint16)
