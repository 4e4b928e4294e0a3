"""Is form Gaussian? The dissertation's test, judged against seasons in which it is.

Gaussian form does not give Gaussian shares. A share is a ratio of small counts, and how many points
are played depends on who wins them. So the test's own p-value is too harsh.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import betaln, digamma, gammaln, ndtr

from tennis_markov.core.arrays import Floats
from tennis_markov.players.goodness import chi_square
from tennis_markov.study.new_data.chance import binomial_variance, replayed_counts

LEVEL = 0.1
# The dissertation's number for a season.
_CLASSES = 12
# Each null season is drawn, without replacement, from a pool this many times its size.
_POOL, _NULL_SEASONS = 5, 199


def normality(
    won: Floats, points: Floats, best_of: Floats, generator: np.random.Generator
) -> dict[str, float]:
    """The counts have a row per match, and a column per player."""
    real = chi_square((won / points).ravel(), _CLASSES)
    null_won, null_points = _gaussian_form(won, points, best_of, generator)
    pool, size = null_won / null_points, len(won)
    seasons = (generator.choice(pool, size, replace=False) for _ in range(_NULL_SEASONS))
    statistics = np.array([chi_square(x.ravel(), _CLASSES).statistic for x in seasons])
    return {
        "chi_square": real.statistic,
        "p_value": real.p_value,
        "rejected_under_null": float(np.mean(statistics > real.limit)),
        "calibrated_p": (1 + np.sum(statistics >= real.statistic)) / (1 + _NULL_SEASONS),
        "beta_binomial_gain": beta_binomial_gain(won.ravel(), points.ravel()),
        "gain_under_null": beta_binomial_gain(null_won[:size].ravel(), null_points[:size].ravel()),
    }


def _gaussian_form(
    won: Floats, points: Floats, best_of: Floats, generator: np.random.Generator
) -> tuple[Floats, Floats]:
    """Matches whose two serve chances are jointly Gaussian, and whose shares have the real moments.

    One trial season shows how far the chain moves those moments, which is then allowed for.
    """

    def played(moments: Floats, copies: int) -> tuple[Floats, Floats]:
        mean, of_sum, of_difference = moments.clip(min=0)
        shared, lead = generator.standard_normal((2, copies * len(won)))
        shared, lead = np.sqrt(of_sum) * shared, np.sqrt(of_difference) * lead
        chances = mean + np.c_[shared + lead, shared - lead] / 2
        counts = replayed_counts(chances, np.tile(best_of, copies), generator)
        return counts[0].astype(float), counts[1].astype(float)

    wanted = _moments(won, points)
    first_guess = wanted - 2 * binomial_variance(won, points) * np.array([0, 1, 1])
    return played(first_guess + wanted - _moments(*played(first_guess, 1)), _POOL)


def _moments(won: Floats, points: Floats) -> Floats:
    """The mean share, and the variances of the sum and of the difference of a match's two."""
    a, b = (won / points).T
    return np.array([np.mean(a + b) / 2, np.var(a + b), np.mean((a - b) ** 2)])


def beta_binomial_gain(won: Floats, points: Floats) -> float:
    """The fitted beta-binomial's log likelihood per observation, less the Gaussian's."""
    a, b = _beta_shapes(won, points)
    orders = gammaln(points + 1) - gammaln(won + 1) - gammaln(points - won + 1)
    beta_binomial = orders + betaln(won + a, points - won + b) - betaln(a, b)
    # The Gaussian as a distribution of counts, so that the two likelihoods compare.
    mean, sd = (won / points).mean(), (won / points).std(ddof=1)
    below, above = (ndtr(((won + half) / points - mean) / sd) for half in (-0.5, 0.5))
    gaussian = np.log(np.maximum(above - below, 1e-300))
    # The optimiser's last digits differ between machines.
    return round(float(np.mean(beta_binomial - gaussian)), 5)


def _beta_shapes(won: Floats, points: Floats) -> Floats:
    """By maximum likelihood. Few counts are distinct, so each is weighed by how often it occurs."""
    counts, kinds = np.arange(points.max() + 1), (won, points - won, points)
    weights = np.array([np.bincount(x.astype(int), minlength=len(counts)) for x in kinds])

    def loss(logs: Floats) -> tuple[float, Floats]:
        a, b = np.exp(logs)
        shapes = np.array([[a], [b], [a + b]])
        terms, slopes = (
            (weights * (f(counts + shapes) - f(shapes))).sum(axis=1) / len(points)
            for f in (gammaln, digamma)
        )
        return float(terms[2] - terms[:2].sum()), (slopes[2] - slopes[:2]) * [a, b]

    start = np.log(50 * np.array([won.sum(), (points - won).sum()]) / points.sum())
    return np.exp(minimize(loss, start, jac=True, method="BFGS", options={"gtol": 1e-7}).x)
