"""Inputs that several suites share."""

import numpy as np
import pandas as pd

import tennis_markov as tm
from tennis_markov.players.parameters import PARAMETERS

FIVE = tm.Format(best_of=5)
P_A, P_B = 0.66, 0.63


def field(players: int) -> pd.DataFrame:
    """Invented fits with a tour's spread."""
    generator = np.random.default_rng(players)
    values = generator.normal([0.64, 0.085, 0.37, 0.085], [0.03, 0.008, 0.03, 0.008], (players, 4))
    return pd.DataFrame(values, columns=PARAMETERS).assign(field_return=0.367)
