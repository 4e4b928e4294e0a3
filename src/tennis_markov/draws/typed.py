"""Read a draw that someone has typed or pasted: a name on each line."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product, takewhile
from math import isnan, nan
from pathlib import Path
from typing import Protocol

from tennis_markov.core import limits
from tennis_markov.draws.entrants import OPEN_PLACE, Draw, Entrant
from tennis_markov.draws.group_stage import check_groups
from tennis_markov.draws.seating import places_for
from tennis_markov.errors import InputError
from tennis_markov.matches.parse.directory import Directory, UnknownNameError
from tennis_markov.matches.parse.names import (
    COUNTRY,
    GENERATION,
    MARK,
    SEED_OR_ENTRY,
    fold,
    is_slip,
)
from tennis_markov.tabular.text import decode, read_bytes


class Players(Protocol):
    @property
    def names(self) -> dict[str, str]: ...

    def find(self, name: str) -> str: ...


Find = Callable[[str], str]
# Each line's number and text.
Lines = Sequence[tuple[int, str]]
_MOST_BYTES = 1_000_000
_HEADER = re.compile(
    r"(?:(?:player|name|entrant)s?|draw|no|position|seed|entry|country|rank|ranking| )+"
)
_GROUP = re.compile(r"(?:group|pool)\b.*|.* group:?", re.IGNORECASE)
# Unlike the rest of those, this cannot be a name.
_LETTERED_GROUP = re.compile(r"(?:group|pool) \w:?", re.IGNORECASE)
_QUALIFIER = re.compile(r"(q|ll|qualifier|lucky loser)( (q|ll|qualifier|lucky loser))*( ?\d+)?")
_OPEN_PLACE = re.compile(r"(wc|wild ?card|alt|tbd|tba|unknown|\?)( ?\d+)?")
# Line numbers, seeds, entry marks and countries, as in "3. WC Rafael Nadal [2] (ESP)".
_BRACKETED = re.compile(MARK)
# Before a name, SR and JR are ways of entry too.
_LEADING = re.compile(rf"^(?:[\[(]?(?:{SEED_OR_ENTRY}|\d+|[SJ]R)(?:[.):\]] *| +)(?=\S))+")
_COUNTRY = re.compile(rf"(?<=\S) {COUNTRY}$")
_OTHER_MARK = re.compile(rf"(?!\W*(?i:{GENERATION.pattern}))(?:[A-Z]{{1,3}}|\d+|[\[(].*[\])])")
_RANK = re.compile(
    r"[\[(]?(?:\brank(?:ed|ing)?\b ?[=:]?|(?<=.)#) ?(-?\d+|NR)\b[\])]?", re.IGNORECASE
)
_log = logging.getLogger(__name__)


def read_lines(path: Path, encoding: str | None = None) -> Lines:
    """Without comments, blank lines and any header."""
    content, doubt = decode(str(path), read_bytes(path, _MOST_BYTES), encoding)
    lines = list(enumerate(content.splitlines(), start=1))
    if doubt:
        _log.warning(
            "%s, line %d, %r: %s", path, *next(x for x in lines if not x[1].isascii()), doubt
        )
    typed = [
        (line, text) for line, text in lines if _plain(text) and not _plain(text).startswith("#")
    ]
    if typed and _HEADER.fullmatch(header := fold(_plain(typed[0][1]))):
        del typed[0]
        if header.endswith(("rank", "ranking")):
            typed = [(n, re.sub(r'[,;\t]"?(\d+)"?\s*$', r" rank \1", text)) for n, text in typed]
    return typed


def seat_names(typed: Lines, players: Players, source: str) -> Draw:
    """Who stands in each place."""
    typed, groups = _without_headings(typed, source)
    limits.check_count(f"the number of names in {source}", len(typed), limits.DRAW_SIZE, least=2)
    if not groups and len(typed) != places_for(len(typed)):
        raise InputError(
            f"{source} has {len(typed)} names, but a draw has 2, 4, 8, 16... places. "
            'Write "bye" for each bye, and start any title with #. If these are the entrants, '
            "`tennis-markov make-draw` makes their draw, and `draw --seeded N` gives the odds "
            "before it is made."
        )
    places = _identify(typed, players, source)
    if groups and None in places:
        raise InputError(f"{source} has a bye in a round-robin group")
    return Draw(places, groups)


def entry_list(typed: Lines, players: Players | None, source: str) -> list[Entrant]:
    """The entrants of a draw that is still to be made. Without `players`, all are strangers."""
    limits.check_count(f"the number of names in {source}", len(typed), limits.DRAW_SIZE, least=2)
    entrants = _identify(typed, players, source)
    for (line, text), entrant in zip(typed, entrants, strict=True):
        if entrant is None or _LETTERED_GROUP.fullmatch(_plain(text)):
            raise InputError(f"{source}, line {line}: list only the entrants, not {_plain(text)!r}")
    return [entrant for entrant in entrants if entrant]


def _identify(typed: Lines, players: Players | None, source: str) -> list[Entrant | None]:
    places: list[Entrant | None] = []
    line_of: dict[str, int] = {}
    unknown: list[str] = []
    find: Find = fold
    if players:
        find = partial(_known, players, Directory(players.names, players.names.values()))
    for line, text in typed:
        try:
            entrant = _entrant(text, line, find, unknown)
        except InputError as error:
            raise InputError(f"{source}, line {line}: {error}") from None
        if entrant and line_of.setdefault(entrant.key, line) != line:
            raise InputError(
                f"{source}, line {line}: {entrant.name} is also on line {line_of[entrant.key]}"
            )
        places.append(entrant)
    if len(line_of) < 2:
        raise InputError(f"{source} needs at least two players")
    if len(unknown) > sum(not x.is_open for x in places if x) / 2:
        raise InputError(
            f"most names in {source} have no matches here, such as {unknown[0]!r}. Check --tour "
            'and the files. For someone new, end his name with "?" or give his rank.'
        )
    for name in unknown:
        _log.warning("%s has no matches here, and is rated as a newcomer", name)
    return places


def is_open_place(name: str) -> bool:
    return bool(_QUALIFIER.fullmatch(fold(name)) or _OPEN_PLACE.fullmatch(fold(name)))


def _without_headings(typed: Lines, source: str) -> tuple[Lines, list[str]]:
    """The lines that name players, and the group of each if headings divide them."""
    if not (typed and _GROUP.fullmatch(_plain(typed[0][1]))):
        for line, text in typed:
            if _LETTERED_GROUP.fullmatch(_plain(text)):
                raise InputError(
                    f"{source}, line {line}: {_plain(text)} starts a group, but the lines above it "
                    "are in none. Give them a heading, or start a title with #."
                )
        return typed, []
    names, groups, headings = [], [], {}
    for line, text in typed:
        if _GROUP.fullmatch(_plain(text)):
            group = _plain(text).rstrip(":")
            headings[group] = line
        else:
            names.append((line, text))
            groups.append(group)
    for group, line in headings.items():
        if group not in groups:
            raise InputError(f"{source}, line {line}: {group} has no players")
    check_groups(groups, source)
    return names, groups


def _plain(text: str) -> str:
    """Without a spreadsheet's marks."""
    return " ".join(re.sub(r'[",;|]', " ", text).split())


