"""Chapter 6's tournament ranking: the points that each player takes from a random draw."""

from typing import NamedTuple

import numpy as np

from tennis_markov.core.arrays import Floats
from tennis_markov.draws.odds import random_draw_odds, rounds_won


class Points(NamedTuple):
    """`frequencies[i, r]` is the share of tournaments in which player i wins exactly r rounds."""

    frequencies: Floats

    @property
    def by_rounds_won(self) -> Floats:
        """Table 6.1's points, scaled so that each tournament hands out 100."""
        points = accumulated_points(self.frequencies.shape[1] - 1)
        return points * (100 / (self.frequencies @ points).sum())

    @property
    def mean(self) -> Floats:
        return self.frequencies @ self.by_rounds_won

    @property
    def sd(self) -> Floats:
        return np.sqrt(np.maximum(self.frequencies @ self.by_rounds_won**2 - self.mean**2, 0))

    @property
    def sd_error(self) -> Floats:
        """The standard error of `sd`, from one tournament."""
        fourth = (self.frequencies * (self.by_rounds_won - self.mean[:, None]) ** 4).sum(axis=1)
        return np.sqrt(fourth - self.sd**4) / (2 * self.sd)


def accumulated_points(rounds: int) -> Floats:
    """Table 6.1: the nth win of a tournament earns 2ⁿ points."""
    return 2.0 ** np.arange(1, rounds + 2) - 2


def expected_points(wins: Floats, orders: int) -> Points:
    """Without simulation noise: exact odds, averaged over this many random orders."""
    return Points(rounds_won(random_draw_odds(wins, orders=orders)[0]))
