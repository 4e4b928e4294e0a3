"""Equations 3.1-3.12: the chances of a game, tiebreak, set and match from 0-0.

The functions are branch-free arithmetic, so the same lines serve floats, arrays and Numba. The
kernel stays in this file because Numba's cache does not notice edits to callees elsewhere.
"""

from collections.abc import Callable, Hashable
from functools import cache
from math import comb
from typing import Any

lazy from numba.extending import register_jitable

lazy from tennis_markov.cache.kernels import cached_kernel

# Makes 0/0, a contest that neither player can ever win, come out as one half.
_TINY = 1e-300


def binomials(n: int) -> tuple[float, ...]:
    """The ways to choose 1, 2... n from n."""
    return tuple(float(comb(n, k)) for k in range(1, n + 1))


_CHOOSE_FROM_3, _CHOOSE_FROM_4, _CHOOSE_FROM_5 = map(binomials, (3, 4, 5))
_CHOOSE_FROM_6, _CHOOSE_FROM_9 = map(binomials, (6, 9))

PLAIN_SET, ADVANTAGE_SET, LONG_TIEBREAK_SET, TWELVE_ALL_SET, MATCH_TIEBREAK = range(5)
FINAL_SETS = {
    "tiebreak": PLAIN_SET,
    "advantage": ADVANTAGE_SET,
    "tiebreak-10": LONG_TIEBREAK_SET,
    "tiebreak-at-12": TWELVE_ALL_SET,
    "match-tiebreak": MATCH_TIEBREAK,
}


def first_of(win: Any, lose: Any) -> Any:
    """The chance that `win` happens before `lose`, when anything else starts again."""
    return (win + _TINY) / (win + lose + 2 * _TINY)


def game(p: Any, q: Any, no_ad: bool) -> tuple[Any, Any]:
    """Equation 3.1, for the server and the receiver.

    hold = p⁴(1 + 4q + 10q²) + 20(pq)³p² / (1 − 2pq). The break is not 1 − hold, which rounds to
    zero for the servers whose advantage sets hang on it.
    """
    pp, qq = p * p, q * q
    deuce = 20.0 * pp * qq * p * q
    if no_ad:
        held, broken = deuce * p, deuce * q
    else:
        deuce = deuce / (pp + qq)
        held, broken = deuce * pp, deuce * qq
    return (
        pp * pp * (1.0 + 4.0 * q + 10.0 * qq) + held,
        qq * qq * (1.0 + 4.0 * p + 10.0 * pp) + broken,
    )


def ahead_and_level(
    p_a: Any, q_a: Any, p_b: Any, q_b: Any, choose: tuple[float, ...]
) -> tuple[Any, Any]:
    """The chances that A is ahead, and level, once each player has served n times.

    This sums recursions 3.3-3.5 and 3.10-3.12: playing on after the race is won changes no winner,
    so A is ahead when X > Y, for X ~ Binomial(n, p_a) and Y ~ Binomial(n, p_b).
    """
    neither = q_a * q_b
    ahead, level, fewer, power_a, power_b = 0.0, 1.0, q_b, p_a, p_b
    for ways in choose:
        term_a, term_b = ways * power_a, ways * power_b
        ahead = ahead * neither + term_a * fewer
        level = level * neither + term_a * term_b
        fewer = (fewer + term_b) * q_b
        power_a, power_b = power_a * p_a, power_b * p_b
    return ahead, level


def tiebreak(p_a: Any, q_a: Any, p_b: Any, q_b: Any, choose: tuple[float, ...]) -> Any:
    """Equation 3.9."""
    ahead, level = ahead_and_level(p_a, q_a, p_b, q_b, choose)
    return ahead + level * first_of(p_a * q_b, q_a * p_b)


def match(
    p_a: Any,
    p_b: Any,
    best_of: int,
    final_set: int,
    no_ad: bool,
    games: tuple[float, ...] = _CHOOSE_FROM_5,
    by_two: bool = True,
) -> Any:
    """Equation 3.2 for each set. Sets are independent, since serving first is no advantage.

    `games` has the binomials of one game fewer than wins a set. The names are a standard set's.
    """
    q_a, q_b = 1.0 - p_a, 1.0 - p_b
    hold_a, lose_a = game(p_a, q_a, no_ad)
    hold_b, lose_b = game(p_b, q_b, no_ad)
    ahead, five_all = ahead_and_level(hold_a, lose_a, hold_b, lose_b, games)
    two_up, still_level = hold_a * lose_b, hold_a * hold_b + lose_a * lose_b
    if by_two:
        without_tiebreak, six_all = ahead + five_all * two_up, five_all * still_level
    else:
        without_tiebreak, six_all = ahead, five_all
    seven_points = tiebreak(p_a, q_a, p_b, q_b, _CHOOSE_FROM_6)
    plain = without_tiebreak + six_all * seven_points

    if final_set == PLAIN_SET:
        final = plain
    elif final_set == ADVANTAGE_SET:
        final = ahead + five_all * first_of(two_up, lose_a * hold_b)
    elif final_set == TWELVE_ALL_SET:
        final = seven_points
        for _ in range(12 - len(games)):
            final = two_up + still_level * final
        final = ahead + five_all * final
    else:
        final = tiebreak(p_a, q_a, p_b, q_b, _CHOOSE_FROM_9)
        if final_set == LONG_TIEBREAK_SET:
            final = without_tiebreak + six_all * final

    lost = 1.0 - plain
    if best_of == 1:
        return final
    if best_of == 3:
        return plain * (plain + 2.0 * lost * final)
    return plain * plain * (plain * (1.0 + 3.0 * lost) + 6.0 * lost * lost * final)


