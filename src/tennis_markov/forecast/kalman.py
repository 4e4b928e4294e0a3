"""The dynamic model's compiled filter. Callees stay in this file, for Numba's cache.

Skills are in points won per hundred. A player's strength is his serve plus his return, and a
match's two serve shares measure the players' difference in strength. See docs/forecast.md.
"""

from math import erfc, exp, isnan, pi, sqrt
from typing import Any, NamedTuple

import numpy as np

from tennis_markov.cache.kernels import compiled_if_long
from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.forecast.rows import USUAL_MIX, Rows, extended

# Parts of a player's skill, which share one covariance matrix.
LASTING, FORM, CLAY, GRASS, INDOOR = range(5)
PARTS = 5
TYPICAL_LOG_RANK, TYPICAL_AGE, _GROWN_UP = 4.5, 25.0, 23.0
_PLAYER = np.dtype(
    [
        ("mean", "f8", (PARTS,)),
        ("covariance", "f8", (PARTS, PARTS)),
        ("seen", "f8"),
        # What growth or decline with age has added to `mean`, and results have not yet replaced.
        ("aged", "f8", (PARTS,)),
    ]
)
# How much each part counts outdoors on hard, clay, grass, and a blend of the three.
_OUTDOORS = np.array([[1, 1, 0, 0, 0], [1, 1, 1, 0, 0], [1, 1, 0, 1, 0], [1, 1, *USUAL_MIX[1:], 0]])
_NO_VIEWS = np.empty((0, PARTS))


class Settings(NamedTuple):
    """The defaults are where fitting starts; fitted.json holds the values in use."""

    rank_slope: float = 3.0
    rank_pull: float = 0.3
    unranked: float = 7.0
    ranked_spread: float = 3.0
    unranked_spread: float = 4.0
    drift: float = 0.3
    form_spread: float = 1.5
    form_weeks: float = 10.0
    clay_spread: float = 1.5
    grass_spread: float = 1.0
    indoor_spread: float = 1.0
    surface_fade: float = 0.1
    ageing: float = 0.0
    youth: float = 0.0
    score_noise: float = 4.0
    shrink: float = 0.8
    doubt: float = 0.05
    yearly_drift: float = 0.0


class Beliefs(NamedTuple):
    """What the filter held of each row's two players before it."""

    strength: Floats
    variance: Floats
    # The mean and variance of his skill under each of the weightings that were asked for.
    viewed: Floats


def court_weights(surface: Integers, indoor: Flags) -> Floats:
    """How much each part of a player's skill counts on each of these courts."""
    weights = _OUTDOORS[surface]
    weights[:, INDOOR] = indoor
    return weights


def run(
    settings: Settings,
    rows: Rows,
    known: Floats,
    earlier: np.ndarray | None = None,
    views: Floats = _NO_VIEWS,
) -> tuple[Beliefs, np.ndarray]:
    """Go through the rows, from nothing or from a copy of the players' earlier state.

    `known` is what the predictors add to each skill. Each row of `views` weights the parts.
    """
    players = np.zeros(rows.players.max() + 1, _PLAYER)
    players["seen"] = np.nan
    if earlier is not None:
        players = extended(earlier, players)
    n = len(rows.week)
    beliefs = Beliefs(np.empty((n, 2)), np.empty((n, 2)), np.empty((n, 2, len(views), 2)))
    walk = compiled_if_long(_walk, np.inf if earlier is None else n)
    floats = Settings(*map(float, settings))
    in_batch, scratch = np.zeros(len(players)), np.zeros((3, PARTS))
    walk(floats, rows, known, _OUTDOORS, views, players, beliefs, in_batch, scratch)
    return beliefs, players


def _age_to(
    player: Any, day: float, log_rank: float, age: float, s: Settings, keep: Floats
) -> None:
    """Start a newcomer from his rank, or let time pass for a known player."""
    mean, covariance, aged = player["mean"], player["covariance"], player["aged"]
    spreads = (0.0, s.form_spread, s.clay_spread, s.grass_spread, s.indoor_spread)
    ranked = not isnan(log_rank)
    implied = s.rank_slope * (TYPICAL_LOG_RANK - (log_rank if ranked else s.unranked))
    if isnan(player["seen"]):
        mean[LASTING] = implied
        for i in range(PARTS):
            covariance[i, i] = spreads[i] ** 2
        covariance[LASTING, LASTING] = (s.ranked_spread if ranked else s.unranked_spread) ** 2
    elif day > player["seen"]:
        years = (day - player["seen"]) / 365
        if not isnan(age):
            growth = s.ageing * (TYPICAL_AGE - age) + s.youth * max(_GROWN_UP - age, 0.0)
            mean[LASTING] += min(years, 2.0) * growth
            aged[LASTING] += min(years, 2.0) * growth
        if ranked:
            pull = 1 - exp(-s.rank_pull * years)
            mean[LASTING] += pull * (implied - mean[LASTING])
            aged[LASTING] -= pull * aged[LASTING]
        keep[LASTING], keep[FORM] = 1.0, exp(-52 * years / abs(s.form_weeks))
        keep[CLAY] = keep[GRASS] = keep[INDOOR] = exp(-abs(s.surface_fade) * years)
        for i in range(PARTS):
            mean[i] *= keep[i]
            aged[i] *= keep[i]
            for j in range(PARTS):
                covariance[i, j] *= keep[i] * keep[j]
            covariance[i, i] += spreads[i] ** 2 * (1 - keep[i] ** 2)
        covariance[LASTING, LASTING] += s.drift**2 + s.yearly_drift**2 * min(years, 2.0)
    player["seen"] = day


