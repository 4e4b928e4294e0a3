"""Chapter 6's two rankings, from a matrix of head-to-head odds."""

import numpy as np

from tennis_markov.arrays import Floats
from tennis_markov.ranking.solvers import fixed_point, unit


def accumulated_points(rounds: int) -> Floats:
    """Table 6.1: the nth win of a tournament earns 2ⁿ points."""
    return 2.0 ** np.arange(1, rounds + 2) - 2


def scaled_points(frequencies: Floats) -> Floats:
    """The points for each number of rounds won, when each tournament hands out 100."""
    points = accumulated_points(frequencies.shape[1] - 1)
    return points * (100 / (frequencies @ points).sum())


def tournament_points(frequencies: Floats) -> tuple[Floats, Floats]:
    """The mean and deviation of each player's scaled points.

    `frequencies[i, r]` is the share of tournaments in which player i won exactly r rounds.
    """
    points = scaled_points(frequencies)
    mean = frequencies @ points
    return mean, np.sqrt(np.maximum(frequencies @ points**2 - mean**2, 0))


def matrix_ratings(wins: Floats) -> Floats:
    """The Perron vector of the preference matrix 6.1."""
    preference = wins - np.diag(np.diag(wins))
    return unit(fixed_point(lambda ratings: unit(preference @ ratings), len(wins)))


def places(ratings: Floats) -> np.ndarray:
    """Rank 1 for the highest rating; ties keep their order."""
    return np.argsort(np.argsort(-ratings, kind="stable")) + 1
