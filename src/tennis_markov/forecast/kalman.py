"""The dynamic model's compiled filter. Callees stay in this file, for Numba's cache.

Skills are in points won per hundred. A player's strength is his serve plus his return, and his
style is his serve less his return; a match's two serve shares measure the players' difference in
strength and their sum of styles. docs/forecast.md gives the model.
"""

from math import exp, isnan, log
from typing import Any, NamedTuple

import numpy as np
from numba import njit

# Parts of a player's strength, which share one covariance matrix.
LASTING, FORM, CLAY, GRASS, INDOOR = range(5)
PARTS = 5
NO_SURFACE = 3
# The tour's usual mix of hard, clay and grass.
_USUAL_MIX = (0.57, 0.33, 0.10)
_TYPICAL_LOG_RANK, _TYPICAL_AGE, _GROWN_UP = 4.5, 25.0, 23.0
_SURFACE_MEMORY, _RECENT_DAYS = 0.99, 30.0
_STYLE_PRIOR, _STYLE_MEMORY = 10.0, 50.0
_VENUE_RATE, _LEVEL_MEMORY = 0.02, 0.98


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


class Rows(NamedTuple):
    """Matches in schedule order. Arrays with two columns have the winner's first."""

    starts: Any
    day: Any
    surface: Any
    indoor: Any
    venue: Any
    players: Any
    # Numbers each pairing of a player with a venue.
    visit: Any
    log_rank: Any
    age: Any
    qualifier: Any
    # The winner's serve share less the loser's, or NaN for a row that only asks for ratings.
    margin: Any
    margin_variance: Any
    # The mean of the two serve shares, or NaN without statistics.
    serve: Any


_PLAYER = np.dtype(
    [
        ("mean", "f8", (PARTS,)),
        ("covariance", "f8", (PARTS, PARTS)),
        ("seen", "f8"),
        ("played", "f8"),
        ("best_log_rank", "f8"),
        ("on_surface", "f8", (3,)),
        ("recently", "f8", (3,)),
        ("style", "f8"),
        ("styled", "f8"),
    ]
)


def run(settings: Settings, rows: Rows) -> tuple[Any, Any, Any]:
    """Before each match: both players' strengths and styles, and the court's serve level."""
    players = np.zeros(rows.players.max() + 1, _PLAYER)
    players["seen"] = players["played"] = np.nan
    visits, venues = np.zeros(rows.visit.max() + 1), np.zeros(rows.venue.max() + 1)
    out = np.empty(rows.age.shape), np.empty(rows.age.shape), np.empty(len(rows.day))
    _walk(
        Settings(*map(float, settings)), rows, players, visits, venues, np.zeros((9, PARTS)), *out
    )
    return out


@njit(error_model="numpy")
def _age_to(player: Any, day: float, log_rank: float, age: float, s: Settings, keep: Any) -> None:
    """Start a newcomer from his rank, or let time pass for a known player."""
    mean, covariance = player.mean, player.covariance
    spreads = (0.0, s.form_spread, s.clay_spread, s.grass_spread, s.indoor_spread)
    ranked = not isnan(log_rank)
    implied = s.rank_slope * (_TYPICAL_LOG_RANK - (log_rank if ranked else s.unranked))
    if isnan(player.seen):
        mean[LASTING], player.best_log_rank = implied, s.unranked
        for i in range(PARTS):
            covariance[i, i] = spreads[i] ** 2
        covariance[LASTING, LASTING] = (s.ranked_spread if ranked else s.unranked_spread) ** 2
    elif day > player.seen:
        years = (day - player.seen) / 365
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
        covariance[LASTING, LASTING] += s.drift**2
        fade = exp((player.seen - day) / _RECENT_DAYS)
        for surface in range(3):
            player.recently[surface] *= fade
    player.seen = day
    if ranked:
        player.best_log_rank = min(player.best_log_rank, log_rank)


@njit(error_model="numpy")
def _adjustment(
    player: Any, surface: int, log_rank: float, age: float, qualifier: bool, s: Settings
) -> float:
    """What is known of a player besides his results."""
    total = s.age * (age - _TYPICAL_AGE) + s.style * player.style
    total += s.rank * ((s.unranked if isnan(log_rank) else log_rank) - _TYPICAL_LOG_RANK)
    total += s.best_rank * (player.best_log_rank - _TYPICAL_LOG_RANK)
    if qualifier:
        total += s.qualifier_later if player.seen == player.played else s.qualifier
    if surface != NO_SURFACE:
        # Players enter the events that suit them, so a schedule shows a specialist early.
        on, usual = player.on_surface, _USUAL_MIX[surface]
        total += s.surface_share * log((on[surface] / usual + 5) / (on[0] + on[1] + on[2] + 5))
        total += s.surface_recent * log(1 + player.recently[surface])
    return total


