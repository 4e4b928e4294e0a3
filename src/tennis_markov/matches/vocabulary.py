"""One spelling for the rounds, levels, surfaces and names that each source writes its own way."""

import re
from collections.abc import Collection
from functools import lru_cache

from tennis_markov.matches.cells import optional_text, without_decimals

QUALIFYING_ROUNDS = ("Q1", "Q2", "Q3", "Q4")
KNOCKOUT_ROUNDS = ("R1024", "R512", "R256", "R128", "R64", "R32", "R16", "QF", "SF", "F")
NUMBERED_ROUNDS = tuple(f"R{number}" for number in range(1, 8))
# In order of play. A round robin comes before the knockout rounds that it feeds.
ROUNDS = ("", *QUALIFYING_ROUNDS, "ER", "RR", *NUMBERED_ROUNDS, *KNOCKOUT_ROUNDS[:-1], "BR", "F")
DRAW_ROUNDS = (*NUMBERED_ROUNDS, *KNOCKOUT_ROUNDS)
SURFACES = ("Hard", "Clay", "Grass", "Carpet")
SIDE_LEVELS = ("team", "exhibition", "lower")
SLAMS = {
    "australian open": "Australian Open",
    "french open": "French Open",
    "roland garros": "French Open",
    "wimbledon": "Wimbledon",
    "us open": "US Open",
}

_ORDINALS = ("FIRST", "SECOND", "THIRD", "FOURTH", "FIFTH", "SIXTH", "SEVENTH")
_CARDINALS = ("ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN")
_ROUND_WORDS = {
    "BR": r"3RD4TH|BRONZE\w*|(3RD|THIRD)PLACE\w*",
    "ER": r"PRELIM(INARY|S)?(ROUND)?",
    "F": r"FS|(THE|GRAND)?FINALS?",
    "SF": r"SF\d?|SEMI(FINAL)?S?\d?|(LAST|ROUNDOF)4",
    "QF": r"QF\d?|(QUARTER|QTR)(FINAL)?S?\d?|(LAST|ROUNDOF|R)8",
    "RR": r"ROUNDROBIN|(GROUP|POOL)\w*",
} | {
    f"R{i}": f"{ordinal}(ROUND|RD)?|(ROUND|RD){cardinal}"
    for i, (ordinal, cardinal) in enumerate(zip(_ORDINALS, _CARDINALS, strict=True), start=1)
}
_LEVEL_CODES = {
    "grand-slam": "G",
    "masters": "M PM T1",
    "500": "P T2",
    "250": "I T3 T4 T5",
    "finals": "F",
    "olympics": "O",
    "team": "D",
    "exhibition": "E J",
    "lower": "C CH S CC 10 15 25 35 40 50 60 75 80 100 125 175",
    "tour": "A W",
}
_LEVEL_OF_CODE = {code: level for level, codes in _LEVEL_CODES.items() for code in codes.split()}
# Words say the same in any file, which a letter or a small number does not.
_LEVEL_WORDS = {
    "grand-slam": r"(GRAND ?)?SLAM",
    "finals": r"(ATP |WTA |TOUR )?FINALS|MASTERS CUP|TOUR CHAMPIONSHIPS",
    "masters": r"(ATP|WTA|MASTERS)? ?1000|MASTERS|TIER 1|PREMIER (MANDATORY|5)",
    "500": r"(ATP|WTA)? ?500|INTERNATIONAL GOLD|TIER 2|PREMIER",
    "250": r"(ATP|WTA)? ?250|INTERNATIONAL|TIER [345]",
    "lower": r"LOWER|(ATP )?CHALLENGER.*|FUTURES|ITF.*|WTA ?125",
} | {level: level.upper() for level in ("olympics", "team", "exhibition", "tour")}
_LEVEL_BY_NAME = {
    "team": re.compile(
        r"davis cup|fed cup|bjk cup|billie jean king|atp cup|united cup|laver cup|hopman cup"
        r"|world team|nations cup",
        re.IGNORECASE,
    ),
    "exhibition": re.compile(r"next ?gen", re.IGNORECASE),
    "olympics": re.compile(r"olympics", re.IGNORECASE),
}
_TOURS_OWN = re.compile(
    r"(ATP|WTA|ITF)(?![A-Z])|(grand.?slam|(masters )?1000)$|(davis|fed|bjk|billie jean king) cup",
    re.IGNORECASE,
)
_SURFACE_WORDS = {
    "Clay": r"clay|har.?tru|shale|terre battue|^c$",
    "Grass": r"grass|lawn|(?<!deco)(?<!deco )turf|^g$",
    "Carpet": r"carpet",
    "Hard": r"hard|acrylic|asphalt|cement|concrete|macadam|tarmac|^h$"
    r"|deco ?turf|plexi|laykold|rebound ace|green ?set",
}
_NOBODY = re.compile(
    r"\W*(?:bye|tb[acd]|draw(?:n|ed)?|tied?|none|n/a|no ?(?:one|body|result|winner|opponent|show)"
    r"|no (?:match|game|play(?:er)?)|(?:to be|(?:did )?not) \w+|rain(?:ed)? ?(?:off|out)|n\. ?n"
    r"|default(?:ed)?|withdr[ae]wn?|retired|(?<=#)(?:[a-z/0]+[!?])"
    # In other capitals, these are names.
    r"|(?-i:Q|LL|W[OC]|DN[FPS]|null|NULL|nan|NaN)"
    r"|qualifier|lucky loser|wild ?card|walk ?over|w[/.]o|forfeit|vacant|void|not played|unplayed"
    r"|abandoned|cancell?ed|postponed|(?:winner|loser)(?: of .*| (?:match|game|[qs]f|m|r) ?\d.*)"
    r"|(?:\w\W+|player )?(?:unknown\W*)+(?:\w|player|opponent)?)?[\W\d]*",
    re.IGNORECASE,
)
_INDOOR = re.compile(r"i|true|yes|y|1|1\.0|.*indoor.*|i\W+\w\w+|.*\(i\)")
_POLL_RANK = re.compile(r"^\(\d+\) ")