def fast4_match(p_a: Any, p_b: Any, best_of: int, final_set: int, no_ad: bool) -> Any:
    """With A to serve first. Whoever opens a set receives its tiebreak's deciding point.

    So each value here is a pair: when A opens the set, and when B does.
    """
    q_a, q_b = 1.0 - p_a, 1.0 - p_b
    hold_a, lose_a = game(p_a, q_a, no_ad)
    hold_b, lose_b = game(p_b, q_b, no_ad)
    wins = fast4_set(p_a, q_b, hold_a, lose_a, hold_b, lose_b)
    b_opens, a_opens = fast4_set(p_b, q_a, hold_b, lose_b, hold_a, lose_a)
    losses = a_opens, b_opens
    won, lost = (1.0, 1.0), (0.0, 0.0)
    if final_set == PLAIN_SET:
        level = before_set(wins, losses, won, lost)
    else:
        final = match(p_a, p_b, 1, final_set, no_ad, _CHOOSE_FROM_3, False)
        level = final, final
    if best_of == 1:
        return level[0]
    up, down = before_set(wins, losses, won, level), before_set(wins, losses, level, lost)
    if best_of == 5:
        level = before_set(wins, losses, up, down)
        two_up, two_down = before_set(wins, losses, won, up), before_set(wins, losses, down, lost)
        up = before_set(wins, losses, two_up, level)
        down = before_set(wins, losses, level, two_down)
    return before_set(wins, losses, up, down)[0]


def fast4_set(p: Any, other_q: Any, hold: Any, lose: Any, other_hold: Any, breaks: Any) -> Any:
    """One player's chances of a set in an (even, odd) number of games: opening it, and not."""
    ahead, three_all = ahead_and_level(hold, lose, other_hold, breaks, _CHOOSE_FROM_3)
    five_points, four_all = ahead_and_level(p, 1.0 - p, 1.0 - other_q, other_q, _CHOOSE_FROM_4)
    three_one = 2.0 * hold * breaks * (lose * breaks + hold * other_hold)
    opening = (
        ahead - three_one * hold,
        three_one * hold + three_all * (five_points + four_all * other_q),
    )
    receiving = (
        ahead - three_one * breaks,
        three_one * breaks + three_all * (five_points + four_all * p),
    )
    return opening, receiving


def before_set(wins: Any, losses: Any, if_won: Any, if_lost: Any) -> tuple[Any, Any]:
    """A's chance of the match. After an odd number of games, the other player opens."""
    (win_even, win_odd), (lose_even, lose_odd) = wins[0], losses[0]
    a_opens = (
        win_even * if_won[0] + win_odd * if_won[1] + lose_even * if_lost[0] + lose_odd * if_lost[1]
    )
    (win_even, win_odd), (lose_even, lose_odd) = wins[1], losses[1]
    b_opens = (
        win_even * if_won[1] + win_odd * if_won[0] + lose_even * if_lost[1] + lose_odd * if_lost[0]
    )
    return a_opens, b_opens


def service_game(p: Any, _: Any, no_ad: bool) -> Any:
    return game(p, 1.0 - p, no_ad)[0]


def standard_tiebreak(p_a: Any, p_b: Any) -> Any:
    return tiebreak(p_a, 1.0 - p_a, p_b, 1.0 - p_b, _CHOOSE_FROM_6)


@cache
def kernel(equation: Callable[..., Any], rules: tuple[Hashable, ...]) -> Callable[..., None]:
    """An equation over arrays. Its rules are fixed when compiling, so that the loop vectorises."""
    _register_equations()

    def fill(p_a: Any, p_b: Any, out: Any) -> None:
        for i in range(out.size):
            out[i] = min(equation(p_a[i], p_b[i], *rules), 1.0)

    return cached_kernel(error_model="numpy")(fill)


@cache
def _register_equations() -> None:
    steps = first_of, game, ahead_and_level, tiebreak, fast4_set, before_set
    for function in (*steps, service_game, standard_tiebreak, match, fast4_match):
        register_jitable(error_model="numpy", forceinline=True)(function)
