"""Compiled walks through whole matches. Callees stay in this file, for Numba's cache.

A point's cell is its situation in the game, with the results of up to two points before it.
"""

import numpy as np
from numba import njit

from tennis_markov.cache.kernels import cached_kernel
from tennis_markov.core.arrays import Flags, Floats, Integers

TIEBREAK = -1
FIRST_POINT, ORDINARY, FORTY_LOVE, BREAK_POINT, LAST_BREAK_POINT = range(5)
# A leading one, and then a bit for each remembered point, with the latest last.
HISTORIES = 8
CELLS = 5 * HISTORIES


@njit
def _remember(history: int, won: int) -> int:
    history = 2 * history + won
    return history if history < HISTORIES else HISTORIES // 2 + history % (HISTORIES // 2)


@cached_kernel()
def walk(
    following: Integers, start: int, won: Integers, ends: Integers, states: Integers, last: Integers
) -> None:
    """Fill in the state before each point, and each match's state after its last."""
    for match in range(len(ends) - 1):
        state = start
        for point in range(ends[match], ends[match + 1]):
            states[point] = state
            state = following[state, won[point]]
        last[match] = state


@cached_kernel()
def tally(
    states: Integers,
    won: Integers,
    ends: Integers,
    situation: Integers,
    server: Integers,
    counts: Floats,
) -> None:
    """Count points and wins in service games, at [played or won, match, server, cell]."""
    for match in range(len(ends) - 1):
        history = 1
        for point in range(ends[match], ends[match + 1]):
            state = states[point]
            if situation[state] != TIEBREAK:
                history = 1 if situation[state] == FIRST_POINT else history
                cell = situation[state] * HISTORIES + history
                counts[0, match, server[state], cell] += 1
                counts[1, match, server[state], cell] += won[point]
                history = _remember(history, won[point])


@cached_kernel()
def play(
    following: Integers,
    start: int,
    situation: Integers,
    server: Integers,
    chances: Floats,
    shift: Floats,
    drift: float,
    generator: np.random.Generator,
    won: Integers,
    ends: Integers,
) -> None:
    """Play each pair of `chances`, with `shift` by cell, and a step of form after each game."""
    point, longest = 0, len(won) // len(chances)
    for match in range(len(chances)):
        state, history, form_a, form_b = start, 1, 0.0, 0.0
        while state >= start and point < ends[match] + longest:
            if situation[state] == FIRST_POINT:
                history = 1
                if drift:
                    form_a += drift * generator.standard_normal()
                    form_b += drift * generator.standard_normal()
            chance = chances[match, server[state]] + (form_b if server[state] else form_a)
            if situation[state] != TIEBREAK:
                chance += shift[situation[state] * HISTORIES + history]
            result = int(generator.random() < chance)
            won[point], state, history = (
                result,
                following[state, result],
                _remember(history, result),
            )
            point += 1
        ends[match + 1] = point


@cached_kernel()
def add_up(
    following: Integers,
    start: int,
    ends_a_game: Flags,
    server: Integers,
    won: Integers,
    ends: Integers,
    totals: Integers,
) -> None:
    """Count at [points served or won on serve or games won, match, player]."""
    for match in range(len(ends) - 1):
        state = start
        for point in range(ends[match], ends[match + 1]):
            serving, result = server[state], won[point]
            totals[0, match, serving] += 1
            totals[1, match, serving] += result
            if ends_a_game[state, result]:
                totals[2, match, serving if result else 1 - serving] += 1
            state = following[state, result]
