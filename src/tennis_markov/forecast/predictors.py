"""One interface to the models that can price any match: dynamic, gaussian and iid."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.arrays import Chance, Floats
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.players.fits import fit_players
from tennis_markov.players.head_to_head import expectation, mean_serve_chances, win_matrix
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.probabilities import match_probability, set_scores

Rating = Mapping[str, Any]
SetScores = dict[tuple[int, int], float]


class Iid:
    """Chapter 3's chain at each player's mean shares, combined as in §4.2.4."""

    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence

    def ratings(self, entrants: Mapping[str, str]) -> pd.DataFrame:
        """A row per entrant. The column `fit` is "own" unless the field had to stand in."""
        return fit_players(self.evidence.fitted_matches(), entrants)

    def serve_chances(self, a: Rating, b: Rating) -> tuple[Chance, Chance]:
        return mean_serve_chances(a, b)

    def set_scores(self, a: Rating, b: Rating, format: Format, **position: Any) -> SetScores:
        return set_scores(*self.serve_chances(a, b), format, **position)

    def win_matrix(self, ratings: pd.DataFrame, format: Format) -> Floats:
        columns = {name: values.to_numpy() for name, values in ratings.items()}
        rows = {name: values[:, None] for name, values in columns.items()}
        return match_probability(*self.serve_chances(rows, columns), format)


class Gaussian(Iid):
    """Chapter 4's model, in which form varies from match to match."""

    def set_scores(self, a: Rating, b: Rating, format: Format, **position: Any) -> SetScores:
        finals = list(super().set_scores(a, b, format, **position))

        def chances(p_a: Floats, p_b: Floats) -> Floats:
            by_score = set_scores(p_a, p_b, format, **position)
            return np.array([np.broadcast_to(by_score[final], p_a.shape) for final in finals])

        return dict(zip(finals, expectation(a, b, chances).clip(0, 1).tolist(), strict=True))

    def win_matrix(self, ratings: pd.DataFrame, format: Format) -> Floats:
        return win_matrix(ratings, format)


class Dynamic(Iid):
    """Drifting skills, learned from the whole history. `surface` is the court of the forecast."""

    def __init__(self, evidence: Evidence) -> None:
        # Imported here so that the other two models start without Numba.
        from tennis_markov.forecast.dynamic import DynamicModel

        super().__init__(evidence)
        self._model = DynamicModel(evidence.history)

    def ratings(self, entrants: Mapping[str, str]) -> pd.DataFrame:
        given = self.evidence
        return self._model.ratings(entrants, given.day, given.surface, given.event)

    def serve_chances(self, a: Rating, b: Rating) -> tuple[Chance, Chance]:
        return self._model.pair(a, b)


PREDICTORS = {"dynamic": Dynamic, "gaussian": Gaussian, "iid": Iid}