@njit(error_model="numpy")
def _weigh(surface: int, indoor: bool, weights: Any) -> None:
    """How much each part of a player's strength counts on this court."""
    weights[LASTING], weights[FORM], weights[INDOOR] = 1.0, 1.0, indoor
    for part, code in ((CLAY, 1), (GRASS, 2)):
        weights[part] = _USUAL_MIX[code] if surface == NO_SURFACE else 1.0 * (surface == code)


@njit(error_model="numpy")
def _skill(player: Any, weights: Any, gain: Any) -> tuple[float, float]:
    """The mean and variance of strength here; `gain` gets its covariance with each part."""
    mean = variance = 0.0
    for i in range(PARTS):
        gain[i] = 0.0
        for j in range(PARTS):
            gain[i] += player.covariance[i, j] * weights[j]
        mean += player.mean[i] * weights[i]
        variance += gain[i] * weights[i]
    return mean, variance


@njit(error_model="numpy")
def _learn(player: Any, gain: Any, surprise: float, variance: float, surface: int) -> None:
    for i in range(PARTS):
        player.mean[i] += gain[i] * surprise / variance
        for j in range(PARTS):
            player.covariance[i, j] -= gain[i] * gain[j] / variance
    for code in range(3):
        player.on_surface[code] *= _SURFACE_MEMORY
    player.on_surface[surface] += 1
    player.recently[surface] += 1
    player.played = player.seen


@njit(cache=True, nogil=True, error_model="numpy")
def _walk(
    s: Settings,
    rows: Rows,
    players: Any,
    visits: Any,
    venues: Any,
    scratch: Any,
    strength: Any,
    style: Any,
    level: Any,
) -> None:
    weights, keep, gain_a, gain_b = scratch[0], scratch[1], scratch[2], scratch[3]
    # Serve totals by surface, with all surfaces last. Levels change only between weeks.
    totals, counts, levels, skill = scratch[4], scratch[5], scratch[6], scratch[7]
    adjusted = np.empty(strength.shape)
    for batch in range(len(rows.starts) - 1):
        first, stop = rows.starts[batch], rows.starts[batch + 1]
        if first == 0 or rows.day[first] > rows.day[first - 1]:
            levels[NO_SURFACE] = (totals[NO_SURFACE] + 60) / (counts[NO_SURFACE] + 1)
            for code in range(NO_SURFACE + 1):
                levels[code] = (totals[code] + 20 * levels[NO_SURFACE]) / (counts[code] + 20)
                totals[code] *= _LEVEL_MEMORY
                counts[code] *= _LEVEL_MEMORY

        for row in range(first, stop):
            surface = rows.surface[row]
            level[row] = levels[surface] + venues[rows.venue[row]]
            _weigh(surface, rows.indoor[row], weights)
            for side in range(2):
                player = players[rows.players[row, side]]
                log_rank, age = rows.log_rank[row, side], rows.age[row, side]
                age = _TYPICAL_AGE if isnan(age) else age
                _age_to(player, rows.day[row], log_rank, age, s, keep)
                known = _adjustment(player, surface, log_rank, age, rows.qualifier[row, side], s)
                known += s.venue_experience * log(1 + visits[rows.visit[row, side]])
                known += s.style_speed * player.style * (level[row] - levels[NO_SURFACE])
                adjusted[row, side], style[row, side] = known, player.style
                strength[row, side] = known + _skill(player, weights, gain_a)[0]

        for row in range(first, stop):
            if isnan(rows.margin[row]):
                continue
            surface, serve = rows.surface[row], rows.serve[row]
            a, b = players[rows.players[row, 0]], players[rows.players[row, 1]]
            _weigh(surface, rows.indoor[row], weights)
            skill[0], variance_a = _skill(a, weights, gain_a)
            skill[1], variance_b = _skill(b, weights, gain_b)
            surprise = rows.margin[row] - skill[0] - adjusted[row, 0] + skill[1] + adjusted[row, 1]
            variance = variance_a + variance_b + rows.margin_variance[row]
            variance += s.score_noise**2 if isnan(serve) else 0.0
            _learn(a, gain_a, surprise, variance, surface)
            _learn(b, gain_b, -surprise, variance, surface)
            visits[rows.visit[row, 0]] += 1
            visits[rows.visit[row, 1]] += 1
            if not isnan(serve):
                excess = 2 * (serve - level[row]) - a.style - b.style
                venues[rows.venue[row]] += _VENUE_RATE * excess / 2
                for player in (a, b):
                    player.styled = min(player.styled + 1, _STYLE_MEMORY)
                    player.style += excess / (player.styled + _STYLE_PRIOR)
                for code in (surface, NO_SURFACE):
                    totals[code] += serve
                    counts[code] += 1
