"""How long and how close a match is: its games, its margin, and whether it has a tiebreak."""

from collections.abc import Callable, Sequence
from operator import add, or_

from numpy.typing import ArrayLike

from tennis_markov.core.arrays import Chance, Floats
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.scoring.chain import Chain, Counts
from tennis_markov.scoring.checks import check_format, probability
from tennis_markov.scoring.formats import BEST_OF_THREE, Format, SetRules
from tennis_markov.scoring.pairs import for_each_pair
from tennis_markov.scoring.scorelines import final_tallies
from tennis_markov.scoring.scores import Position, openings, read_position


@explains_wrong_types
def total_games(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = BEST_OF_THREE,
    *,
    score: str | None = None,
    server: str = "a",
) -> Floats:
    """The distribution of the number of games in a match. A tiebreak of any kind is one game.

    Args:
        p_a: A's chance of a point on his serve: a float, or an array that broadcasts.
        p_b: B's chance of a point on his serve.
        format: How the match is scored. An advantage set is cut off after 302 more games.
        score: A match in play, as in `match_probability`. Its games so far count.
        server: Who serves the next point, "a" or "b".

    Returns:
        An array whose last axis is the number of games, from 0.

    Raises:
        InputError: A chance is outside [0, 1], or the score is impossible.

    Source:
        The chain of §3.1, run forwards.

    Example:
        >>> round(float(tm.total_games(0.65, 0.62)[23:].sum()), 3)    # over 22.5
        0.589
    """
    return _solve(by_total, p_a, p_b, format, score, server)


@explains_wrong_types
def game_margin(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = BEST_OF_THREE,
    *,
    score: str | None = None,
    server: str = "a",
) -> Floats:
    """The distribution of A's games less B's at the end of a match.

    Args:
        p_a: A's chance of a point on his serve: a float, or an array that broadcasts.
        p_b: B's chance of a point on his serve.
        format: How the match is scored.
        score: A match in play, as in `match_probability`.
        server: Who serves the next point, "a" or "b".

    Returns:
        An array whose last axis runs from −n to n, where n is the games of a win to love.

    Raises:
        InputError: A chance is outside [0, 1], or the score is impossible.

    Source:
        The chain of §3.1, run forwards.

    Example:
        >>> round(float(tm.game_margin(0.65, 0.62)[12 + 4 :].sum()), 3)    # A by four or more
        0.388
    """
    return _solve(by_margin, p_a, p_b, format, score, server)


@explains_wrong_types
def any_tiebreak(
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format = BEST_OF_THREE,
    *,
    score: str | None = None,
    server: str = "a",
) -> Chance:
    """The chance that some set ends in a tiebreak. One played in place of a set does not count.

    Args:
        p_a: A's chance of a point on his serve: a float, or an array that broadcasts.
        p_b: B's chance of a point on his serve.
        format: How the match is scored.
        score: A match in play, as in `match_probability`. Its tiebreaks so far count.
        server: Who serves the next point, "a" or "b".

    Returns:
        A float, or an array of the chances' shape.

    Raises:
        InputError: A chance is outside [0, 1], or the score is impossible.

    Source:
        The chain of §3.1, run forwards.

    Example:
        >>> round(tm.any_tiebreak(0.65, 0.62), 3)
        0.447
    """
    chance = _solve(with_tiebreak, p_a, p_b, format, score, server)[..., 0].clip(0, 1)
    return chance if chance.ndim else float(chance)


def _solve(
    function: Callable[..., Sequence[Chance]],
    p_a: ArrayLike,
    p_b: ArrayLike,
    format: Format,
    score: str | None,
    server: str,
) -> Floats:
    check_format(format)
    position = read_position(score or "", format, server)
    return for_each_pair(
        function, probability("p_a", p_a), probability("p_b", p_b), format, position
    )


def by_total(p_a: Chance, p_b: Chance, format: Format, position: Position) -> list[Chance]:
    chances = final_tallies(Chain(p_a, p_b, format), position, _games, add, 0)
    return [chances.get(games, 0.0) for games in range(max(chances) + 1)]


def by_margin(p_a: Chance, p_b: Chance, format: Format, position: Position) -> list[Chance]:
    chances = final_tallies(Chain(p_a, p_b, format), position, lambda x, _: x[0] - x[1], add, 0)
    widest = format.usual_set.games.target * format.sets.target
    return [chances.get(margin, 0.0) for margin in range(-widest, widest + 1)]


def with_tiebreak(p_a: Chance, p_b: Chance, format: Format, position: Position) -> list[Chance]:
    chances = final_tallies(Chain(p_a, p_b, format), position, _has_tiebreak, or_, False)
    return [chances.get(True, 0.0)]


def in_brief(p_a: Chance, p_b: Chance, format: Format) -> list[Chance]:
    """Before the toss: A's chance, that of straight sets, the mean games, and a tiebreak's."""
    chain = Chain(p_a, p_b, format)
    answers = [_in_brief(chain, start) for start in openings(format)]
    return [sum(each) * (1 / len(answers)) for each in zip(*answers, strict=True)]


def _in_brief(chain: Chain, start: Position) -> list[Chance]:
    sets = chain.set_scores(start.state)
    totals = final_tallies(chain, start, _games, add, 0)
    return [
        sum(chance for (a, b), chance in sets.items() if a > b),
        sum(chance for final, chance in sets.items() if 0 in final),
        sum(chance * float(games) for games, chance in totals.items()),
        final_tallies(chain, start, _has_tiebreak, or_, False).get(True, 0.0),
    ]


def _games(games: Counts, _: SetRules) -> int:
    return sum(games)


def _has_tiebreak(games: Counts, rules: SetRules) -> bool:
    return 0 < min(games) == rules.games.tiebreak_at
