"""Chapter 6's matrix ranking, from a matrix of head-to-head odds."""

import numpy as np

from tennis_markov.core.arrays import Floats
from tennis_markov.ranking.solvers import fixed_point, unit


def matrix_ratings(wins: Floats) -> Floats:
    """The Perron vector of the preference matrix 6.1."""
    preference = wins - np.diag(np.diag(wins))
    return unit(fixed_point(lambda ratings: unit(preference @ ratings), len(wins)))


def places(ratings: Floats) -> np.ndarray:
    """Rank 1 for the highest rating; ties keep their order."""
    return np.argsort(np.argsort(-ratings, kind="stable")) + 1


def rating_errors(wins: Floats, ratings: Floats) -> Floats:
    """The standard error of the Perron vector from one match per pair, to first order."""
    n, preference = len(wins), wins - np.diag(np.diag(wins))
    shifted = (ratings @ preference @ ratings) * np.eye(n) - preference
    bordered = np.block([[shifted, ratings[:, None]], [ratings, np.zeros(1)]])
    response = np.linalg.inv(bordered)[:n, :n]
    i, j = np.triu_indices(n, 1)
    slopes = response[:, i] * ratings[j] - response[:, j] * ratings[i]
    return np.sqrt(slopes**2 @ (wins * (1 - wins))[i, j])
