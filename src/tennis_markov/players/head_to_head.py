"""The four-parameter model of §4.2.4, integrated.

Each player's serve and return shares are drawn once per match. A's chance on serve is his serve
share, less how far B's return share exceeds the field's (equation 4.14), clipped to [0, 1].
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from tennis_markov.core import limits
from tennis_markov.core.arrays import Floats
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.players import truncated
from tennis_markov.players.parameters import Fits, Parameters
from tennis_markov.scoring.checks import check_format
from tennis_markov.scoring.formats import BEST_OF_FIVE, Format
from tennis_markov.scoring.probabilities import before_the_toss, match_probability

# Lattice steps across [0, 1]. With cubic interpolation this is good to 1e-4 for any fits.
STEPS, _MOST_STEPS = 128, 1024
_NEGLIGIBLE = 1e-6
_JUST_INSIDE = 1e-9
_PAIRS_AT_ONCE = 512


def serve_chance(serve: Floats, opponent_return: Floats, field_return: Floats) -> Floats:
    """Equations 4.14 and 4.15."""
    return np.clip(serve + field_return - opponent_return, 0.0, 1.0)


def shared_field(a: Fits, b: Fits) -> Floats:
    """The field's return share in 4.14. Across two seasons, the mean of the two fields measures
    both of a player's shares against his own."""
    return (a.field_return + b.field_return) / 2


def mean_serve_chances(a: Fits, b: Fits) -> tuple[Floats, Floats]:
    """Both servers' chances when nobody's form varies."""
    field = shared_field(a, b)
    return (
        serve_chance(a.serve_mean, b.return_mean, field),
        serve_chance(b.serve_mean, a.return_mean, field),
    )


@explains_wrong_types
def win_matrix(fits: Parameters, format: Format = BEST_OF_FIVE, steps: int = STEPS) -> Floats:
    """Integrate every pair's match odds over both players' form.

    Args:
        fits: The table of `fit_players`.
        format: How a match is scored. As in chapter 4, the default is best of five.
        steps: Lattice steps across [0, 1]. Fewer are faster and rougher.

    Returns:
        The chance that the player of each row beats the player of each column, to 1e-4.

    Raises:
        InputError: A parameter is missing or out of range, the fits come from different fields, or
            there are more than 4,096.

    Source:
        §4.2.4, equations 4.14 and 4.15.

    Example:
        >>> tm.win_matrix(tm.fit_players("club.csv"))[0].round(2)
        array([0.5 , 0.83, 0.96])
    """
    check_format(format)
    return all_pairs(
        Fits.of(fits), format, limits.check_count("steps", steps, _MOST_STEPS, least=8)
    )


def all_pairs(fits: Fits, format: Format, steps: int = STEPS) -> Floats:
    n = limits.check_count("the number of players", fits.serve_mean.size, limits.PAIRED_PLAYERS)
    if np.ptp(fits.field_return):
        raise InputError("these fits come from different fields: compare them two at a time")
    serve, concede = _lattices(fits, fits.field_return.ravel()[:1], steps)
    used = np.flatnonzero(concede.any(axis=0))
    concede, sums = concede[:, used], np.add.outer(np.arange(serve.shape[1]), used)
    wins = np.zeros((n, n))
    # Each term is a function of A's chance times one of B's, and the two are independent.
    for of_a, of_b in zip(*_separated(format, steps), strict=True):
        wins += (serve @ of_a[sums] @ concede.T) * (concede @ of_b[sums].T @ serve.T)
    return np.clip((wins + 1 - wins.T) / 2, 0, 1)


def pair_chances(a: Fits, b: Fits, format: Format, steps: int = STEPS) -> Floats:
    """The chance that each player of `a` beats his fellow in `b`."""
    return pair_means(a, b, [before_the_toss], format, steps)[0]


def pair_means(
    a: Fits,
    b: Fits,
    chances: Sequence[Callable[[Floats, Floats, Format], Floats]],
    format: Format,
    steps: int,
) -> Floats:
    """A row for each function of the two serve chances: its mean over each pair's form."""
    values, _ = _clipping(steps)
    grids = np.array([chance(values[:, None], values, format) for chance in chances])
    means = np.empty((len(chances), len(a.serve_mean)))
    for start in range(0, means.shape[1], _PAIRS_AT_ONCE):
        rows = slice(start, start + _PAIRS_AT_ONCE)
        of_a, of_b = _serve_weights(
            Fits._make(x[rows] for x in a), Fits._make(x[rows] for x in b), steps
        )
        means[:, rows] = ((of_a @ grids) * of_b).sum(axis=-1)
    return means.clip(0, 1)


