"""One spelling for the rounds, levels, surfaces and scores that each source writes its own way."""

import re

from tennis_markov.matches.cells import optional_text

QUALIFYING_ROUNDS = ("Q1", "Q2", "Q3", "Q4")
KNOCKOUT_ROUNDS = ("R1024", "R512", "R256", "R128", "R64", "R32", "R16", "QF", "SF", "F")
_NUMBERED_ROUNDS = tuple(f"R{number}" for number in range(1, 8))
# In order of play. A round robin comes before the knockout rounds that it feeds.
ROUNDS = ("", *QUALIFYING_ROUNDS, "ER", "RR", *_NUMBERED_ROUNDS, *KNOCKOUT_ROUNDS[:-1], "BR", "F")
SURFACES = ("Hard", "Clay", "Grass", "Carpet")
COMPLETED, RETIRED, WALKOVER, UNKNOWN = ("completed", "retired", "walkover", "unknown")

_ROUND_WORDS = {
    "3RD4TH": "BR",
    "BRONZE": "BR",
    "FS": "F",
    "FINAL": "F",
    "THEFINAL": "F",
    "SEMIFINAL": "SF",
    "QUARTERFINAL": "QF",
    "ROUNDROBIN": "RR",
}
_LEVEL_CODES = {
    "grand-slam": "G",
    "masters": "M PM T1 1000",
    "500": "P T2",
    "250": "I T3 T4 T5",
    "finals": "F",
    "olympics": "O",
    "team": "D",
    "exhibition": "E J",
    "lower": "C S CC 10 15 25 35 40 50 60 75 80 100 125",
}
_LEVELS = {
    code.upper(): level for level, codes in _LEVEL_CODES.items() for code in (level, *codes.split())
}
_LEVEL_BY_NAME = {
    "team": re.compile(
        r"davis cup|fed cup|bjk cup|billie jean king|atp cup|united cup|laver cup|hopman cup"
        r"|world team|nations cup",
        re.IGNORECASE,
    ),
    "exhibition": re.compile(r"next ?gen", re.IGNORECASE),
    "olympics": re.compile(r"olympics", re.IGNORECASE),
}
_SET = re.compile(r"(\[?)(\d+) ?[-–/:] ?(\d+)(?:\(\d+(?:-\d+)?\))?")
_WALKOVER = re.compile(r"\bw[/.\\]?o\b|walk.?over", re.IGNORECASE)
_STOPPED = re.compile(r"ret|def", re.IGNORECASE)


def round_name(cell: str) -> str:
    """The round's code; empty for a round that we cannot place."""
    word = re.sub(r"[\W_]", "", cell.upper())
    if word in ROUNDS:
        return word
    if found := re.fullmatch(r"(?:ROUNDOF|ROUND|LAST)?(\d+)(?:(?:ST|ND|RD|TH)ROUND)?", word):
        return f"R{found[1]}" if f"R{found[1]}" in ROUNDS else ""
    return _ROUND_WORDS.get(word, _ROUND_WORDS.get(word.removesuffix("S"), ""))


def level_name(code: str, event: str) -> str:
    """Level "tour" is any event of no stated level, and Sackmann's undivided 250s and 500s."""
    for level, pattern in _LEVEL_BY_NAME.items():
        if pattern.search(event):
            return level
    return _LEVELS.get(code, "tour")


def event_name(cell: str) -> str:
    name = optional_text(cell)
    return {"us open": "US Open", "atp cup": "ATP Cup"}.get(name.lower(), name)


def surface_name(cell: str) -> str:
    return optional_text(cell).title()


def outcome(score: str) -> str:
    if score.lower() == score.upper():
        return COMPLETED if _SET.search(score) else UNKNOWN
    if _WALKOVER.search(score):
        return WALKOVER
    return RETIRED if _STOPPED.search(score) else UNKNOWN


def games(score: str) -> tuple[int, int]:
    """The games of the winner and of the loser. A match tiebreak counts as one game."""
    won = lost = sets_ahead = 0
    for bracket, first, second in _SET.findall(score):
        a, b = int(first), int(second)
        if bracket:
            a, b = int(a > b), int(b > a)
        won, lost, sets_ahead = won + a, lost + b, sets_ahead + (a > b) - (b > a)
    # Whoever took more sets of a finished match won it, whichever side the score puts first.
    return (lost, won) if sets_ahead < 0 and outcome(score) == COMPLETED else (won, lost)
