"""Exact probabilities. `p_a` and `p_b` are each player's chance of winning a point on serve."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from tennis_markov.core.arrays import Chance, Result
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.scoring import equations
from tennis_markov.scoring.chain import Chain
from tennis_markov.scoring.checks import check_format, probability
from tennis_markov.scoring.effects import Effect
from tennis_markov.scoring.formats import BEST_OF_THREE, ONE_SET, Format
from tennis_markov.scoring.pairs import COMPILE_FROM, broadcast, for_each_pair
from tennis_markov.scoring.scores import parse_score
from tennis_markov.scoring.states import State

# The chain holds an array per score, so it works in pieces that stay in the processor's cache.
_PIECE = 8192


@explains_wrong_types
def game_probability(
    p: ArrayLike, *, no_ad: bool = False, score: str | None = None, effect: Effect | None = None
) -> Result:
    """The chance that the server holds.

    Args:
        p: His chance of a point: a float or an array.
        no_ad: Whether one point decides at deuce.
        score: The points so far, with the server's first: "30-40".
        effect: A departure from independent points.

    Returns:
        p⁴(1 + 4q + 10q²) + 20(pq)³p² / (1 − 2pq) from 0-0, where q = 1 − p.

    Raises:
        InputError: A chance is outside [0, 1], or the score is impossible.

    Source:
        Equation 3.1.

    Example:
        >>> tm.game_probability([0.5, 0.6, 0.7]).round(4)
        array([0.5   , 0.7357, 0.9008])
    """
    p = probability("p", p)
    format = ONE_SET if no_ad is False else Format(1, no_ad=no_ad)
    if score is None and effect is None:
        return _from_start(equations.service_game, (no_ad,), p, p)
    points = _state(f"0-0 {score or '0-0'}", format, "a", effect).points
    return _in_pieces(lambda p, _: Chain(p, p, format, effect).game(True)(*points), p, p)


@explains_wrong_types
def tiebreak_probability(
    p_a: ArrayLike, p_b: ArrayLike, *, score: str | None = None, server: str = "a"
) -> Result:
    """The chance that A wins a seven-point tiebreak.

    Args:
        p_a: A's chance of a point on his serve: a float, or an array that broadcasts.
        p_b: B's chance of a point on his serve.
        score: The points so far, with A's first: "5-6".
        server: Who serves the next point, "a" or "b".

    Returns:
        A float, or an array of the chances' shape.

    Raises:
        InputError: A chance is outside [0, 1], or the score is impossible.

    Source:
        Equation 3.9.

    Example:
        >>> round(tm.tiebreak_probability(0.65, 0.62), 4)
        0.5495
    """
    if score is not None:
        return match_probability(p_a, p_b, ONE_SET, score=f"6-6 {score}", server=server)
    p_a, p_b = probability("p_a", p_a), probability("p_b", p_b)
    return _from_start(equations.standard_tiebreak, (), p_a, p_b)


@explains_wrong_types
def set_probability(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = ONE_SET,
    *,
    score: str | None = None,
    server: str = "a",
    effect: Effect | None = None,
) -> Result:
    """The chance that A wins a set.

    Args:
        p_a: A's chance of a point on his serve: a float, or an array that broadcasts.
        p_b: B's chance of a point on his serve.
        format: Its final set is the one played.
        score: Games and then points, with A's side first: "3-3 30-40".
        server: Who serves the next point, "a" or "b".
        effect: A departure from independent points.

    Returns:
        A float, or an array of the chances' shape.

    Raises:
        InputError: A chance is outside [0, 1], or the score is impossible.

    Source:
        Equation 3.2.

    Example:
        >>> round(tm.set_probability(0.65, 0.62), 4)
        0.599
    """
    check_format(format)
    one_set = format if format.best_of == 1 else replace(format, best_of=1)
    return match_probability(p_a, p_b, one_set, score=score, server=server, effect=effect)


@explains_wrong_types
def match_probability(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = BEST_OF_THREE,
    *,
    score: str | None = None,
    server: str = "a",
    effect: Effect | None = None,
) -> Result:
    """The chance that A wins the match. Who serves first matters only in Fast4.

    Args:
        p_a: A's chance of a point on his serve: a float, or an array that broadcasts.
        p_b: B's chance of a point on his serve.
        format: How the match is scored.
        score: Finished sets, then games, then points, with A's side first: "6-4 3-3 30-40".
        server: Who serves the next point, "a" or "b".
        effect: A departure from independent points.

    Returns:
        A float, or an array of the chances' shape. Where neither player can ever win, one half.

    Raises:
        InputError: A chance is outside [0, 1], or the score is impossible.

    Source:
        Equation 3.6, and 3.17 to 3.22 from a score.

    Example:
        >>> slam = tm.Format(best_of=5)
        >>> round(tm.match_probability(0.65, 0.62, slam, score="6-4 6-6 5-6", server="b"), 4)
        0.705
        >>> tm.match_probability(0.65, 0.62, score="8-3")
        Traceback (most recent call last):
        tennis_markov.errors.InputError: impossible score '8-3': set 1 cannot stand at 8-3
    """
    p_a, p_b = probability("p_a", p_a), probability("p_b", p_b)
    check_format(format)
    if score is None and effect is None and (server == "a" or not format.first_serve_matters):
        equation, rules = _equation(format)
        return _from_start(equation, rules, p_a, p_b)
    state = _state(score, format, server, effect)

    if effect is not None:
        return _in_pieces(lambda a, b: Chain(a, b, format, effect).match(state), p_a, p_b)
    chance = np.minimum(for_each_pair(_from_state, p_a, p_b, format, state)[..., 0], 1.0)
    # Two perfect (or hopeless) servers play the next tiebreak for ever, whoever leads in sets.
    if np.any(level := p_a == p_b):
        endless = level & (p_a * (1.0 - p_a) == 0) & (chance * (1.0 - chance) > 0)
        chance = np.where(endless, 0.5, chance)
    return chance if chance.ndim else float(chance)


def _from_state(p_a: Chance, p_b: Chance, format: Format, state: State) -> list[Chance]:
    return [Chain(p_a, p_b, format).match(state)]


@explains_wrong_types
def set_scores(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = BEST_OF_THREE,
    *,
    score: str | None = None,
    server: str = "a",
    effect: Effect | None = None,
) -> dict[tuple[int, int], Result]:
    """The chance of each final score in sets.

    Args:
        p_a: A's chance of a point on his serve: a float, or an array that broadcasts.
        p_b: B's chance of a point on his serve.
        format: How the match is scored.
        score: Finished sets, then games, then points, with A's side first: "6-4 3-3 30-40".
        server: Who serves the next point, "a" or "b".
        effect: A departure from independent points.

    Returns:
        The chances by (A's sets, B's sets), from A's best to A's worst.

    Raises:
        InputError: A chance is outside [0, 1], or the score is impossible.

    Source:
        The terms of equation 3.6.

    Example:
        >>> {sets: round(chance, 3) for sets, chance in tm.set_scores(0.65, 0.62).items()}
        {(2, 0): 0.359, (2, 1): 0.288, (1, 2): 0.193, (0, 2): 0.161}
    """
    check_format(format)
    chain = Chain(probability("p_a", p_a), probability("p_b", p_b), format, effect)
    return chain.set_scores(_state(score, format, server, effect))


def before_the_toss(p_a: Chance, p_b: Chance, format: Format) -> Result:
    """A's chance of the match, when either player may serve first."""
    serving_first = match_probability(p_a, p_b, format)
    if not format.first_serve_matters:
        return serving_first
    return (serving_first + 1 - match_probability(p_b, p_a, format)) / 2


