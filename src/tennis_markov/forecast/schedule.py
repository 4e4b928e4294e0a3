"""The order in which a forecaster may see matches."""

from functools import cached_property

import numpy as np
import pandas as pd

from tennis_markov.arrays import Floats, Integers
from tennis_markov.matches.layouts import SIDES
from tennis_markov.matches.samples import number_players, played, week_start
from tennis_markov.matches.vocabulary import ROUNDS
from tennis_markov.scoring.formats import BEST_OF_FIVE, BEST_OF_THREE, Format

HARD, CLAY, GRASS = range(3)


class Schedule:
    """Played matches in batches. All of a batch is forecast before any of it is learned from.

    A batch is one round of one week. Team ties come last in their week, as they are played.
    """

    def __init__(self, matches: pd.DataFrame) -> None:
        matches = played(matches)
        day = days(week_start(matches["date"]))
        stage = np.where(matches["level"] == "team", len(ROUNDS), matches["round"].cat.codes)
        order = np.lexsort((stage, day))
        self.matches, self.day = matches.iloc[order], day[order]
        changes = (np.diff(self.day) != 0) | (np.diff(stage[order]) != 0)
        self.starts = np.r_[0, np.flatnonzero(changes) + 1, len(order)]
        players, self.names = number_players(self.matches)
        self.players = np.ascontiguousarray(players.T)
        self.surface = surface_codes(self.matches["surface"])

    def both(self, column: str) -> Floats:
        """The winner's and the loser's values, side by side."""
        return np.column_stack([self.matches[f"{side}_{column}"].to_numpy() for side in SIDES])

    @cached_property
    def formats(self) -> dict[Format, np.ndarray]:
        """Which matches have each format."""
        five = (self.matches["best_of"] == 5).to_numpy()
        return {BEST_OF_THREE: ~five, BEST_OF_FIVE: five}


def days(dates: pd.Series) -> Floats:
    """Undated matches all fall on one day."""
    return np.asarray((dates - pd.Timestamp(0)).dt.days.fillna(0), float)


def surface_codes(surfaces: pd.Series) -> Integers:
    """Carpet and unknown surfaces count as hard."""
    return np.asarray(CLAY * (surfaces == "Clay") + GRASS * (surfaces == "Grass"), np.int64)