def expectation(a: Fits, b: Fits, function: Callable[[Floats, Floats], Floats]) -> float:
    """The mean of `function(p_a, p_b)` over two players' form."""
    values, _ = _clipping(STEPS)
    of_a, of_b = _serve_weights(a, b, STEPS)
    return float(function(*np.meshgrid(values, values, indexing="ij")) @ of_b[0] @ of_a[0])


def form_lattice(a: Fits, b: Fits, steps: int = STEPS) -> tuple[Floats, Floats, Floats]:
    """The lattice's chances on serve for A and for B, and a row of weights for each pair."""
    values, _ = _clipping(steps)
    of_a, of_b = _serve_weights(a, b, steps)
    weights = (of_a[:, :, None] * of_b[:, None, :]).reshape(len(of_a), -1)
    return np.repeat(values, len(values)), np.tile(values, len(values)), weights


def _serve_weights(a: Fits, b: Fits, steps: int) -> tuple[Floats, Floats]:
    """Row by row, the weight on each value of A's chance on serve, and of B's."""
    field = np.reshape(shared_field(a, b), (-1, 1))
    (serve_a, concede_a), (serve_b, concede_b) = (_lattices(x, field, steps) for x in (a, b))
    _, clipping = _clipping(steps)

    def of_sum(serve: Floats, concede: Floats) -> Floats:
        spectrum = np.fft.rfft(serve, 4 * steps) * np.fft.rfft(concede, 4 * steps)
        return np.fft.irfft(spectrum)[:, : len(clipping)] @ clipping

    return of_sum(serve_a, concede_b), of_sum(serve_b, concede_a)


def _lattices(fits: Fits, field_return: Floats, steps: int) -> tuple[Floats, Floats]:
    """Weights for the serve share, and for what a return concedes, shifted up by one."""
    serve, serve_weights = truncated.quadrature(*np.atleast_1d(fits.serve_mean, fits.serve_sd))
    returned, return_weights = truncated.quadrature(
        *np.atleast_1d(fits.return_mean, fits.return_sd)
    )
    return (
        _spread(serve, serve_weights, steps, steps + 4),
        _spread(1 + field_return - returned, return_weights, steps, 2 * steps + 4),
    )


def _spread(nodes: Floats, weights: Floats, steps: int, width: int) -> Floats:
    """Move weight to lattice points (i − 1) / steps, keeping every moment up to the third."""
    below = np.floor(nodes * steps).clip(0)
    t = nodes * steps - below
    shares = (
        -t * (t - 1) * (t - 2) / 6,
        (t + 1) * (t - 1) * (t - 2) / 2,
        -(t + 1) * t * (t - 2) / 2,
        (t + 1) * t * (t - 1) / 6,
    )
    first = (below.astype(np.intp) + width * np.arange(len(nodes))[:, None]).ravel()
    spread = sum(
        np.bincount(first + offset, (weights * share).ravel(), len(nodes) * width)
        for offset, share in enumerate(shares)
    )
    return np.reshape(spread, (len(nodes), width))


@lru_cache(maxsize=4)
def _clipping(steps: int) -> tuple[Floats, Floats]:
    """The values that a clipped chance takes, and how each sum of two lattice points maps to them.

    Match odds jump where both servers are perfect, so half of the weight at an edge stays inside.
    """
    inner = np.arange(1, steps) / steps
    values = np.concatenate([[0, _JUST_INSIDE], inner, [1 - _JUST_INSIDE, 1]])
    position = np.arange(3 * steps + 7) - steps - 2
    clipping = np.eye(len(values))[np.clip(position + 1, 0, steps + 2)]
    clipping[position == 0, :2] = clipping[position == steps, -2:] = 0.5
    return values, clipping


@lru_cache(maxsize=16)
def _separated(format: Format, steps: int) -> tuple[Floats, Floats]:
    """Match odds as a short sum of products, by singular value decomposition."""
    values, clipping = _clipping(steps)
    left, sizes, right = np.linalg.svd(match_probability(values[:, None], values, format))
    # A coarser lattice is less accurate anyway, and needs fewer terms.
    terms = sizes > _NEGLIGIBLE * (STEPS / steps) ** 4 * sizes[0]
    return (clipping @ (left * sizes)[:, terms]).T, right[terms] @ clipping.T
