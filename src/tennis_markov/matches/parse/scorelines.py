"""What one written score says. It is legal in some format, or a plain pair, or unreadable."""

import re
from functools import lru_cache
from typing import NamedTuple

from tennis_markov.matches.schema import RETIRED, UNKNOWN, WALKOVER
from tennis_markov.scoring.formats import SETS, Race
from tennis_markov.scoring.notation import Pair, read_pairs

# A match that ended like this has no winner.
NO_WINNER = "no winner"
# The first that fits decides: "retired, not finished" has a winner.
_ENDINGS = {
    WALKOVER: r"W ?O|WALK ?OVER|FORFEIT\w*|SCR\w*|WITHDR\w+|WD|NO ?SHOW|CONCEDED|BYE",
    RETIRED: r"R[ER]T(?!URN)\w*(?: D)?|RTD|RE?|AB|DEF(?:AULT\w*)?|AWARDED|DISQ\w*|DS?Q|INJ\w*",
    NO_WINNER: r"ABD|ABN|ABAND\w*|WEA(?:THER)?|RAIN\w*(?: OFF| OUT)?|DN[FP]|NP|UF|CANC\w*|POSTP\w*"
    r"|(?:UN|IN ?|(?:DID )?NOT (?:YET )?|TO BE )(?:FINISH|PLAY|COMPLETE|START|PROGRESS)(?:E?D)?"
    r"|PPD|SUSP\w*|INTERRUPTED|VOID|NO RESULT|SCHED\w*|PENDING|UPCOMING|LIVE|ONGOING|TB[ACD]"
    r"|DRAWN?|TIED?(?! ?BREAK)|HALVED",
    UNKNOWN: r"UNK(?:NOWN)?",
}
_ENDING = {name: re.compile(rf"\b(?:{words})\b") for name, words in _ENDINGS.items()}
_REASON = re.compile(r"(?<=\w)\W*?(?:[(\[:,]| [-–—] | DUE TO | BECAUSE ).*")
# Alone these say how a match ended, but they also open remarks on matches that were finished.
_CAUSE = re.compile(r"INJ\w*|RAIN\w*|WEATHER")
# Before a score, "def." is "defeated".
_DEFEATED = re.compile(r"^def\W*(?=[1-9])", re.IGNORECASE)
_TIEBREAK_POINTS = re.compile(r"\((?<=7-6\(|6-7\()[1-9]?\d\)")
_LONGEST_CELL = 200
# The first that fits is the score's. Only a long tiebreak tells a Next Gen set from Fast4.
_KINDS = ("standard", "short", "fast4", "next-gen", "pro")
# Other level scores at which some events have played the tiebreak.
_ALSO_AT = {"standard": (5, 8, 12), "pro": (7,)}
_MATCH_TIEBREAKS = Race(10), Race(7)
_MOST_SETS_TO_WIN = 3
# How a set stands. The last three are also the names of the rules for a final set.
_IN_PLAY, _WON, _TIEBREAK, _ADVANTAGE, _MATCH_TIEBREAK = (
    "in play", "won", "tiebreak", "advantage", "match-tiebreak",
)  # fmt: skip


class Scoreline(NamedTuple):
    """A is the side that is written first."""

    # In one spelling, without its words.
    text: str = ""
    # Games, of which a match tiebreak is one; and finished sets.
    games_a: int = 0
    games_b: int = 0
    sets_a: int = 0
    sets_b: int = 0
    # Sets that ended in a tiebreak.
    tiebreaks: int = 0
    # Above 0 if A is ahead.
    lead: int = 0
    # Whether it could be the score of a whole match.
    whole: bool = False
    # The kind of set, and the final set's rule, as far as the score shows them.
    set: str = ""
    final_set: str = ""
    # What its words say of how the match ended.
    ending: str = ""
    # Why it is unreadable, if it is.
    fault: str = ""
    # Whether a finished score outweighed a remark beside it.
    remarked: bool = False


