"""The dynamic model's compiled filter. Callees stay in this file, for Numba's cache.

Skills are in points won per hundred. A player's strength is his serve plus his return, and his
style is his serve less his return; a match's two serve shares measure the players' difference in
strength and their sum of styles. docs/forecast.md gives the model.
"""

import sys
from math import erfc, exp, isnan, log, pi, sqrt
from typing import Any, NamedTuple

import numpy as np

from tennis_markov.cache.kernels import compiled
from tennis_markov.core.arrays import Flags, Floats, Integers

# Parts of a player's strength, which share one covariance matrix.
LASTING, FORM, CLAY, GRASS, INDOOR = range(5)
PARTS = 5
NO_SURFACE = 3
# Serve points won per hundred, until statistics say otherwise.
USUAL_LEVEL = 60.0
_COMPILE_FROM = 2000
DIRECT, QUALIFIED, QUALIFIED_EARLIER = range(3)
# The tour's usual mix of hard, clay and grass.
_USUAL_MIX = (0.57, 0.33, 0.10)
_TYPICAL_LOG_RANK, _TYPICAL_AGE, _GROWN_UP = 4.5, 25.0, 23.0
_SURFACE_MEMORY, _RECENT_DAYS = 0.99, 30.0
_RUST_MEMORY, _LONGEST_LAY_OFF = 0.8, 104.0
_STYLE_PRIOR, _STYLE_MEMORY = 10.0, 50.0
# The binomial variance of the sum of two serve shares, each from 75 points.
_STYLE_NOISE = 60.0
_VENUE_RATE, _LEVEL_MEMORY = 0.02, 0.98
# Rows of a state's `levels`, which has a column for each surface and then one for all.
_TOTAL, _COUNT, _LEVEL, _WEEK = range(4)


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
    age: float = 0.0
    rank: float = 0.0
    best_rank: float = 0.0
    qualifier: float = 0.0
    qualifier_later: float = 0.0
    surface_share: float = 0.0
    surface_recent: float = 0.0
    venue_experience: float = 0.0
    style: float = 0.0
    style_speed: float = 0.0
    shrink: float = 0.8
    doubt: float = 0.05
    yearly_drift: float = 0.0
    # This needs the lower tiers, without which a player who dropped to them looks idle.
    lay_off: float = 0.0


class Rows(NamedTuple):
    """Matches in schedule order. Arrays with two columns have the winner's first."""

    starts: Integers
    week: Floats
    surface: Integers
    indoor: Flags
    venue: Integers
    players: Integers
    # Numbers each pairing of a player with a venue.
    visit: Integers
    log_rank: Floats
    age: Floats
    entry: Integers
    # The winner's serve share less the loser's; NaN if only the winner is known.
    margin: Floats
    # NaN for a row that only asks for ratings.
    margin_variance: Floats
    # The mean of the two serve shares, or NaN without statistics.
    serve: Floats
    # Whether the lower tiers are on record at this time.
    all_tiers: Flags


class Beliefs(NamedTuple):
    """What the filter held before each row."""

    strength: Floats
    variance: Floats
    style: Floats
    level: Floats
    # Each player's strength and variance on a blend of the surfaces; no rows unless asked for.
    blended: Floats
    shrink: float
    doubt: float


class State(NamedTuple):
    players: np.ndarray
    visits: Floats
    # Each venue's serve level above its surface's, and its matches and their excess in this batch.
    venues: Floats
    levels: Floats


_PLAYER = np.dtype(
    [
        ("mean", "f8", (PARTS,)),
        ("covariance", "f8", (PARTS, PARTS)),
        ("seen", "f8"),
        ("best_log_rank", "f8"),
        ("on_surface", "f8", (3,)),
        ("recently", "f8", (3,)),
        ("style", "f8"),
        ("styled", "f8"),
        ("in_batch", "f8"),
        ("weeks_away", "f8"),
    ]
)


def run(
    settings: Settings, rows: Rows, earlier: State | None = None, blended: bool = False
) -> tuple[Beliefs, State]:
    """Go through the rows, from nothing or from a copy of an earlier state."""
    state = State(
        np.zeros(rows.players.max() + 1, _PLAYER),
        np.zeros(rows.visit.max() + 1),
        np.zeros((rows.venue.max() + 1, 3)),
        np.zeros((4, NO_SURFACE + 1)),
    )
    state.players["seen"], state.levels[_WEEK] = np.nan, -np.inf
    if earlier:
        state = State(
            *(
                np.concatenate([old, new[len(old) :]])
                for old, new in zip(earlier, state, strict=True)
            )
        )
    pairs = np.empty((4, *rows.age.shape))
    s, n = Settings(*map(float, settings)), len(rows.week)
    beliefs = Beliefs(
        pairs[0], pairs[1], pairs[2], np.empty(n), np.empty((n * blended, 2, 2)), s.shrink, s.doubt
    )
    # A short question is answered before Numba would have loaded.
    walk = (
        _walk if earlier and n < _COMPILE_FROM and "numba" not in sys.modules else compiled(_walk)
    )
    walk(s, rows, state, beliefs, pairs[3], np.zeros((3, PARTS)))
    return beliefs, state


