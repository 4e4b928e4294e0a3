"""One spelling for the rounds, levels and surfaces that each source writes its own way."""

import re
from collections.abc import Collection
from functools import lru_cache

import numpy as np
import pandas as pd

from tennis_markov.matches.schema import (
    KNOCKOUT_ROUNDS,
    ROUNDS,
    SIDE_LEVELS,
    SURFACES,
    of_both,
)
from tennis_markov.tabular.cells import identifier, optional_text, without_decimals
from tennis_markov.tabular.columns import cases, categorical, either, mapped, where
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import BLANKED, DOUBT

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
_TELLING_CODES = ("G", "M", "PM", "250", "500", "1000")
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
_WOMENS_LEVEL = re.compile(r"P|PM|I|T[1-5]|W|WTA.*|PREMIER.*|TIER \d")
_INDOOR = re.compile(r"i|true|yes|y|1|1\.0|.*indoor.*|i\W+\w\w+|.*\(i\)")
_OUTDOOR = re.compile(r"|o|false|no?|0|0\.0|out.*")


def read_words(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    indoor = log.numbers(table, "indoor", indoors) > 0
    for column in ("court", "surface"):
        # A number there is the court's own.
        indoor |= where(
            table[column], lambda cell: is_indoor(cell) and not cell.strip()[0].isdigit()
        )
    strange = where(table["surface"], lambda cell: surface_name(cell) not in ("", *SURFACES))
    strange &= ~log.stands(table, "surface")
    log.add(
        table.index[strange],
        "surface",
        DOUBT,
        "this is no known surface, so forecasts take it for hard",
    )
    table = table.assign(
        indoor=indoor,
        surface=mapped(table["surface"], surface_name),
        round=log.labels(table, "round", round_name).set_categories(ROUNDS, ordered=True),
        event=mapped(table["event"], event_name),
        level=either(log.has(table, "tour_level"), table["tour_level"], table["level"]),
        **{x: mapped(table[x], optional_text) for x in ("event_id", "location")},
        **{x: mapped(table[x], identifier) for x in ("tour", *of_both("id", "entry"))},
    )
    return _with_levels(table.assign(level=mapped(table["level"], identifier)), log)


def _with_levels(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Add `tour` and `level`. What a letter or an event's name means depends on the file."""
    case, kinds = cases(table["file"].to_numpy(), table["level"], table["event"], table["tour"])
    by_file: dict[int, list[tuple[str, ...]]] = {}
    for file, *words in kinds:
        by_file.setdefault(file, []).append(tuple(words))
    styles = {
        x: _file_style(log.sheets[x].header.found, *zip(*words, strict=True))
        for x, words in by_file.items()
    }
    levels = [_level(level, event, *styles[file]) for file, level, event, _ in kinds]
    tours = [
        tour.lower() if tour in ("ATP", "WTA") else styles[file][0] for file, _, _, tour in kinds
    ]
    unknown = np.array([bool(kind[1]) and not x for kind, x in zip(kinds, levels, strict=True)])[
        case
    ]
    for column in ("tour_level", "level"):
        rows = unknown & log.has(table, column)
        log.add(table.index[rows], column, BLANKED, "this is no level of the tour")
        unknown &= ~rows
    # Level "tour" is any event of no stated level, and Sackmann's undivided 250s and 500s.
    return table.assign(
        level=categorical(case, [level or "tour" for level in levels]),
        tour=categorical(case, tours),
    )


def _file_style(
    columns: Collection[str],
    levels: Collection[str],
    events: Collection[str],
    tours: Collection[str],
) -> tuple[str, bool]:
    """A file's tour, if it is a tour's; and whether its levels are codes, not a club's grades."""
    levels = set(levels) - {""}
    all_known = all(level in _LEVEL_OF_CODE or _level_word(level) for level in levels)
    coded = "tour_level" in columns or (all_known and not levels.isdisjoint(_TELLING_CODES))
    # A table that we saved has side levels only for the tour's matches.
    saved = {"event_id", "match_date"} <= set(columns) and not levels.isdisjoint(
        map(str.upper, SIDE_LEVELS)
    )
    if not (coded or saved or any(map(_names_the_tour, {*levels, *events, *tours}))):
        return "", False
    return "wta" if any(map(_WOMENS_LEVEL.fullmatch, {*levels, *tours})) else "atp", coded


def _level(cell: str, event: str, tour: str, coded: bool) -> str:
    if not tour:
        # A club's "Challenger" division or "United Cup" counts as much as its other matches.
        return "" if (level := _level_word(cell)) in SIDE_LEVELS else level
    for level, pattern in _LEVEL_BY_NAME.items():
        if pattern.search(event):
            return level
    return (coded and _LEVEL_OF_CODE.get(cell)) or _level_word(cell)


def _names_the_tour(cell: str) -> bool:
    """Whether a level or an event is one that only the tours have."""
    return bool(_TOURS_OWN.match(cell)) or cell.lower() in SLAMS


def round_name(cell: str) -> str:
    cell = optional_text(cell)
    if found := re.fullmatch(r"1/(2|4|8|16|32|64)\W*(?:FINALS?)?", cell.strip().upper()):
        return KNOCKOUT_ROUNDS[-int(found[1]).bit_length()]
    word = re.sub(r"[\W_]", "", without_decimals(cell.strip()).upper())
    word = re.sub(r"^QUAL(?:IFYING)?(?:ROUND|R)?", "Q", word)
    if word in ROUNDS:
        return word
    if code := _first_fit(_ROUND_WORDS, word):
        return code
    found = re.fullmatch(r"(?:ROUNDOF|ROUND|RD|LAST)?(\d+)(?:ST|ND|RD|TH)?(?:ROUND|RD|R)?", word)
    if not (found and f"R{found[1]}" in ROUNDS):
        raise ValueError("is not a round such as R1, QF or RR")
    return f"R{found[1]}"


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


def indoors(cell: str) -> bool:
    """For a cell that says only that."""
    if not (is_indoor(cell) or _OUTDOOR.fullmatch(optional_text(cell).lower())):
        raise ValueError("is neither yes nor no")
    return is_indoor(cell)


@lru_cache(maxsize=1024)
def _level_word(cell: str) -> str:
    return _first_fit(_LEVEL_WORDS, re.sub("[-_]", " ", cell))


def _first_fit(patterns: dict[str, str], text: str) -> str:
    return next((name for name, pattern in patterns.items() if re.fullmatch(pattern, text)), "")
