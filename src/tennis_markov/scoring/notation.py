"""The one grammar of written scores, for a file's cells and for a match in play."""

import re
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

CALLS = {"0": 0, "15": 1, "30": 2, "40": 3, "A": 4}
_SIDE = r"(?:\d{1,3}(?!\d)|A(?:DV?)?\b)"
_TOKEN = re.compile(
    rf"""(?P<open>[\[(]\s*)?(?<![\dA-Z])(?:
        (?P<a>{_SIDE})(?:\((?P<a_points>\d{{1,2}})\))?\s*[-/:.]\s*(?P<b>{_SIDE})  # 6-4, 7(7)-6(5)
      | (?<![-/:.])(?P<run>\d[ ]\d|\d{{2,4}})(?![-/:\d])                          # 64, 108, 6 4
    )(?(open)\s*[\])])
    (?:\s*[\[(]\s*(?P<points>\d{{1,2}})\s*[\])])?                                # (5)""",
    re.VERBOSE,
)
# A score has few distinct parts between these spaces, so each is read only once.
_BEFORE_A_SET = re.compile(r" (?=\d+-\d)(?<=[\d)] )")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_SPOKEN = (
    ("LOVE", "0"),
    ("DEUCE", "40-40"),
    (r"\b(\d+)[- ]ALL\b", r"\1-\1"),
    (r"(?<![A-Z])(?:[MS]?TB|TIE.?BREAK(?:ER)?)(?![A-Z]):?", ""),
)
_MATCH_TIEBREAK = 10


class Pair(NamedTuple):
    """Two counts as written: a set's games, or points. An advantage is "A"."""

    a: str
    b: str
    # The points of whoever lost the set's tiebreak.
    lost_points: int | None = None
    bracketed: bool = False
    # Whether a space comes before it, or its brackets are square.
    apart: bool = True

    def __str__(self) -> str:
        return f"{self.a}-{self.b}"

    @property
    def counts(self) -> tuple[int, int] | None:
        return None if "A" in (self.a, self.b) else (int(self.a), int(self.b))

    @property
    def lead(self) -> int:
        a, b = self.counts or (0, 0)
        return (a > b) - (b > a)

    @property
    def is_call(self) -> bool:
        return self.a in CALLS and self.b in CALLS


def read_pairs(score: str) -> tuple[list[Pair], str]:
    """The pairs of a score, and whatever else it says, in capitals."""
    parts = _BEFORE_A_SET.split(score)
    pairs: list[Pair] = []
    words: list[str] = []
    for number, part in enumerate(parts, start=1):
        written, other_words = _read_part(part, len(parts) == 1)
        words += other_words
        for pair in written:
            is_last = pair.bracketed and number == len(parts) and pair is written[-1]
            if pair.bracketed and _is_tiebreak_of(pairs, pair, apart=is_last and pair.apart):
                pairs[-1] = _with_tiebreak(pairs[-1], min(int(pair.a), int(pair.b)))
            else:
                pairs.append(pair)
    return pairs, " ".join(words)


@lru_cache(maxsize=1 << 14)
def _read_part(part: str, is_whole_score: bool) -> tuple[list[Pair], list[str]]:
    text = anyascii(_RAISED.sub(r"(\g<0>)", part)).upper()
    for spoken, written in _SPOKEN:
        text = re.sub(spoken, written, text)
    pairs, rest = [], [_TOKEN.sub(" ", text)]
    tokens = list(_TOKEN.finditer(text))
    for token in tokens:
        if (pair := _pair(token)) is None:
            rest.append(token[0])
            continue
        # Alone, 63-7 is another sport's score.
        if len(tokens) > 1 or not is_whole_score:
            pair = _with_raised_points(pair)
        pairs.append(_with_tiebreak(pair, int(token["points"])) if token["points"] else pair)
    return pairs, re.findall(r"\w+", " ".join(rest))


def _pair(token: re.Match[str]) -> Pair | None:
    sides = (token["a"], token["b"]) if token["a"] else _halves(token["run"])
    if sides is None:
        return None
    a, b = (str(int(side)) if side.isdigit() else "A" for side in sides)
    lost_points = int(token["a_points"]) if token["a_points"] else None
    touches = token[0].startswith("(") and not token.string[: token.start()].endswith(" ")
    return Pair(a, b, lost_points, bool(token["open"]), apart=not touches)


def _halves(run: str) -> tuple[str, str] | None:
    """Counts with no mark between them. Past nine, only a close score can be meant."""
    run = run.replace(" ", "")
    if len(run) == 2:
        return run[0], run[1]
    cuts = [(run[:cut], run[cut:]) for cut in range(1, len(run))]
    return next(((a, b) for a, b in cuts if abs(int(a) - int(b)) <= 2 or "10" in (a, b)), None)


def _with_raised_points(pair: Pair) -> Pair:
    """Pasting flattens 7-6⁵ to 7-65, and 7⁷-6⁵ to 77-65."""
    points = {side[0]: side[1:] for side in (pair.a, pair.b)}
    if points.keys() != {"6", "7"} or not any(points.values()):
        return pair
    lost = int(points["6"] or points["7"])
    if all(points.values()) and int(points["7"]) != max(7, lost + 2):
        return pair
    return Pair(pair.a[0], pair.b[0], lost)


def _is_tiebreak_of(pairs: list[Pair], pair: Pair, apart: bool) -> bool:
    """Whether a bracketed pair belongs to the set before it, as in 7-6 (7-5)."""
    games = pairs[-1].counts if pairs else None
    if not (pair.bracketed and pair.counts and games) or pair.is_call:
        return False
    decides = apart and max(pair.counts) >= _MATCH_TIEBREAK and not sum(p.lead for p in pairs)
    return abs(games[0] - games[1]) == 1 and pairs[-1].lost_points is None and not decides


def _with_tiebreak(pair: Pair, points: int) -> Pair:
    if {pair.a, pair.b} == {"0", "1"}:
        won, lost = str(max(_MATCH_TIEBREAK, points + 2)), str(points)
        return Pair(*((won, lost) if pair.lead > 0 else (lost, won)), bracketed=True)
    known = pair.lost_points
    return pair._replace(lost_points=min(points, points if known is None else known))
