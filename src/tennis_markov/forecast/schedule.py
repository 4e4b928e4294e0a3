"""The order in which a forecaster may see matches."""

from functools import cached_property

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.matches.schema import COMPLETED, SIDES
from tennis_markov.matches.select.formats import match_formats
from tennis_markov.matches.select.samples import lower_tier, number_players, played, tour_level
from tennis_markov.matches.select.timeline import batches, played_on
from tennis_markov.scoring.formats import Format

HARD, CLAY, GRASS = range(3)


class Schedule:
    """Played matches in batches. All of a batch is forecast before any of it is learned from."""

    def __init__(self, matches: pd.DataFrame) -> None:
        matches = played(matches)
        order, self.starts, self.timeline = batches(matches)
        self.matches = matches.iloc[order]
        players, self.names = number_players(self.matches)
        self.players = np.ascontiguousarray(players.T)
        self.surface = surface_codes(self.matches["surface"])

    def both(self, column: str) -> Floats:
        """The winner's and the loser's values, side by side."""
        return np.column_stack([self.matches[f"{side}_{column}"].to_numpy() for side in SIDES])

    @cached_property
    def dates(self) -> np.ndarray:
        return np.asarray(played_on(self.matches))

    @cached_property
    def scored(self) -> Flags:
        """Completed tour-level matches, without team events or the Next Gen Finals."""
        return np.asarray(tour_level(self.matches) & (self.matches["outcome"] == COMPLETED))

    @cached_property
    def seen(self) -> Integers:
        """How many scored matches come before each batch, and in all."""
        return np.r_[0, np.cumsum(self.scored)][self.starts]

    @cached_property
    def lower(self) -> Flags:
        return np.asarray(lower_tier(self.matches))

    @cached_property
    def formats(self) -> dict[Format, Flags]:
        """Which matches have each format."""
        earlier = np.repeat(self.starts[:-1], np.diff(self.starts))
        numbers, formats = match_formats(self.matches, earlier)
        return {format: numbers == number for number, format in enumerate(formats)}

    @cached_property
    def best_of(self) -> Integers:
        return np.select(list(self.formats.values()), [x.best_of for x in self.formats])

    @cached_property
    def straight(self) -> Floats:
        """For whole matches of standard sets: 1 if the loser won no set, and 0 if he did."""
        won, lost = self.both("sets").T
        whole = (2 * won - 1 == self.best_of) & (self.matches["set"] == "standard").to_numpy()
        return np.where(whole, lost == 0, np.nan)

    @cached_property
    def tiebreak(self) -> Flags:
        return np.asarray(self.matches["tiebreaks"] > 0)


def surface_codes(surfaces: pd.Series) -> Integers:
    """Carpet and unknown surfaces count as hard."""
    return np.asarray(CLAY * (surfaces == "Clay") + GRASS * (surfaces == "Grass"), np.int64)
