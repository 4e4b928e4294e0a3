"""The four-parameter model of §4.2.4, integrated.

Each player's serve and return shares are drawn once per match. A's chance on serve is his serve
share, less how far B's return share exceeds the field's (equation 4.14), clipped to [0, 1].
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov import limits
from tennis_markov.arrays import Chance, Floats
from tennis_markov.errors import InputError
from tennis_markov.players import truncated
from tennis_markov.players.parameters import PARAMETERS
from tennis_markov.scoring.checks import probability
from tennis_markov.scoring.formats import BEST_OF_FIVE, Format
from tennis_markov.scoring.probabilities import match_probability

# A row of `fit_players`, or any mapping with its four parameters and `field_return`.
Fit = Mapping[str, Any]
# Lattice steps across [0, 1]. With cubic interpolation this is good to 1e-4 for any fits.
STEPS = 128
_NEGLIGIBLE = 1e-6
_JUST_INSIDE = 1e-9
_PAIRS_AT_ONCE = 512


def serve_chance(serve: Chance, opponent_return: Chance, field_return: Chance) -> Chance:
    """Equations 4.14 and 4.15."""
    return np.clip(serve + field_return - opponent_return, 0.0, 1.0)


def shared_field(a: Fit, b: Fit) -> Chance:
    """The field's return share in 4.14. Across two seasons, the mean of the two fields measures
    both of a player's shares against his own."""
    return (a["field_return"] + b["field_return"]) / 2


def mean_serve_chances(a: Fit, b: Fit) -> tuple[Chance, Chance]:
    """Both servers' chances when nobody's form varies."""
    field = shared_field(a, b)
    return (
        serve_chance(a["serve_mean"], b["return_mean"], field),
        serve_chance(b["serve_mean"], a["return_mean"], field),
    )


def check_fits(fits: Fit | pd.DataFrame) -> None:
    for name in [*PARAMETERS, "field_return"]:
        if name not in fits:
            raise InputError(f"a fit needs {name}")
        probability(name, fits[name])


def win_matrix(fits: pd.DataFrame, format: Format = BEST_OF_FIVE, steps: int = STEPS) -> Floats:
    """The chance that the player of each row beats the player of each column."""
    limits.check_count("the number of players", len(fits), limits.PAIRED_PLAYERS)
    check_fits(fits)
    if fits["field_return"].nunique() > 1:
        raise InputError("these fits come from different fields: compare them two at a time")
    serve, concede = _lattices(fits, fits["field_return"].iloc[0], steps)
    used = np.flatnonzero(concede.any(axis=0))
    concede, sums = concede[:, used], np.add.outer(np.arange(serve.shape[1]), used)
    wins = np.zeros((len(fits), len(fits)))
    # Each term is a function of A's chance times one of B's, and the two are independent.
    for of_a, of_b in zip(*_separated(format, steps), strict=True):
        wins += (serve @ of_a[sums] @ concede.T) * (concede @ of_b[sums].T @ serve.T)
    return np.clip((wins + 1 - wins.T) / 2, 0, 1)


def pair_chances(a: pd.DataFrame, b: pd.DataFrame, format: Format, steps: int = STEPS) -> Floats:
    """The chance that each player of `a` beats the player in the same row of `b`."""
    values, _ = _clipping(steps)
    odds, chances = match_probability(values[:, None], values, format), np.empty(len(a))
    for start in range(0, len(a), _PAIRS_AT_ONCE):
        rows = slice(start, start + _PAIRS_AT_ONCE)
        of_a, of_b = _serve_weights(a.iloc[rows], b.iloc[rows], steps)
        chances[rows] = ((of_a @ odds) * of_b).sum(axis=1)
    return chances.clip(0, 1)


def expectation(a: Fit, b: Fit, function: Callable[[Floats, Floats], Any]) -> Any:
    """The mean of `function(p_a, p_b)` over both players' form. Leading axes are kept."""
    check_fits(a)
    check_fits(b)
    values, _ = _clipping(STEPS)
    of_a, of_b = _serve_weights(pd.DataFrame([dict(a)]), pd.DataFrame([dict(b)]), STEPS)
    return function(*np.meshgrid(values, values, indexing="ij")) @ of_b[0] @ of_a[0]


def _serve_weights(a: pd.DataFrame, b: pd.DataFrame, steps: int) -> tuple[Floats, Floats]:
    """Row by row, the weight on each value of A's chance on serve, and of B's."""
    field = (a["field_return"].to_numpy() + b["field_return"].to_numpy())[:, None] / 2
    (serve_a, concede_a), (serve_b, concede_b) = (_lattices(x, field, steps) for x in (a, b))
    _, clipping = _clipping(steps)

    def of_sum(serve: Floats, concede: Floats) -> Floats:
        spectrum = np.fft.rfft(serve, 4 * steps) * np.fft.rfft(concede, 4 * steps)
        return np.fft.irfft(spectrum)[:, : len(clipping)] @ clipping

    return of_sum(serve_a, concede_b), of_sum(serve_b, concede_a)


def _lattices(fits: pd.DataFrame, field_return: Chance, steps: int) -> tuple[Floats, Floats]:
    """Weights for the serve share, and for what a return concedes, shifted up by one."""
    serve, serve_weights = truncated.quadrature(*fits[PARAMETERS[:2]].to_numpy(float).T)
    returned, return_weights = truncated.quadrature(*fits[PARAMETERS[2:]].to_numpy(float).T)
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
