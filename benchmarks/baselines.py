"""What a competent programmer would write first. None of it shares code with the library."""

# ruff: noqa: NPY002 (these are Numba's own generator calls)
from typing import Any

import numpy as np
from numba import njit

IID, HOT_HAND, WHITE_NOISE = range(3)


@njit
def _holds(p: float, effect: int) -> bool:
    server = receiver = 0
    chance = p
    while max(server, receiver) < 4 or abs(server - receiver) < 2:
        won = np.random.random() < chance
        if won:
            server += 1
        else:
            receiver += 1
        if effect == HOT_HAND:
            chance = 1.2 * p if won else p
        elif effect == WHITE_NOISE:
            chance = p * (0.8 + 0.4 * np.random.random())
    return server > receiver


@njit
def _wins_tiebreak(p_a: float, p_b: float, a_first: bool) -> bool:
    a = b = 0
    while max(a, b) < 7 or abs(a - b) < 2:
        a_serves = a_first == ((a + b + 1) // 2 % 2 == 0)
        if np.random.random() < (p_a if a_serves else 1 - p_b):
            a += 1
        else:
            b += 1
        if a + b > 1000:
            return np.random.random() < 0.5
    return a > b


@njit
def _wins_match(p_a: float, p_b: float, effect: int) -> bool:
    sets_a = sets_b = 0
    a_serves = True
    while max(sets_a, sets_b) < 3:
        a = b = 0
        while max(a, b) < 7 and (max(a, b) < 6 or abs(a - b) < 2):
            if a == b == 6:
                won = _wins_tiebreak(p_a, p_b, a_serves)
            else:
                won = _holds(p_a, effect) if a_serves else not _holds(p_b, IID)
            a, b, a_serves = a + won, b + (not won), not a_serves
        sets_a, sets_b = sets_a + (a > b), sets_b + (b > a)
    return sets_a > sets_b


@njit
def scalar_matches(p_a: float, p_b: float, effect: int, n: int) -> int:
    np.random.seed(1)
    wins = 0
    for _ in range(n):
        wins += _wins_match(p_a, p_b, effect)
    return wins


@njit
def _share(mean: float, sd: float) -> float:
    while True:
        value = np.random.normal(mean, sd)
        if 0 <= value <= 1:
            return value


@njit
def scalar_gaussian_matches(a: Any, b: Any, field: float, n: int) -> int:
    np.random.seed(1)
    wins = 0
    for _ in range(n):
        p_a = _share(a[0], a[1]) + field - _share(b[2], b[3])
        p_b = _share(b[0], b[1]) + field - _share(a[2], a[3])
        wins += _wins_match(p_a, p_b, IID)
    return wins


def numpy_tournaments(wins: Any, n: int, random: bool) -> Any:
    generator = np.random.default_rng(1)
    orders = np.tile(np.arange(len(wins)), (n, 1))
    return numpy_play(wins, generator.permuted(orders, axis=1) if random else orders, generator)


def numpy_play(wins: Any, alive: Any, generator: np.random.Generator) -> Any:
    """Rounds won by each player, summed over tournaments: row r counts the winners of round r."""
    counts = []
    while alive.shape[1] > 1:
        a, b = alive[:, ::2], alive[:, 1::2]
        alive = np.where(generator.random(a.shape) < wins[a, b], a, b)
        counts.append(np.bincount(alive.ravel(), minlength=len(wins)))
    return np.array(counts)


def numpy_draw_odds(wins: Any, orders: Any) -> Any:
    """Each player's exact chance of the title, averaged over these draws."""
    titles = np.zeros(len(wins))
    for block in np.array_split(orders.astype(np.intp), -(-len(orders) // 64)):
        alive, size = np.ones(block.shape), 1
        while size < block.shape[1]:
            players, odds = (x.reshape(len(block), -1, 2, size) for x in (block, alive))
            beats = wins[players[:, :, 0, :, None], players[:, :, 1, None, :]]
            upper = (beats @ odds[:, :, 1, :, None])[..., 0]
            lower = (odds[:, :, 0, None, :] @ (1 - beats))[..., 0, :]
            alive, size = (odds * np.stack([upper, lower], axis=2)).reshape(block.shape), 2 * size
        titles += np.bincount(block.ravel(), alive.ravel(), len(wins))
    return titles / len(orders)