def _entrant(text: str, line: int, find: Find, unknown: list[str]) -> Entrant | None:
    text, rank = _plain(text), nan
    if found := _RANK.search(text):
        rank = float(found[1]) if found[1].isdigit() and int(found[1]) else nan
        text = _plain(text.replace(found[0], " "))
    # A line that is only a mark, such as "(Q)", keeps its letters.
    bare = _plain(_BRACKETED.sub(" ", text))
    name = _LEADING.sub(
        "", _plain(re.sub(r"[\[\]()]", " ", text)) if not bare.strip("0123456789. ") else bare
    )
    if re.fullmatch(r"bye( ?\d+)?", fold(name)):
        return None
    qualifier = bool(_QUALIFIER.fullmatch(fold(name)) or _QUALIFIER.fullmatch(fold(text)))
    if qualifier or is_open_place(name):
        return Entrant(f"{OPEN_PLACE} {line}", f"{name} (line {line})", rank, qualifier=qualifier)
    entrant = Entrant(
        "",
        name.removesuffix("?").strip(),
        rank,
        qualifier="Q" in re.findall(r"\w+", text.replace(name, " ")),
    )
    if not name.endswith("?"):
        with suppress(UnknownNameError):
            return entrant._replace(key=find(name))
        unknown += [name] * isnan(rank)
    name = _COUNTRY.sub("", entrant.name) if entrant.name.count(" ") > 1 else entrant.name
    return entrant._replace(key=f"? {fold(name)}", name=name)


def _without_marks(name: str) -> Iterator[str]:
    """A few capitals at either end may be a surname, or else a country or an entry mark."""
    words = re.findall(r"[\[(].*?[\])]|\S+", name)
    before, after = (
        len(list(takewhile(_OTHER_MARK.fullmatch, end))) for end in (words[:2], words[:-3:-1])
    )
    for start, cut in sorted(product(range(before + 1), range(after + 1)), key=sum):
        # One word alone would be taken for someone's surname.
        if not start + cut or len(words) - start - cut > 1:
            yield " ".join(words[start : len(words) - cut])


def _known(players: Players, everyone: Directory, name: str) -> str:
    for reading in _without_marks(name):
        with suppress(UnknownNameError):
            return players.find(reading)
    name = _COUNTRY.sub("", name)
    try:
        return players.find(name)
    except UnknownNameError as error:
        if GENERATION.search(name) and (kin := everyone.fitting(GENERATION.sub("", name))):
            father = players.names[kin[0]]
            advice = f'Did you mean {father}? For someone new, write "{name}?"'
            raise InputError(f"no player {name!r} in these matches. {advice}") from None
        if len(found := everyone.within(name)) == 1:
            _log.warning("Took %s for %s", name, players.names[found[0]])
            return found[0]
        typed = fold(name).split()
        turns = {" ".join(typed[i:] + typed[:i]) for i in range(len(typed))}
        known = {x for near in error.suggestions for x in (fold(near), *fold(near).split())}
        if any(is_slip(turn, spelling) for turn in turns for spelling in known):
            raise InputError(f'{error} For someone new, write "{name}?"') from None
        raise
