"""Exact probabilities. `p_a` and `p_b` are each player's chance of winning a point on serve."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tennis_markov.arrays import Chance
from tennis_markov.errors import InputError
from tennis_markov.scoring import equations
from tennis_markov.scoring.chain import Chain
from tennis_markov.scoring.checks import check_format, probability
from tennis_markov.scoring.effects import Effect
from tennis_markov.scoring.formats import BEST_OF_THREE, Format
from tennis_markov.scoring.scores import parse_score
from tennis_markov.scoring.states import State

# Smaller arrays are finished before Numba would have loaded.
_COMPILE_FROM = 20_000
# The chain holds an array per score, so it works in pieces that stay in the processor's cache.
_PIECE = 8192
_ONE_SET = Format(best_of=1)


def game_probability(
    p: ArrayLike, *, no_ad: bool = False, score: str | None = None, effect: Effect | None = None
) -> Any:
    """The chance that the server holds (equation 3.1), from 0-0 or a `score` such as "30-40"."""
    p = probability("p", p)
    if score is None and effect is None:
        return _from_start(equations.GAME, p, p, 1, equations.PLAIN_SET, no_ad)
    format = Format(1, no_ad=no_ad)
    points = _state(f"0-0 {score or '0-0'}", format, "a", effect).points
    return _in_pieces(lambda p, _: Chain(p, p, format, effect).game(True)(*points), p, p)


def tiebreak_probability(
    p_a: ArrayLike, p_b: ArrayLike, *, score: str | None = None, server: str = "a"
) -> Any:
    """The chance that A wins a seven-point tiebreak (equation 3.9), or from a `score` in points."""
    if score is not None:
        return match_probability(p_a, p_b, _ONE_SET, score=f"6-6 {score}", server=server)
    p_a, p_b = probability("p_a", p_a), probability("p_b", p_b)
    return _from_start(equations.TIEBREAK, p_a, p_b, 1, equations.PLAIN_SET, False)


def set_probability(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = _ONE_SET,
    *,
    score: str | None = None,
    server: str = "a",
    effect: Effect | None = None,
) -> Any:
    """The chance that A wins a set (equation 3.2): the final set of `format`, if one is given."""
    check_format(format)
    one_set = format if format.best_of == 1 else Format(1, format.final_set, format.no_ad)
    return match_probability(p_a, p_b, one_set, score=score, server=server, effect=effect)


def match_probability(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = BEST_OF_THREE,
    *,
    score: str | None = None,
    server: str = "a",
    effect: Effect | None = None,
) -> Any:
    """The chance that A wins the match. Arrays broadcast.

    `score` is a match in play, such as "6-4 3-3 30-40", with A's side first. `server` serves the
    next point. Where neither player can ever win, the answer is one half.
    """
    p_a, p_b = probability("p_a", p_a), probability("p_b", p_b)
    check_format(format)
    if score is None and effect is None:
        final_set = equations.FINAL_SETS[format.final_set]
        return _from_start(equations.MATCH, p_a, p_b, format.best_of, final_set, format.no_ad)
    state = _state(score, format, server, effect)

    def solve(a: Chance, b: Chance) -> Chance:
        chance = Chain(a, b, format, effect).match(state)
        if effect is not None:
            return chance
        # Two perfect (or hopeless) servers play the next tiebreak for ever, whoever leads in sets.
        endless = (a == b) & (a * (1.0 - a) == 0) & (chance * (1.0 - chance) > 0)
        return np.where(endless, 0.5, chance)

    return _in_pieces(solve, p_a, p_b)


def set_scores(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = BEST_OF_THREE,
    *,
    score: str | None = None,
    server: str = "a",
    effect: Effect | None = None,
) -> dict[tuple[int, int], Any]:
    """The chance of each final score in sets, from A's best to A's worst."""
    check_format(format)
    chain = Chain(probability("p_a", p_a), probability("p_b", p_b), format, effect)
    return chain.set_scores(_state(score, format, server, effect))


def _state(score: str | None, format: Format, server: str, effect: Effect | None) -> State:
    state = parse_score(score or "", format, server)
    if effect is None or not effect.needs_last_point or state.in_tiebreak(format):
        return state
    if state.points != (0, 0):
        raise InputError(f"{effect.kind} depends on the last point, which {score!r} does not give")
    return state


def _from_start(contest: int, p_a: Chance, p_b: Chance, *rules: Any) -> Chance:
    # Rounding can leave a sum of probabilities a hair above 1.
    if type(p_a) is float and type(p_b) is float:
        return min(equations.evaluate(contest, p_a, p_b, *rules), 1.0)
    a, b = _broadcast(p_a, p_b)
    if a.size < _COMPILE_FROM:
        return np.minimum(equations.evaluate(contest, a, b, *rules), 1.0)
    out = np.empty(a.shape)
    equations.kernel(contest, *rules)(a.ravel(), b.ravel(), out.ravel())
    return out


def _in_pieces(solve: Callable[[Chance, Chance], Chance], p_a: Chance, p_b: Chance) -> Chance:
    if type(p_a) is float and type(p_b) is float:
        return min(float(solve(p_a, p_b)), 1.0)
    a, b = _broadcast(p_a, p_b)
    out = np.empty(a.shape)
    flat_a, flat_b, flat_out = a.ravel(), b.ravel(), out.ravel()
    for start in range(0, out.size, _PIECE):
        piece = slice(start, start + _PIECE)
        flat_out[piece] = np.minimum(solve(flat_a[piece], flat_b[piece]), 1.0)
    return out


def _broadcast(p_a: Chance, p_b: Chance) -> tuple[Any, Any]:
    try:
        shape = np.broadcast_shapes(np.shape(p_a), np.shape(p_b))
    except ValueError:
        shapes = f"{np.shape(p_a)} and {np.shape(p_b)}"
        raise InputError(f"p_a and p_b have shapes {shapes}, which do not broadcast") from None
    a, b = (np.ascontiguousarray(np.broadcast_to(p, shape)) for p in (p_a, p_b))
    # One array type, so that the kernel is compiled once.
    a.flags.writeable = b.flags.writeable = False
    return a, b