class _Set(NamedTuple):
    text: str
    state: str
    games_a: int
    games_b: int
    lead: int


def stated_ending(cell: str) -> str:
    """The ending that a status cell names, with any reason. A remark that mentions one has none."""
    cell = cell[:_LONGEST_CELL].upper()
    opening = _REASON.sub("", cell)
    words = " ".join(re.findall(r"\w+", opening))
    if opening != cell and _CAUSE.fullmatch(words):
        return ""
    return next((name for name, pattern in _ENDING.items() if pattern.fullmatch(words)), "")


def mentions_an_ending(cell: str) -> bool:
    return any(pattern.search(cell[:_LONGEST_CELL].upper()) for pattern in _ENDING.values())


def read_scoreline(cell: str, long_sets: bool = True, turn: bool = False) -> Scoreline:
    """With `turn`, the second side is put first.

    A deciding set such as 10-8 is games where `long_sets` are played, and else a match tiebreak.
    """
    if len(cell) > _LONGEST_CELL:
        return Scoreline(fault="it is too long for a score")
    # Most scores differ from others only in their tiebreaks' points, which decide nothing.
    games = _TIEBREAK_POINTS.sub("", cell)
    line = _read(games, long_sets, turn)
    if games == cell:
        return line
    if line.text == games:
        return Scoreline(cell, *line[1:])
    return _read(cell, long_sets, turn)


@lru_cache(maxsize=1 << 15)
def _read(cell: str, long_sets: bool, turn: bool) -> Scoreline:
    pairs, words = read_pairs(_DEFEATED.sub("", cell) if cell[:1] in "dD" else cell)
    ending = words and next((x for x, pattern in _ENDING.items() if pattern.search(words)), "")
    if turn:
        pairs = [pair._replace(a=pair.b, b=pair.a) for pair in pairs]
    line = _legal(_without_total(pairs), long_sets) if pairs else Scoreline()
    if words:
        finished = line and line.whole and max(line.sets_a, line.sets_b) > 1
        has_numbers = re.search(r"\b\d", words)
        is_bare_ending = ending and _ENDING[ending].fullmatch(words)
        if line and finished and not (has_numbers or is_bare_ending):
            return line._replace(remarked=True)
        if has_numbers or not ending:
            return Scoreline(fault=f"{words} is no part of a score")
    if not line:
        lead = sum(pair.lead for pair in pairs)
        line = Scoreline(lead=lead, fault="it is not a score in any format")
    return line._replace(ending=ending) if ending else line


def _without_total(pairs: list[Pair]) -> list[Pair]:
    """Some give the score in sets too, before or after the sets: 2-0 (6-4, 6-3)."""
    total, sets = (pairs[-1], pairs[:-1]) if pairs[-1].bracketed else (pairs[0], pairs[1:])
    if not sets or sum(total.counts or ()) != len(sets):
        return pairs
    tally = sum(x.lead > 0 for x in sets), sum(x.lead < 0 for x in sets)
    return sets if total.counts == tally else pairs


def _legal(pairs: list[Pair], long_sets: bool) -> Scoreline | None:
    standard = _played_as("standard", pairs, long_sets)
    if standard and (standard.whole or len(pairs) > 1):
        return standard
    others = [line for kind in _KINDS[1:] if (line := _played_as(kind, pairs, long_sets))]
    if whole := [line for line in others if line.whole]:
        return whole[0]
    if len(pairs) > 1 or not pairs[0].counts:
        return others[0] if others else None
    # A plain pair of numbers, which may be goals, sets or anything else.
    pair = pairs[0]
    return Scoreline(_written(pair), *pairs[0].counts, lead=pair.lead, whole=bool(pair.lead))