def straight_sets(p_a: Chance, p_b: Chance, format: Format) -> Result:
    """The chance that the loser, whoever it is, wins no set."""
    if format.best_of == 1:
        return np.ones_like(p_a + p_b)
    if format.first_serve_matters:
        return sum(x for sets, x in set_scores(p_a, p_b, format).items() if 0 in sets)
    one = set_probability(p_a, p_b, replace(format, final_set="tiebreak"))
    return one**format.sets.target + (1 - one) ** format.sets.target


def _state(score: str | None, format: Format, server: str, effect: Effect | None) -> State:
    state = parse_score(score or "", format, server)
    if effect is None or not effect.needs_last_point or state.in_tiebreak(format):
        return state
    if state.points != (0, 0):
        raise InputError(f"{effect.kind} depends on the last point, which {score!r} does not give")
    return state


@cache
def _equation(format: Format) -> tuple[Callable[..., Chance], tuple[Hashable, ...]]:
    """The closed form of a match from 0-0, and its arguments after the two chances."""
    rules = int(format.best_of), equations.FINAL_SETS[format.final_set], bool(format.no_ad)
    if format.first_serve_matters:
        return equations.fast4_match, rules
    games = format.usual_set.games
    return equations.match, (*rules, equations.binomials(games.target - 1), games.margin == 2)


def _from_start(
    equation: Callable[..., Chance], rules: tuple[Hashable, ...], p_a: Chance, p_b: Chance
) -> Chance:
    # Rounding can leave a sum of probabilities a hair above 1.
    if type(p_a) is float and type(p_b) is float:
        return min(equation(p_a, p_b, *rules), 1.0)
    a, b = broadcast(p_a, p_b)
    if a.size < COMPILE_FROM:
        return np.minimum(equation(a, b, *rules), 1.0)
    out = np.empty(a.shape)
    equations.kernel(equation, rules)(a.ravel(), b.ravel(), out.ravel())
    return out


def _in_pieces(solve: Callable[[Chance, Chance], Chance], p_a: Chance, p_b: Chance) -> Chance:
    if type(p_a) is float and type(p_b) is float:
        return min(float(solve(p_a, p_b)), 1.0)
    a, b = broadcast(p_a, p_b)
    out = np.empty(a.shape)
    flat_a, flat_b, flat_out = a.ravel(), b.ravel(), out.ravel()
    for start in range(0, out.size, _PIECE):
        piece = slice(start, start + _PIECE)
        flat_out[piece] = np.minimum(solve(flat_a[piece], flat_b[piece]), 1.0)
    return out
