"""The Elo rating of §5.1, updated in order of play."""

import numpy as np

from tennis_markov.core.arrays import Floats
from tennis_markov.errors import InputError
from tennis_markov.matches.select.timeline import batches
from tennis_markov.ranking.results import Results
lazy from tennis_markov.forecast.elo import run_elo


def elo(results: Results, *, k: float = 32.0) -> Floats:
    """Equation 5.3. Matches of one day count at once, since nothing says which came first."""
    if not 0 < k <= 400:
        raise InputError(f"k must lie between 0 and 400, not {k!r}")
    order, starts, _ = batches(results.matches)
    return run_elo(np.c_[results.winner, results.loser][order], starts, k)[1]