def style_variance(matches: Floats) -> Floats:
    """Of a style that rests on this many matches with statistics."""
    return _STYLE_NOISE / (np.minimum(matches, _STYLE_MEMORY) + _STYLE_PRIOR)


def _age_to(
    player: Any, day: float, log_rank: float, age: float, s: Settings, keep: Floats
) -> None:
    """Start a newcomer from his rank, or let time pass for a known player."""
    mean, covariance = player["mean"], player["covariance"]
    spreads = (0.0, s.form_spread, s.clay_spread, s.grass_spread, s.indoor_spread)
    ranked = not isnan(log_rank)
    implied = s.rank_slope * (_TYPICAL_LOG_RANK - (log_rank if ranked else s.unranked))
    if isnan(player["seen"]):
        mean[LASTING], player["best_log_rank"] = implied, s.unranked
        for i in range(PARTS):
            covariance[i, i] = spreads[i] ** 2
        covariance[LASTING, LASTING] = (s.ranked_spread if ranked else s.unranked_spread) ** 2
    elif day > player["seen"]:
        years = (day - player["seen"]) / 365
        growth = s.ageing * (_TYPICAL_AGE - age) + s.youth * max(_GROWN_UP - age, 0.0)
        mean[LASTING] += min(years, 2.0) * growth
        if ranked:
            mean[LASTING] += (1 - exp(-s.rank_pull * years)) * (implied - mean[LASTING])
        keep[LASTING], keep[FORM] = 1.0, exp(-52 * years / abs(s.form_weeks))
        keep[CLAY] = keep[GRASS] = keep[INDOOR] = exp(-abs(s.surface_fade) * years)
        for i in range(PARTS):
            mean[i] *= keep[i]
            for j in range(PARTS):
                covariance[i, j] *= keep[i] * keep[j]
            covariance[i, i] += spreads[i] ** 2 * (1 - keep[i] ** 2)
        covariance[LASTING, LASTING] += s.drift**2 + s.yearly_drift**2 * min(years, 2.0)
        away = min(52 * years, _LONGEST_LAY_OFF)
        player["weeks_away"] = max(away, _RUST_MEMORY * player["weeks_away"])
        fade = exp((player["seen"] - day) / _RECENT_DAYS)
        for surface in range(3):
            player["recently"][surface] *= fade
    player["seen"] = day
    if ranked:
        player["best_log_rank"] = min(player["best_log_rank"], log_rank)


def _adjustment(
    player: Any, surface: int, log_rank: float, age: float, entry: int, s: Settings
) -> float:
    """What is known of a player besides his results."""
    total = s.age * (age - _TYPICAL_AGE) + s.style * player["style"]
    total += s.rank * ((s.unranked if isnan(log_rank) else log_rank) - _TYPICAL_LOG_RANK)
    total += s.best_rank * (player["best_log_rank"] - _TYPICAL_LOG_RANK)
    total += s.qualifier * (entry == QUALIFIED) + s.qualifier_later * (entry == QUALIFIED_EARLIER)
    if surface != NO_SURFACE:
        # Players enter the events that suit them, so a schedule shows a specialist early.
        on, usual = player["on_surface"], _USUAL_MIX[surface]
        total += s.surface_share * log((on[surface] / usual + 5) / (on[0] + on[1] + on[2] + 5))
        total += s.surface_recent * log(1 + player["recently"][surface])
    return float(total)


def _weigh(surface: int, indoor: bool, weights: Floats) -> None:
    """How much each part of a player's strength counts on this court."""
    weights[LASTING], weights[FORM], weights[INDOOR] = 1.0, 1.0, indoor
    for part, code in ((CLAY, 1), (GRASS, 2)):
        weights[part] = _USUAL_MIX[code] if surface == NO_SURFACE else 1.0 * (surface == code)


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


def _learn(
    player: Any, weights: Floats, gain: Floats, shown: float, noise: float, surface: int
) -> None:
    """Take in one match, in which his skill seemed to be `shown`."""
    mean, variance = _skill(player, weights, gain)
    for i in range(PARTS):
        step = gain[i] / (variance + noise)
        player["mean"][i] += step * (shown - mean)
        for j in range(PARTS):
            player["covariance"][i, j] -= step * gain[j]
    player["recently"][surface] += 1


def _as_a_margin(expected: float, doubt: float, noise: float) -> tuple[float, float]:
    """The margin, and its variance, that tell as much as knowing only that it was positive."""
    deviation = sqrt(doubt + noise)
    z = min(max(expected / deviation, -6.0), 6.0)
    shift = sqrt(2 / pi) * exp(-z * z / 2) / erfc(-z / sqrt(2))
    return expected + deviation / (shift + z), deviation**2 / (shift * (shift + z)) - doubt


