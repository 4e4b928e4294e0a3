"""What each player had done before each match, kept by a compiled walk through the rows.

None of this depends on the model's settings. Callees stay in this file, for Numba's cache.
"""

from math import exp, isnan
from typing import Any, NamedTuple

import numpy as np

from tennis_markov.cache.kernels import compiled_if_long
from tennis_markov.core.arrays import Floats
from tennis_markov.forecast.rows import NO_SURFACE, Rows, extended

# Serve points won per hundred, until statistics say otherwise.
USUAL_LEVEL = 60.0
_SURFACE_MEMORY, _RECENT_DAYS = 0.99, 30.0
_RUST_MEMORY, _LONGEST_LAY_OFF = 0.8, 104.0
_STYLE_PRIOR, _STYLE_MEMORY = 10.0, 50.0
# The binomial variance of the sum of two serve shares, each from 75 points.
_STYLE_NOISE = 60.0
_VENUE_RATE, _LEVEL_MEMORY, _LEVEL_PRIOR = 0.02, 0.98, 20.0
# Rows of a memory's `levels`, which has a column for each surface and then one for all.
_TOTAL, _COUNT, _LEVEL, _WEEK = range(4)
# Columns of its `venues`: the serve level above the surface's, and this batch's matches and excess.
_SPEED, _MATCHES, _EXCESS = range(3)
_PLAYER = np.dtype(
    [
        ("seen", "f8"),
        ("best_log_rank", "f8"),
        ("weeks_away", "f8"),
        ("on_surface", "f8", (3,)),
        ("recently", "f8", (3,)),
        ("style", "f8"),
        ("styled", "f8"),
        ("in_batch", "f8"),
    ]
)


class Careers(NamedTuple):
    """An entry for each row and side, as it stood before the row's batch."""

    # Infinite for someone who was never ranked.
    best_log_rank: Floats
    # His last long absence, which fades as he plays.
    weeks_away: Floats
    # His matches at this venue.
    visits: Floats
    # His serve less his return, in points per hundred.
    style: Floats
    # His matches on each surface: over about the last hundred, and over about the last month.
    on_surface: Floats
    recently: Floats
    # For each row: serve points won per hundred on its court, and that less all courts' level.
    level: Floats
    speed: Floats


class Memory(NamedTuple):
    players: np.ndarray
    visits: Floats
    venues: Floats
    levels: Floats


def run(rows: Rows, earlier: Memory | None = None) -> tuple[Careers, Memory]:
    """Go through the rows, from nothing or from a copy of an earlier memory."""
    memory = Memory(
        np.zeros(rows.players.max() + 1, _PLAYER),
        np.zeros(rows.visit.max() + 1),
        np.zeros((rows.venue.max() + 1, 3)),
        np.zeros((4, NO_SURFACE + 1)),
    )
    memory.players["seen"] = np.nan
    memory.players["best_log_rank"] = np.inf
    memory.levels[_WEEK] = -np.inf
    if earlier:
        memory = Memory._make(map(extended, earlier, memory, strict=True))
    n = len(rows.week)
    careers = Careers._make([*np.empty((4, n, 2)), *np.empty((2, n, 2, 3)), *np.empty((2, n))])
    compiled_if_long(_walk, n if earlier else np.inf)(rows, memory, careers)
    return careers, memory


def style_variance(matches: Floats) -> Floats:
    """Of a style that rests on this many matches with statistics."""
    return _STYLE_NOISE / (np.minimum(matches, _STYLE_MEMORY) + _STYLE_PRIOR)


def _start_week(levels: Floats, week: float) -> None:
    """Each surface's serve level leans on that of all surfaces."""
    levels[_WEEK, 0] = week
    overall = (levels[_TOTAL, NO_SURFACE] + USUAL_LEVEL) / (levels[_COUNT, NO_SURFACE] + 1)
    for code in range(NO_SURFACE + 1):
        total = levels[_TOTAL, code] + _LEVEL_PRIOR * overall
        levels[_LEVEL, code] = total / (levels[_COUNT, code] + _LEVEL_PRIOR)
        levels[_TOTAL, code] *= _LEVEL_MEMORY
        levels[_COUNT, code] *= _LEVEL_MEMORY


