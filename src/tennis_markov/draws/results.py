"""Fix the results so far in a draw."""

from collections.abc import Sequence
from math import nan
from typing import NamedTuple

import numpy as np

from tennis_markov.core.arrays import Floats
from tennis_markov.errors import InputError


class Result(NamedTuple):
    """The players are numbered as in the matrix of odds."""

    winner: int
    loser: int
    # The winner's sets and the loser's, and then their games; NaN where the score does not say.
    tally: tuple[float, float, float, float] = (nan, nan, nan, nan)
    completed: bool = True


def with_results(
    wins: Floats, places: Sequence[int | None], results: Sequence[Result], names: Sequence[str]
) -> Floats:
    """The odds with these results certain, and with them the earlier wins that they imply."""
    at = np.array([places.index(player) for player in range(len(wins))])
    wins, came_through = wins.copy(), dict[tuple[int, int], int]()
    for winner, loser, *_ in results:
        rounds = int(at[winner] ^ at[loser]).bit_length()
        for player, won in ((winner, rounds), (loser, rounds - 1)):
            for played in range(1, won + 1):
                other = came_through.setdefault((played, at[player] >> played), player)
                if other != player:
                    raise InputError(
                        f"the result {names[winner]} beat {names[loser]} does not fit the draw: "
                        f"{names[player]} and {names[other]} cannot both have won round {played}"
                    )
            section = (at >> won == at[player] >> won) & (at != at[player])
            wins[player, section], wins[section, player] = 1.0, 0.0
    return wins
