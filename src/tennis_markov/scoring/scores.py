"""Read a score as people write it, such as "6-4 3-3 30-40"."""

import re

from tennis_markov.errors import InputError
from tennis_markov.scoring.formats import Format, opener_serves
from tennis_markov.scoring.states import State

_PAIR = re.compile(r"\[?(\d{1,4}|AD?)[-–:](\d{1,4}|AD?)\]?(?:\(\d+(?:-\d+)?\))?")
_CALLS = {"0": 0, "00": 0, "15": 1, "30": 2, "40": 3, "A": 4, "AD": 4}


def parse_score(score: str, format: Format, server: str = "a") -> State:
    """Finished sets, then games, then points, each with A's side first."""
    if server not in ("a", "b"):
        raise InputError(f"server must be 'a' or 'b', not {server!r}")
    try:
        text = str(score).upper().replace(",", " ").replace("LOVE", "0").replace("DEUCE", "40-40")
        return _parse(text.split(), format, server == "a")
    except InputError as error:
        raise InputError(f"impossible score {score!r}: {error}") from None


def _parse(words: list[str], format: Format, a_serves: bool) -> State:
    sets = (0, 0)
    for position, word in enumerate(words):
        if format.sets.is_over(*sets):
            raise InputError(f"a best-of-{format.best_of} match is over before {word}")
        rules = format.set_rules(sum(sets))
        later = words[position + 1 :]
        # A match tiebreak is written as its points, with or without a 0-0 before them.
        only_points = rules.games.tiebreak_at == 0 and not (word == "0-0" and later)
        race = rules.tiebreak if only_points else rules.games
        counts = _counts(word)
        if counts is None or not race.is_reachable(*counts):
            if not only_points and not later and all(side in _CALLS for side in _sides(word)):
                return _with_points(State(sets), [word], format, a_serves)
            raise InputError(f"set {sum(sets) + 1} cannot stand at {word}")
        if race.is_over(*counts):
            a_won = counts[0] > counts[1]
            sets = (sets[0] + a_won, sets[1] + (not a_won))
        elif only_points:
            return _with_points(State(sets), [word, *later], format, a_serves)
        else:
            return _with_points(State(sets, race.fold(*counts)), later, format, a_serves)
    return State(sets, a_opened=a_serves)


def _with_points(state: State, words: list[str], format: Format, a_serves: bool) -> State:
    if len(words) > 1:
        raise InputError(f"{words[-1]} follows a set that is not finished")
    word = words[0] if words else "0-0"
    if state.in_tiebreak(format):
        race = format.set_rules(sum(state.sets)).tiebreak
        points = _counts(word)
        if points is None or race.is_over(*points):
            raise InputError(f"a tiebreak in play cannot stand at {word}")
        a_opened = a_serves == opener_serves(sum(points))
        return state._replace(points=race.fold(*points), a_opened=a_opened)
    a, b = (_CALLS.get(side, -1) for side in _sides(word))
    if min(a, b) < 0 or a == b == 4 or format.game.is_over(a, b):
        raise InputError(f"a game in play cannot stand at {word}")
    return state._replace(points=(a, b), a_opened=a_serves)


def _sides(word: str) -> tuple[str, str]:
    found = _PAIR.fullmatch(word)
    if not found:
        raise InputError(f"{word} is not a pair such as 6-4 or 30-40")
    return found[1], found[2]


def _counts(word: str) -> tuple[int, int] | None:
    a, b = _sides(word)
    return (int(a), int(b)) if a.isdigit() and b.isdigit() else None
