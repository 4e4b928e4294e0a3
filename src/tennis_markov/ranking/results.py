"""Matches as the ranking methods see them: numbered players, and who beat whom by how much."""

import logging
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from tennis_markov.core.arrays import Floats
from tennis_markov.matches.schema import SIDES
from tennis_markov.matches.select.samples import number_players

_log = logging.getLogger(__name__)


class Results:
    def __init__(self, matches: pd.DataFrame) -> None:
        self.matches = matches
        (self.winner, self.loser), self.names = number_players(matches)
        self.size = len(self.names)
        self.wins = np.bincount(self.winner, minlength=self.size)
        self.losses = np.bincount(self.loser, minlength=self.size)
        self.played = self.wins + self.losses

    def matrix(self, of_winner: Floats | float, of_loser: Floats | float) -> sparse.csr_array:
        """Entry (i, j) adds up what i earned in all matches against j."""
        earned = [np.broadcast_to(value, self.winner.shape) for value in (of_winner, of_loser)]
        rows, columns = np.r_[self.winner, self.loser], np.r_[self.loser, self.winner]
        return sparse.csr_array(
            (np.concatenate(earned, dtype=float), (rows, columns)), shape=(self.size, self.size)
        )

    @cached_property
    def games(self) -> tuple[Floats, Floats]:
        """The winner's and the loser's games. A match without a score counts as 1-0."""
        won, lost = (np.nan_to_num(self.matches[f"{side}_score"].to_numpy()) for side in SIDES)
        if (unscored := won + lost == 0).any():
            _log.warning("Counted %d matches with no games as one game to none", unscored.sum())
        return won + unscored, lost

    @cached_property
    def group(self) -> np.ndarray:
        """Players are in one group when a chain of matches links them."""
        return connected_components(self.matrix(1.0, 1.0), directed=False)[1]

    @cached_property
    def _group_sizes(self) -> np.ndarray:
        return np.bincount(self.group)

    def group_mean(self, values: Floats) -> Floats:
        """For each player, the mean over his group."""
        return (np.bincount(self.group, values) / self._group_sizes)[self.group]

    def levelled(self, ratings: Floats) -> Floats:
        """Results cannot compare separate groups, so each is scaled to a mean rating of one."""
        return ratings / self.group_mean(ratings)
