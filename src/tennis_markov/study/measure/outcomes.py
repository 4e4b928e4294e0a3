"""The study's headline results as functions of a sample, to be recomputed on variations of it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.draws.brackets import Bracket, seats
from tennis_markov.draws.odds import draw_odds
from tennis_markov.players.fits import fit_observations
from tennis_markov.players.head_to_head import win_matrix
from tennis_markov.ranking.simulated import matrix_ratings, places
from tennis_markov.ranking.tournament import expected_points
from tennis_markov.scoring.formats import Format


@dataclass
class Model:
    """How samples are fitted and matches played. Fewer `steps` trade digits for speed."""

    format: Format
    steps: int
    by_points: bool = False

    def wins(self, observed: pd.DataFrame, keys: list[str]) -> Floats:
        fits = fit_observations(observed, dict.fromkeys(keys, ""), self.by_points)
        return win_matrix(fits, self.format, self.steps)

    def title_odds(
        self, observed: pd.DataFrame, brackets: dict[str, Bracket], players: dict[str, str]
    ) -> dict[tuple[str, str], float]:
        """Each player's chance of each event that he entered, from its actual draw."""
        keys = sorted({key for bracket in brackets.values() for key in bracket if key is not None})
        wins = self.wins(observed, keys)
        odds: dict[tuple[str, str], float] = {}
        row = {key: i for i, key in enumerate(keys)}
        for event, bracket in brackets.items():
            entrants, order = seats(bracket)
            rows = [row[key] for key in entrants]
            titles = dict(
                zip(entrants, draw_odds(wins[np.ix_(rows, rows)], order)[:, -1], strict=True)
            )
            odds |= {(name, event): titles[key] for key, name in players.items() if key in titles}
        return odds

    def ranks(self, observed: pd.DataFrame, keys: list[str], orders: int) -> dict[str, np.ndarray]:
        """Chapter 6's two ranks, without simulation noise."""
        wins = self.wins(observed, keys)
        points = expected_points(wins, orders).mean
        return {"tournament": places(points), "matrix": places(matrix_ratings(wins))}
