"""Does 2007 generalise? The field's fit and its test of normality, season by season."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import betaln, chdtrc, digamma, gammaln, ndtr

from tennis_markov.core.arrays import Floats
from tennis_markov.core.intervals import Z_95, margin_95
from tennis_markov.matches.select.samples import dissertation_sample, with_statistics
from tennis_markov.players.fits import observations
from tennis_markov.players.goodness import chi_square

# The dissertation's number for a season.
_CLASSES = 12
_FEWEST_MATCHES = 100


def seasons(matches: pd.DataFrame, tour: str) -> pd.DataFrame:
    """A row for each season, and for each of its surfaces that has enough matches."""
    sample, rows = with_statistics(dissertation_sample(matches)), []
    for season, played in sample.groupby("season"):
        surfaces = [
            (k, x)
            for k, x in played.groupby("surface", observed=True)
            if k and len(x) >= _FEWEST_MATCHES
        ]
        for surface, own in [("all", played), *sorted(surfaces, key=lambda pair: pair[0])]:
            rows.append({"tour": tour, "season": season, "surface": surface} | _field(own))
    return pd.DataFrame(rows)


def whole_seasons(fields: pd.DataFrame) -> pd.DataFrame:
    return fields[fields["surface"] == "all"].drop(columns="surface")


def by_surface(fields: pd.DataFrame) -> pd.DataFrame:
    return fields[fields["surface"] != "all"]


def summary(fields: pd.DataFrame) -> pd.DataFrame:
    """How serving changed, and how often each distribution fails at the dissertation's 10%."""
    rows = []
    for (tour, surface), own in fields.groupby(["tour", "surface"], sort=False):
        (slope, _), covariance = (
            np.polyfit(own["season"] / 10, own["serve_mean"], 1, cov=True)
            if len(own) > 3
            else ((np.nan, 0), np.full((1, 1), np.nan))
        )
        margin = Z_95 * covariance[0, 0] ** 0.5
        rows.append(
            {
                "tour": tour,
                "surface": surface,
                "seasons": len(own),
                "gaussian_rejected": (own["p_value"] < 0.1).sum(),
                "beta_binomial_rejected": (own["beta_binomial_p"] < 0.1).sum(),
                "beta_binomial_fits_better": (own["beta_binomial_gain"] > 0).sum(),
                "rise_per_decade": slope,
                "rise_low": slope - margin,
                "rise_high": slope + margin,
            }
        )
    return pd.DataFrame(rows)


def _field(matches: pd.DataFrame) -> dict[str, float]:
    observed = observations(matches)
    shares, points = observed["serve"].to_numpy(), observed["serve_points"].to_numpy()
    won, test = (shares * points).round(), chi_square(shares, _CLASSES)
    mean, sd, event = (
        shares.mean(),
        shares.std(ddof=1),
        np.tile(pd.factorize(matches["event_id"])[0], 2),
    )

    def margin(influence: Floats) -> float:
        """Clustered by event, whose court all of its servers share."""
        return margin_95((influence - influence.mean()) / len(influence), event)

    below, at = _beta_binomial(won, points)
    # The Gaussian as a distribution of counts, so that the two likelihoods compare.
    gaussian = np.diff([ndtr(((won + half) / points - mean) / sd) for half in (-0.5, 0.5)], axis=0)[
        0
    ]
    gain = np.log(at) - np.log(np.maximum(gaussian, 1e-300))
    # Each count spreads evenly over the share of probability that it covers.
    edges = np.linspace(0, 1, _CLASSES + 1)[:, None]
    classes = np.diff(((edges - below) / at).clip(0, 1).sum(axis=1))
    statistic = ((classes - len(won) / _CLASSES) ** 2).sum() / (len(won) / _CLASSES)
    return {
        "n": len(shares),
        "serve_mean": mean,
        "serve_sd": sd,
        "chi_square": test.statistic,
        "p_value": test.p_value,
        "mean_margin": margin(shares),
        "sd_margin": margin((shares - mean) ** 2 / (2 * sd)),
        # The optimiser's last digits differ between machines.
        "beta_binomial_p": round(chdtrc(test.degrees, statistic), 4),
        "beta_binomial_gain": round(gain.mean(), 5),
        "gain_margin": round(margin(gain), 5),
    }


def _beta_binomial(won: Floats, points: Floats) -> tuple[Floats, Floats]:
    """By maximum likelihood: the chance of fewer wins than each count, and of as many."""

    # Few counts are distinct, so each is weighed by how often it occurs.
    counts = np.arange(points.max() + 1)
    shares = np.array(
        [np.bincount(x.astype(int), minlength=len(counts)) for x in (won, points - won, points)]
    ) / len(points)

    def loss(logs: Floats) -> tuple[float, Floats]:
        a, b = np.exp(logs)
        shapes = np.array([[a], [b], [a + b]])
        terms, slopes = (
            (shares * (f(counts + shapes) - f(shapes))).sum(axis=1) for f in (gammaln, digamma)
        )
        return float(terms[2] - terms[:2].sum()), (slopes[2] - slopes[:2]) * [a, b]

    start = np.log(50 * np.array([won.sum(), (points - won).sum()]) / points.sum())
    a, b = np.exp(minimize(loss, start, jac=True, method="BFGS", options={"gtol": 1e-9}).x)
    sizes, size = np.unique(points, return_inverse=True)
    n, k = sizes[:, None], np.minimum(np.arange(sizes.max() + 1), sizes[:, None])
    chances = np.exp(
        gammaln(n + 1)
        - gammaln(k + 1)
        - gammaln(n - k + 1)
        + betaln(k + a, n - k + b)
        - betaln(a, b)
    )
    at = chances[size, won.astype(int)]
    return chances.cumsum(axis=1)[size, won.astype(int)] - at, at
