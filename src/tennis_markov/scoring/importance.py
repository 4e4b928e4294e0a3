"""Morris's importance (§3.4.1): the chance of winning after a success, less after a failure."""

from numpy.typing import ArrayLike

from tennis_markov.core.arrays import Chance, Result
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.scoring.chain import Chain, Solved
from tennis_markov.scoring.checks import check_format, probability
from tennis_markov.scoring.formats import BEST_OF_THREE, TIEBREAK, Format, Race
from tennis_markov.scoring.scores import parse_score
from tennis_markov.scoring.states import State, advance

ByScore = dict[tuple[int, int], Chance]


def points_in_game(p: ArrayLike, format: Format = BEST_OF_THREE) -> ByScore:
    """Equation 3.13, by points with the server's first."""
    return _swings(_chain(p, p, format).game(True), format.game)


def points_in_tiebreak(p_a: ArrayLike, p_b: ArrayLike) -> ByScore:
    """Equation 3.15. A serves first."""
    return _swings(_chain(p_a, p_b, BEST_OF_THREE).tiebreak(TIEBREAK, True), TIEBREAK)


def games_in_set(p_a: ArrayLike, p_b: ArrayLike, format: Format = BEST_OF_THREE) -> ByScore:
    """Equation 3.14, for the final set of `format`. A serves first."""
    rules = format.last_set
    return _swings(_chain(p_a, p_b, format).set(rules, True), rules.games)


def sets_in_match(p_a: ArrayLike, p_b: ArrayLike, format: Format = BEST_OF_THREE) -> ByScore:
    """Equation 3.16."""
    chain, sets = _chain(p_a, p_b, format), range(format.sets.target)
    return {
        (a, b): chain.match(State((a + 1, b))) - chain.match(State((a, b + 1)))
        for a in sets
        for b in sets
    }


@explains_wrong_types
def point_importance(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = BEST_OF_THREE,
    *,
    score: str = "",
    server: str = "a",
) -> Result:
    """How much the next point changes A's chance of the match.

    Args:
        p_a: A's chance of a point on his serve: a float, or an array that broadcasts.
        p_b: B's chance of a point on his serve.
        format: How the match is scored.
        score: Finished sets, then games, then points, with A's side first: "6-4 3-3 30-40".
        server: Who serves the next point, "a" or "b".

    Returns:
        A's chance if he wins the point, less his chance if he loses it.

    Raises:
        InputError: A chance is outside [0, 1], or the score is impossible or final.

    Source:
        Morris's importance, §3.4.1.

    Example:
        >>> round(tm.point_importance(0.65, 0.62, tm.BEST_OF_FIVE, score="6-4 3-3 30-40"), 4)
        0.0994
    """
    chain, state = _chain(p_a, p_b, format), parse_score(score, format, server)
    if format.sets.is_over(*state.sets):
        raise InputError(f"the match is over at {score!r}")
    return chain.match(advance(state, True, format)) - chain.match(advance(state, False, format))


def _chain(p_a: ArrayLike, p_b: ArrayLike, format: Format) -> Chain:
    check_format(format)
    return Chain(probability("p_a", p_a), probability("p_b", p_b), format)


def _swings(value: Solved, race: Race) -> ByScore:
    counts = range(max(race.target, (race.tiebreak_at or 0) + 1))
    return {
        (a, b): value(a + 1, b) - value(a, b + 1)
        for a in counts
        for b in counts
        if not race.is_over(a, b)
    }
