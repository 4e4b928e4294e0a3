"""How the error of a simulation falls with its size (§3.3.1)."""

import numpy as np
import pandas as pd

from tennis_markov.study.batching import batch_histogram, spread_by_size
from tennis_markov.study.chapter_3.curves import exact, simulated
from tennis_markov.study.labels import seeds

_TRIALS = (10, 32, 100, 316, 1000)
_EVEN = 0.5
_Z_95 = 1.959964


def convergence(contest: str, repeats: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The spread of repeated estimates between even players, and three of their histograms."""
    next_seed, truth = seeds(seed, "convergence", contest), float(exact(contest, _EVEN, _EVEN))
    wins = {
        n: np.array(
            [simulated(contest, _EVEN, _EVEN, n, next(next_seed)).wins for _ in range(repeats)]
        )
        for n in _TRIALS
    }
    histograms = pd.concat(
        batch_histogram(wins[n], n, truth).assign(trials=n) for n in _TRIALS[::2]
    )
    return spread_by_size(wins, truth).assign(contest=contest), histograms


def exponents(spreads: pd.DataFrame) -> pd.DataFrame:
    """Each fitted exponent, with a 95% interval."""
    fits = spreads.drop_duplicates("contest")
    margin = _Z_95 * fits["exponent_error"]
    return fits[["contest", "exponent"]].assign(
        standard_error=fits["exponent_error"],
        low=fits["exponent"] - margin,
        high=fits["exponent"] + margin,
        exact=fits["exact_exponent"],
    )