def round_name(cell: str) -> str:
    """The round's code; empty for a round that we cannot place."""
    if found := re.fullmatch(r"1/(2|4|8|16|32|64)\W*(?:FINALS?)?", cell.strip().upper()):
        return KNOCKOUT_ROUNDS[-int(found[1]).bit_length()]
    word = re.sub(r"[\W_]", "", without_decimals(cell.strip()).upper())
    word = re.sub(r"^QUAL(?:IFYING)?(?:ROUND|R)?", "Q", word)
    if word in ROUNDS:
        return word
    if code := _first_fit(_ROUND_WORDS, word):
        return code
    found = re.fullmatch(r"(?:ROUNDOF|ROUND|RD|LAST)?(\d+)(?:ST|ND|RD|TH)?(?:ROUND|RD|R)?", word)
    return f"R{found[1]}" if found and f"R{found[1]}" in ROUNDS else ""


def level_name(cell: str, event: str, tour_codes: bool, of_tour: bool) -> str:
    """Level "tour" is any event of no stated level, and Sackmann's undivided 250s and 500s."""
    if not of_tour:
        # A club's "Challenger" division or "United Cup" counts as much as its other matches.
        return "tour" if (level := _level_word(cell)) in ("", *SIDE_LEVELS) else level
    for level, pattern in _LEVEL_BY_NAME.items():
        if pattern.search(event):
            return level
    return (tour_codes and _LEVEL_OF_CODE.get(cell)) or _level_word(cell) or "tour"


def is_womens_level(cell: str) -> bool:
    return bool(re.fullmatch(r"P|PM|I|T[1-5]|W|WTA.*|PREMIER.*|TIER \d", cell.strip().upper()))


def names_the_tour(cell: str) -> bool:
    """Whether a level or an event is one that only the tours have."""
    return bool(_TOURS_OWN.match(cell)) or cell.lower() in SLAMS


def are_tour_codes(cells: Collection[str]) -> bool:
    """Whether a file's levels are the tours' codes, and not a club's divisions or grades."""
    known = all(cell in _LEVEL_OF_CODE or _level_word(cell) for cell in cells if cell)
    return known and any(cell in ("G", "M", "PM", "250", "500", "1000") for cell in cells)


def event_name(cell: str) -> str:
    name = optional_text(cell)
    return {"us open": "US Open", "atp cup": "ATP Cup"}.get(name.lower(), name)


def surface_name(cell: str) -> str:
    """One of `SURFACES` if the text names one, as "Red clay" does; otherwise the text."""
    cell = optional_text(cell)
    fits = (name for name, words in _SURFACE_WORDS.items() if re.search(words, cell.lower()))
    return next(fits, cell.title())


def is_indoor(cell: str) -> bool:
    return bool(_INDOOR.fullmatch(optional_text(cell).lower()))


@lru_cache(maxsize=1 << 16)
def player_name(cell: str) -> str:
    """The name; empty for a cell that stands for nobody, such as a bye."""
    name = _POLL_RANK.sub("", without_decimals(" ".join(cell.split())))
    return "" if _NOBODY.fullmatch(name) and not name.isdigit() else name


def is_pair(name: str) -> bool:
    return "/" in name or " & " in name


def _level_word(cell: str) -> str:
    return _first_fit(_LEVEL_WORDS, re.sub("[-_]", " ", cell))


def _first_fit(patterns: dict[str, str], text: str) -> str:
    return next((name for name, pattern in patterns.items() if re.fullmatch(pattern, text)), "")
