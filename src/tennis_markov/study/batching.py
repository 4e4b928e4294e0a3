"""Summaries of an estimate repeated over many batches."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats, Integers


def spread_by_size(wins: dict[int, Integers], exact: float) -> pd.DataFrame:
    """The root-mean-square error at each batch size, with the power law that fits it."""
    return spread_of_shares({n: won / n for n, won in wins.items()}, exact)


def spread_of_shares(shares: dict[int, Floats], exact: float, each: float = 1.0) -> pd.DataFrame:
    """The same from shares, where a trial (a match) may hold `each` outcomes (its games)."""
    trials = np.array(list(shares))
    error = np.array([np.sqrt(np.mean((share - exact) ** 2)) for share in shares.values()])
    expected = np.sqrt(exact * (1 - exact) / (trials * each))
    log_trials, log_error_sd = np.log(trials), (2 * len(shares[trials[0]])) ** -0.5
    slope, intercept = np.polyfit(log_trials, np.log(error), 1)
    return pd.DataFrame(
        {
            "trials": trials,
            "sd": error,
            "standard_error": error * log_error_sd,
            "exact_sd": expected,
            "fitted_sd": np.exp(intercept + slope * log_trials),
            "exponent": -slope,
            "exponent_error": log_error_sd / (log_trials.std() * len(trials) ** 0.5),
            "exact_exponent": -np.polyfit(log_trials, np.log(expected), 1)[0],
        }
    )


def batch_histogram(wins: Integers, trials: int, exact: float) -> pd.DataFrame:
    """The density of the batches' shares, and the Gaussian that their size predicts."""
    sd = np.sqrt(exact * (1 - exact) / trials)
    # Every bar holds the same number of possible counts.
    counts_per_bar = max(1, round(0.6 * sd * trials))
    bars, batches = np.unique(wins // counts_per_bar, return_counts=True)
    width = counts_per_bar / trials
    observed = {
        "series": "batches",
        "share": (bars + 0.5) * width - 0.5 / trials,
        "width": width,
        "density": batches / len(wins) / width,
    }
    z = np.linspace(-4, 4, 81)
    gaussian = np.exp(-z * z / 2) / (sd * np.sqrt(2 * np.pi))
    curve = pd.DataFrame({"series": "gaussian", "share": exact + sd * z, "density": gaussian})
    return pd.concat([pd.DataFrame(observed), curve[curve["share"].between(0, 1)]])


def chance_histogram(chances: Floats) -> pd.DataFrame:
    """The density of exact probabilities, one for each draw of the players' form."""
    density, edges = np.histogram(chances, 25, (0, 1), density=True)
    width = edges[1]
    return pd.DataFrame(
        {"series": "model", "share": edges[:-1] + width / 2, "width": width, "density": density}
    )


def batch_summary(wins: Integers, trials: int, exact: float, true_sd: float) -> dict[str, float]:
    """The printed mean and deviation of batches, beside what the model says of each."""
    shares = wins / trials
    return {
        "mean": float(shares.mean()),
        "batch_sd": float(shares.std(ddof=1)),
        "exact": exact,
        "standard_error": float(shares.std(ddof=1) / len(shares) ** 0.5),
        "exact_batch_sd": (exact * (1 - exact) / trials) ** 0.5,
        "true_sd": true_sd,
    }