def _arrive(player: Any, week: float, log_rank: float) -> None:
    if week > player["seen"]:
        days = week - player["seen"]
        away = min(52 * days / 365, _LONGEST_LAY_OFF)
        player["weeks_away"] = max(away, _RUST_MEMORY * player["weeks_away"])
        fade = exp(-days / _RECENT_DAYS)
        for surface in range(3):
            player["recently"][surface] *= fade
    player["seen"] = week
    if log_rank < player["best_log_rank"]:
        player["best_log_rank"] = log_rank
    player["in_batch"] += 1


def _learn_serving(rows: Rows, row: int, memory: Memory, careers: Careers) -> None:
    """Share a match's surprise in serve points among its venue and its players' styles."""
    serve, venue, venues = rows.serve[row], rows.venue[row], memory.venues
    # However many matches a batch has at a venue, its level moves only part of the way.
    matches = venues[venue, _MATCHES]
    moved = (1 - (1 - _VENUE_RATE) ** matches) * venues[venue, _EXCESS] / matches
    venues[venue, _SPEED] += moved / matches
    styles = careers.style[row, 0] + careers.style[row, 1]
    excess = 2 * (serve - careers.level[row] - moved) - styles
    for side in range(2):
        player = memory.players[rows.players[row, side]]
        weight = min(player["styled"], _STYLE_MEMORY) + player["in_batch"] + _STYLE_PRIOR
        player["style"] += excess / weight
    for code in (rows.surface[row], NO_SURFACE):
        memory.levels[_TOTAL, code] += serve
        memory.levels[_COUNT, code] += 1


def _leave(player: Any, surface: int, has_statistics: bool) -> None:
    fade = _SURFACE_MEMORY ** player["in_batch"]
    for code in range(3):
        player["on_surface"][code] *= fade
    player["in_batch"] = 0.0
    if surface != NO_SURFACE:
        player["on_surface"][surface] += 1
        player["recently"][surface] += 1
    if has_statistics:
        player["styled"] += 1


def _walk(rows: Rows, memory: Memory, careers: Careers) -> None:
    players, visits, venues, levels = memory
    for batch in range(len(rows.starts) - 1):
        first, stop = rows.starts[batch], rows.starts[batch + 1]
        if rows.week[first] > levels[_WEEK, 0]:
            _start_week(levels, rows.week[first])

        for row in range(first, stop):
            venue = rows.venue[row]
            careers.level[row] = levels[_LEVEL, rows.surface[row]] + venues[venue, _SPEED]
            careers.speed[row] = careers.level[row] - levels[_LEVEL, NO_SURFACE]
            expected = careers.level[row]
            for side in range(2):
                player = players[rows.players[row, side]]
                _arrive(player, rows.week[row], rows.log_rank[row, side])
                careers.best_log_rank[row, side] = player["best_log_rank"]
                careers.weeks_away[row, side] = player["weeks_away"]
                careers.visits[row, side] = visits[rows.visit[row, side]]
                careers.style[row, side] = player["style"]
                for code in range(3):
                    careers.on_surface[row, side, code] = player["on_surface"][code]
                    careers.recently[row, side, code] = player["recently"][code]
                expected += player["style"] / 2
            if not isnan(rows.serve[row]):
                venues[venue, _MATCHES] += 1
                venues[venue, _EXCESS] += rows.serve[row] - expected

        for row in range(first, stop):
            if not isnan(rows.serve[row]):
                _learn_serving(rows, row, memory, careers)

        for row in range(first, stop):
            venues[rows.venue[row], _MATCHES] = venues[rows.venue[row], _EXCESS] = 0.0
            has_statistics = not isnan(rows.serve[row])
            for side in range(2):
                _leave(players[rows.players[row, side]], rows.surface[row], has_statistics)
                visits[rows.visit[row, side]] += 1
