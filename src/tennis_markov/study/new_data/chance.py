"""Play real pairings again through the chain, for the null of a test."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.points.sequences import simulate
from tennis_markov.scoring.formats import Format
from tennis_markov.study.labels import seed_for

# The stored measurements must not change with the config's seed.
_SEED = 2012
_LEAST_CHANCE = 0.02


def fixed_generator(*names: object) -> np.random.Generator:
    return np.random.default_rng(seed_for(_SEED, *names))


def serve_counts(matches: pd.DataFrame) -> tuple[Floats, Floats]:
    """Points won on serve, and points served: a row per match, with the winner's first."""
    won, points = (
        matches[[f"winner_serve_{name}", f"loser_serve_{name}"]].to_numpy(float)
        for name in ("won", "points")
    )
    return won, points


def replayed_counts(
    chances: Floats, best_of: Floats, generator: np.random.Generator
) -> tuple[Integers, Integers]:
    """As `serve_counts`, for whole matches of independent points with these chances on serve."""
    won, points = np.empty((2, *chances.shape), np.int64)
    chances = chances.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    for sets, rows in ((3, best_of != 5), (5, best_of == 5)):
        if rows.any():
            totals = simulate(chances[rows], Format(sets), generator).totals()
            won[rows], points[rows] = totals.serve_won, totals.serve_points
    return won, points


def binomial_variance(won: Floats, points: Floats) -> float:
    """What the luck of so few points adds to the variance of a share."""
    shares = won / points
    return float(np.mean(shares * (1 - shares) / np.maximum(points - 1, 1)))
