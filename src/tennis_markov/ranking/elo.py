"""The Elo rating of §5.1, updated match by match."""

import numpy as np

from tennis_markov.arrays import Floats
from tennis_markov.errors import InputError
from tennis_markov.forecast.elo import START, expected_score
from tennis_markov.ranking.results import Results


def winners_gain(winner: float, loser: float, k: float) -> float:
    """Equation 5.3. The loser drops by as much."""
    return k * (1 - float(expected_score(winner, loser)))


def elo(results: Results, *, k: float = 32.0) -> Floats:
    if not 0 < k <= 400:
        raise InputError(f"k must lie between 0 and 400, not {k!r}")
    ratings = [START] * results.size
    for winner, loser in zip(results.winner.tolist(), results.loser.tolist(), strict=True):
        gain = winners_gain(ratings[winner], ratings[loser], k)
        ratings[winner] += gain
        ratings[loser] -= gain
    return np.array(ratings)
