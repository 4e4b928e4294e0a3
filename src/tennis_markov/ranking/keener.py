"""Keener's first three methods (§5.2; Keener, SIAM Review 35, 1993). Scores are games.

`prior` is a number of imagined drawn matches against the average player of one's group.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from tennis_markov.core.arrays import Floats
from tennis_markov.errors import ConvergenceError
from tennis_markov.ranking.results import Results
from tennis_markov.ranking.solvers import fixed_point, solve, unit

PRIOR = 2.0
_COLLAPSED = 1e-3


def win(results: Results) -> Floats:
    return np.ones(len(results.winner))


def share(results: Results) -> Floats:
    won, lost = results.games
    return won / (won + lost)


def smoothed_share(results: Results) -> Floats:
    won, lost = results.games
    return (won + 1) / (won + lost + 2)


def skewed_share(results: Results) -> Floats:
    """h(x) = ½ + ½·sgn(x − ½)·√|2x − 1|, which rewards winning more than running up the score."""
    lead = 2 * smoothed_share(results) - 1
    return (1 + np.sign(lead) * np.sqrt(np.abs(lead))) / 2


def preference_matrix(results: Results, credit: Callable[[Results], Floats]) -> sparse.csr_array:
    """Each match splits one point. `credit` gives the winner's part."""
    of_winner = credit(results)
    return results.matrix(of_winner, 1 - of_winner)


def eigenvector(
    credit: Callable[[Results], Floats], results: Results, *, prior: float = PRIOR
) -> Floats:
    """The Perron vector of equation 5.5, by the power method of 5.6."""
    earned, played = preference_matrix(results, credit), results.played + prior

    def step(ratings: Floats) -> Floats:
        return results.levelled((earned @ ratings + prior / 2) / played)

    return unit(fixed_point(step, results.size))


def nonlinear(results: Results, *, prior: float = PRIOR, gain: float = 5.0) -> Floats:
    """The fixed point of equations 5.7-5.9, as a share of the best rating.

    His theorem needs f concave, which it is not near zero, so as printed the iteration collapses.
    `gain` multiplies f's argument, which keeps the ratings in its concave range.
    """
    won, lost = results.games
    own, other = np.r_[won, lost], np.r_[lost, won]
    margin = (5 + own + own ** (2 / 3)) / (5 + other + own ** (2 / 3))
    player, opponent = np.r_[results.winner, results.loser], np.r_[results.loser, results.winner]

    def reward(x: Floats) -> Floats:
        return 1 - 2 / (2 + gain * x * (0.05 + gain * x))

    def step(ratings: Floats) -> Floats:
        earned = np.bincount(player, reward(margin * ratings[opponent]))
        return (earned + prior * reward(results.group_mean(ratings))) / (results.played + prior)

    ratings = fixed_point(step, results.size, damping=0, tolerance=1e-10)
    if results.group_mean(ratings).min() < _COLLAPSED:
        raise ConvergenceError("the ratings collapsed to zero. A larger gain or prior helps.")
    ratings = results.levelled(ratings)
    return ratings / ratings.max()


def least_squares(results: Results, *, prior: float = 10.0) -> Floats:
    """The unit vector that minimises Σ(S_ji r_i − S_ij r_j)², by inverse iteration (5.14).

    The diagonal sums the squares of games conceded; as printed, it would rank the loser first. The
    minimum favours players who meet few others, so this method needs a larger prior than the rest.
    """
    scores = results.matrix(*results.games)
    conceded, cross = scores.power(2).sum(axis=0), scores.multiply(scores.T).tocsr()
    # One imagined match must outweigh a typical player's whole misfit, or the minimum puts all of
    # the vector on whoever conceded fewest games.
    misfit = results.group_mean(conceded - cross.sum(axis=1))
    typical = results.group_mean(conceded) / results.group_mean(np.diff(scores.indptr) * 1.0)
    pull = prior * np.maximum(misfit, typical)
    # Keeps the matrix invertible when some ratings fit every score exactly.
    diagonal = conceded + pull + 1e-3 * typical

    def apply(ratings: Floats) -> Floats:
        return diagonal * ratings - cross @ ratings - pull * results.group_mean(ratings)

    def step(ratings: Floats) -> Floats:
        target = ratings * results.group_mean(apply(ratings))
        return results.levelled(solve(apply, diagonal, target, 1e-10, start=ratings))

    return unit(fixed_point(step, results.size, damping=0, tolerance=1e-8))