def _weigh(outdoors: Floats, surface: int, indoor: bool, weights: Floats) -> None:
    for part in range(PARTS):
        weights[part] = outdoors[surface, part]
    weights[INDOOR] = indoor


def _skill(player: Any, weights: Floats, gain: Floats) -> tuple[float, float]:
    """The mean and variance of strength here; `gain` gets its covariance with each part."""
    mean = variance = 0.0
    for i in range(PARTS):
        gain[i] = 0.0
        for j in range(PARTS):
            gain[i] += player["covariance"][i, j] * weights[j]
        mean += player["mean"][i] * weights[i]
        variance += gain[i] * weights[i]
    return mean, variance


def _learn(player: Any, weights: Floats, gain: Floats, shown: float, noise: float) -> None:
    """Take in one match, in which his skill seemed to be `shown`."""
    mean, variance = _skill(player, weights, gain)
    aged = 0.0
    for i in range(PARTS):
        aged += player["aged"][i] * weights[i]
    for i in range(PARTS):
        step = gain[i] / (variance + noise)
        player["mean"][i] += step * (shown - mean)
        player["aged"][i] -= step * aged
        for j in range(PARTS):
            player["covariance"][i, j] -= step * gain[j]


def _as_a_margin(expected: float, doubt: float, noise: float) -> tuple[float, float]:
    """The margin, and its variance, that tell as much as knowing only that it was positive."""
    deviation = sqrt(doubt + noise)
    z = min(max(expected / deviation, -6.0), 6.0)
    shift = sqrt(2 / pi) * exp(-z * z / 2) / erfc(-z / sqrt(2))
    return expected + deviation / (shift + z), deviation**2 / (shift * (shift + z)) - doubt


def _walk(
    s: Settings,
    rows: Rows,
    known: Floats,
    outdoors: Floats,
    views: Floats,
    players: np.ndarray,
    held: Beliefs,
    in_batch: Floats,
    scratch: Floats,
) -> None:
    """Each player learns against opponents as they were before the batch, in any order alike."""
    weights, keep, gain = scratch[0], scratch[1], scratch[2]
    strength, variance, viewed = held
    for batch in range(len(rows.starts) - 1):
        first, stop = rows.starts[batch], rows.starts[batch + 1]
        for row in range(first, stop):
            _weigh(outdoors, rows.surface[row], rows.indoor[row], weights)
            for side in range(2):
                player = players[rows.players[row, side]]
                log_rank, age = rows.log_rank[row, side], rows.age[row, side]
                _age_to(player, rows.week[row], log_rank, age, s, keep)
                skill, variance[row, side] = _skill(player, weights, gain)
                strength[row, side] = skill + known[row, side]
                for view in range(len(views)):
                    seen = _skill(player, views[view], gain)
                    viewed[row, side, view, 0], viewed[row, side, view, 1] = seen
                in_batch[rows.players[row, side]] += 1

        for row in range(first, stop):
            margin, noise = rows.margin[row], rows.margin_variance[row]
            if isnan(noise):
                continue
            expected = strength[row, 0] - strength[row, 1]
            if isnan(margin):
                margin, noise = _as_a_margin(expected, variance[row, 0] + variance[row, 1], noise)
            elif isnan(rows.serve[row]):
                noise += s.score_noise**2
            _weigh(outdoors, rows.surface[row], rows.indoor[row], weights)
            for side in range(2):
                surprise = margin - expected if side == 0 else expected - margin
                shown = strength[row, side] - known[row, side] + surprise
                # An error in the opponent's rating is the same error in each of his matches.
                doubt = variance[row, 1 - side] * in_batch[rows.players[row, 1 - side]]
                _learn(players[rows.players[row, side]], weights, gain, shown, noise + doubt)

        for row in range(first, stop):
            in_batch[rows.players[row, 0]] = in_batch[rows.players[row, 1]] = 0.0