def _walk(
    s: Settings, rows: Rows, state: State, held: Beliefs, own_skill: Floats, scratch: Floats
) -> None:
    """Each player learns against opponents as they were before the batch, in any order alike."""
    weights, keep, gain = scratch[0], scratch[1], scratch[2]
    players, visits, venues, levels = state
    strength, variance, style, level, blended = held[:5]
    for batch in range(len(rows.starts) - 1):
        first, stop = rows.starts[batch], rows.starts[batch + 1]
        if rows.week[first] > levels[_WEEK, 0]:
            levels[_WEEK, 0] = rows.week[first]
            overall = (levels[_TOTAL, NO_SURFACE] + USUAL_LEVEL) / (levels[_COUNT, NO_SURFACE] + 1)
            for code in range(NO_SURFACE + 1):
                levels[_LEVEL, code] = (levels[_TOTAL, code] + 20 * overall) / (
                    levels[_COUNT, code] + 20
                )
                levels[_TOTAL, code] *= _LEVEL_MEMORY
                levels[_COUNT, code] *= _LEVEL_MEMORY

        for row in range(first, stop):
            surface, venue = rows.surface[row], rows.venue[row]
            level[row] = levels[_LEVEL, surface] + venues[venue, 0]
            for side in range(2):
                player = players[rows.players[row, side]]
                log_rank, age = rows.log_rank[row, side], rows.age[row, side]
                age = _TYPICAL_AGE if isnan(age) else age
                _age_to(player, rows.week[row], log_rank, age, s, keep)
                rust = s.lay_off * log(1 + player["weeks_away"]) if rows.all_tiers[row] else 0.0
                if len(blended):
                    _weigh(NO_SURFACE, False, weights)
                    mean, blended[row, side, 1] = _skill(player, weights, gain)
                    blended[row, side, 0] = (
                        mean + rust + _adjustment(player, NO_SURFACE, log_rank, age, DIRECT, s)
                    )
                _weigh(surface, rows.indoor[row], weights)
                known = rust + _adjustment(player, surface, log_rank, age, rows.entry[row, side], s)
                known += s.venue_experience * log(1 + visits[rows.visit[row, side]])
                known += s.style_speed * player["style"] * (level[row] - levels[_LEVEL, NO_SURFACE])
                own_skill[row, side], variance[row, side] = _skill(player, weights, gain)
                strength[row, side], style[row, side] = (
                    own_skill[row, side] + known,
                    player["style"],
                )
                player["in_batch"] += 1
            if not isnan(rows.serve[row]):
                venues[venue, 1] += 1
                venues[venue, 2] += (
                    rows.serve[row] - level[row] - (style[row, 0] + style[row, 1]) / 2
                )

        for row in range(first, stop):
            margin, noise = rows.margin[row], rows.margin_variance[row]
            if isnan(noise):
                continue
            surface, venue, serve = rows.surface[row], rows.venue[row], rows.serve[row]
            expected = strength[row, 0] - strength[row, 1]
            if isnan(margin):
                margin, noise = _as_a_margin(expected, variance[row, 0] + variance[row, 1], noise)
            elif isnan(serve):
                noise += s.score_noise**2
            # However many matches a batch has at a venue, its level moves only part of the way.
            moved = (
                (1 - (1 - _VENUE_RATE) ** venues[venue, 1])
                * venues[venue, 2]
                / max(venues[venue, 1], 1)
            )
            excess = 2 * (serve - level[row] - moved) - style[row, 0] - style[row, 1]
            _weigh(surface, rows.indoor[row], weights)
            for side in range(2):
                player, opponent = (
                    players[rows.players[row, side]],
                    players[rows.players[row, 1 - side]],
                )
                shown = own_skill[row, side] + (1 - 2 * side) * (margin - expected)
                # An error in the opponent's rating is the same error in each of his matches.
                _learn(
                    player,
                    weights,
                    gain,
                    shown,
                    noise + variance[row, 1 - side] * opponent["in_batch"],
                    surface,
                )
                visits[rows.visit[row, side]] += 1
                if not isnan(serve):
                    weight = (
                        min(player["styled"], _STYLE_MEMORY) + player["in_batch"] + _STYLE_PRIOR
                    )
                    player["style"] += excess / weight
            if not isnan(serve):
                venues[venue, 0] += moved / venues[venue, 1]
                for code in (surface, NO_SURFACE):
                    levels[_TOTAL, code] += serve
                    levels[_COUNT, code] += 1

        for row in range(first, stop):
            venues[rows.venue[row], 1] = venues[rows.venue[row], 2] = 0.0
            for side in range(2):
                player = players[rows.players[row, side]]
                fade = _SURFACE_MEMORY ** player["in_batch"]
                for code in range(3):
                    player["on_surface"][code] = fade * player["on_surface"][code] + (
                        code == rows.surface[row]
                    )
                player["styled"] += not isnan(rows.serve[row])
                player["in_batch"] = 0.0