def _played_as(kind: str, pairs: list[Pair], long_sets: bool) -> Scoreline | None:
    """None unless every pair but the last is a finished set of this kind."""
    texts, games_a, games_b, sets_a, sets_b, tiebreaks = [], 0, 0, 0, 0, 0
    state, deciding = _WON, False
    for number, pair in enumerate(pairs, start=1):
        if state == _IN_PLAY or _MOST_SETS_TO_WIN in (sets_a, sets_b):
            return None
        is_last = number == len(pairs)
        deciding = is_last and sets_a == sets_b > 0
        # Nobody plays a match tiebreak in place of a fifth set, or after an advantage set.
        long_sets = long_sets or number > 3 or state == _ADVANTAGE
        if not (played := _read_set(kind, pair, len(pairs) == 1, is_last, deciding, long_sets)):
            return None
        text, state, a, b, lead = played
        texts.append(text)
        games_a, games_b = games_a + a, games_b + b
        if state != _IN_PLAY:
            sets_a, sets_b = (sets_a + 1, sets_b) if lead > 0 else (sets_a, sets_b + 1)
        if state == _TIEBREAK:
            tiebreaks += 1
    # A match ends with its winner's set.
    whole = state != _IN_PLAY and (sets_a - sets_b) * lead > 0
    final_set = state if deciding and state not in (_IN_PLAY, _WON) else ""
    if final_set == _TIEBREAK and min(a, b) == 12:
        final_set = "tiebreak-at-12"
    lead = (sets_a - sets_b) or (lead if state == _IN_PLAY else 0)
    counts = games_a, games_b, sets_a, sets_b, tiebreaks
    return Scoreline(" ".join(texts), *counts, lead, whole, kind, final_set)


@lru_cache(maxsize=1 << 15)
def _read_set(
    kind: str, pair: Pair, alone: bool, is_last: bool, deciding: bool, long_sets: bool
) -> _Set | None:
    if pair.counts is None:
        return None
    a, b = pair.counts
    state = _state(kind, pair, alone, is_last)
    if deciding:
        to_ten, to_seven = (x.is_over(a, b) and x.is_reachable(a, b) for x in _MATCH_TIEBREAKS)
        marked = pair.bracketed and (to_ten or to_seven or a + b == 1)
        cannot_be_games = not state or (to_ten and not long_sets)
        if marked or ((to_ten or to_seven) and cannot_be_games):
            return _Set(f"[{pair}]", _MATCH_TIEBREAK, int(a > b), int(b > a), pair.lead)
        if pair.bracketed and state in ("", _IN_PLAY):
            return _Set(f"[{pair}]", _IN_PLAY, 0, 0, pair.lead)
    return _Set(_written(pair), state, a, b, pair.lead) if state else None


def _written(pair: Pair) -> str:
    return str(pair) if pair.lost_points is None else f"{pair}({pair.lost_points})"


def _state(kind: str, pair: Pair, alone: bool, is_last: bool) -> str:
    """How a set of this kind stands at this score; "" if it cannot."""
    (a, b), (games, tiebreak) = pair.counts or (0, 0), SETS[kind]
    # Among other sets, 9-8 or 12-10 is a standard set under older rules. Alone it is not.
    older_rules = kind in _ALSO_AT and not (alone and kind == "standard")
    usual = games.is_reachable(a, b)
    if abs(a - b) == 1:
        if min(a, b) == games.tiebreak_at:
            too_long = tiebreak.margin == 1 and (pair.lost_points or 0) >= tiebreak.target
            return "" if too_long else _TIEBREAK
        # A last set at 6-5 is more likely unfinished, unless it has a tiebreak's points.
        unfinished = usual and is_last and pair.lost_points is None and not alone
        if older_rules and min(a, b) in _ALSO_AT[kind] and not unfinished:
            return _TIEBREAK
    if usual:
        return _WON if games.is_over(a, b) else _IN_PLAY
    played_out = Race(games.target)
    if older_rules and not alone and played_out.is_reachable(a, b):
        return _ADVANTAGE if played_out.is_over(a, b) else _IN_PLAY
    return ""
