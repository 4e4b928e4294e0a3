"""Turn the score of a match in play, such as "6-4 3-3 30-40", into a position."""

from typing import NamedTuple

from tennis_markov.core.limits import check_choice
from tennis_markov.errors import InputError
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.notation import CALLS, Pair, read_pairs
from tennis_markov.scoring.states import State

_LEVEL = Pair("0", "0")


class Position(NamedTuple):
    """A state of the chain, with the games that led to it, which the chain forgets."""

    state: State = State()
    # A match tiebreak is one game.
    finished: tuple[tuple[int, int], ...] = ()
    games: tuple[int, int] = (0, 0)

    @property
    def a_opened_set(self) -> bool:
        return self.state.a_opened == (sum(self.games) % 2 == 0)


def openings(format: Format) -> tuple[Position, ...]:
    """The equally likely starts of a match whose toss is still to come."""
    b_serves = Position(State(a_opened=False))
    return (Position(), b_serves) if format.first_serve_matters else (Position(),)


def parse_score(score: str, format: Format, server: str = "a") -> State:
    return read_position(score, format, server).state


def read_position(score: str, format: Format, server: str = "a") -> Position:
    """Finished sets, then games, then points, each with A's side first."""
    check_choice("server", server, ("a", "b"))
    try:
        pairs, rest = read_pairs(str(score))
        if rest:
            raise InputError(f"{rest} is not a pair such as 6-4 or 30-40")
        return _parse(pairs, format, server == "a")
    except InputError as error:
        raise InputError(f"impossible score {score!r}: {error}") from None


def _parse(pairs: list[Pair], format: Format, a_serves: bool) -> Position:
    sets = (0, 0)
    finished: tuple[tuple[int, int], ...] = ()

    def in_play(games: tuple[int, int], points: list[Pair]) -> Position:
        state = State(sets, format.set_rules(sum(sets)).games.fold(*games))
        return Position(_with_points(state, points, format, a_serves), finished, games)

    for position, pair in enumerate(pairs):
        if format.sets.is_over(*sets):
            raise InputError(f"a best-of-{format.best_of} match is over before {pair}")
        rules = format.set_rules(sum(sets))
        later = pairs[position + 1 :]
        # A match tiebreak is written as its points, with or without a 0-0 before them.
        only_points = rules.games.tiebreak_at == 0 and not (pair == _LEVEL and later)
        race = rules.tiebreak if only_points else rules.games
        counts = pair.counts
        if counts is None or not race.is_reachable(*counts):
            if not only_points and not later and pair.is_call:
                return in_play((0, 0), [pair])
            raise InputError(f"set {sum(sets) + 1} cannot stand at {pair}")
        if race.is_over(*counts):
            sets = (sets[0] + (pair.lead > 0), sets[1] + (pair.lead < 0))
            finished += ((int(pair.lead > 0), int(pair.lead < 0)) if only_points else counts,)
        elif only_points:
            return in_play((0, 0), [pair, *later])
        else:
            return in_play(counts, later)
    return Position(State(sets, a_opened=a_serves), finished)


def _with_points(state: State, pairs: list[Pair], format: Format, a_serves: bool) -> State:
    if len(pairs) > 1:
        raise InputError(f"{pairs[-1]} follows a set that is not finished")
    pair = pairs[0] if pairs else _LEVEL
    if state.in_tiebreak(format):
        race, points = format.set_rules(sum(state.sets)).tiebreak, pair.counts
        if points is None or race.is_over(*points) or not race.is_reachable(*points):
            raise InputError(f"a tiebreak in play cannot stand at {pair}")
        a_opened = a_serves == race.opener_serves(sum(points))
        return state._replace(points=race.fold(*points), a_opened=a_opened)
    a, b = CALLS.get(pair.a, -1), CALLS.get(pair.b, -1)
    if min(a, b) < 0 or a == b == CALLS["A"] or format.game.is_over(a, b):
        raise InputError(f"a game in play cannot stand at {pair}")
    return state._replace(points=(a, b), a_opened=a_serves)
