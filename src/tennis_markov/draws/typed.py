"""Read a draw that someone has typed: a name on each line."""

import logging
import re
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path

from tennis_markov import limits
from tennis_markov.draws.brackets import Bracket
from tennis_markov.draws.seating import places_for
from tennis_markov.errors import InputError
from tennis_markov.matches.files import read_text
from tennis_markov.matches.names import UnknownNameError, fold

_MOST_BYTES = 1_000_000
_HEADERS = {"player", "players", "name", "names", "player name", "entrant", "draw"}
_OPEN_PLACE = re.compile(r"(q|ll|wc|qualifier|lucky loser|q ll|tbd|tba|unknown|\?)( ?\d+)?")
# Line numbers, seeds and countries, as in "3. Rafael Nadal [2] (ESP)", and a spreadsheet's marks.
_DECORATION = re.compile(r'^\s*\d+[.):]?[\s,;]+(?=\S)|[\[(](\d+|[A-Z]{1,3})[\])]|[",;\t]')
_TYPO = 0.85
_log = logging.getLogger(__name__)


def read_draw(path: Path, find: Callable[[str], str]) -> tuple[Bracket, dict[str, str]]:
    """The bracket, and by id the names of entrants whom `find` does not know."""
    typed = [
        (line, name)
        for line, text in enumerate(read_text(path, _MOST_BYTES).splitlines(), start=1)
        if (name := _undecorated(text)) and not name.startswith("#")
    ]
    if typed and fold(typed[0][1]) in _HEADERS:
        del typed[0]
    limits.check_count(f"the number of names in {path}", len(typed), limits.DRAW_SIZE, least=2)
    if len(typed) != places_for(len(typed)):
        raise InputError(
            f"{path} has {len(typed)} names, but a draw has 2, 4, 8, 16... places. "
            'Write "bye" for each bye, and start any title with #.'
        )
    bracket: Bracket = []
    strangers: dict[str, str] = {}
    for line, name in typed:
        try:
            key = None if fold(name) == "bye" else _identify(name, line, find, strangers)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from None
        if key is not None and key in bracket:
            raise InputError(
                f"{path}, line {line}: {name} is also on line {typed[bracket.index(key)][0]}"
            )
        bracket.append(key)
    if len(bracket) - bracket.count(None) < 2:
        raise InputError(f"{path} needs at least two players")
    return bracket, strangers


def _undecorated(text: str) -> str:
    """A line that is only a mark, such as "(Q)", keeps its letters."""
    return " ".join(_DECORATION.sub(" ", text).split()) or text.strip(' ()[]",;\t')


def _identify(name: str, line: int, find: Callable[[str], str], strangers: dict[str, str]) -> str:
    key = f"? {fold(name)}"
    if _OPEN_PLACE.fullmatch(fold(name)):
        key, name = f"? line {line}", f"{name} (line {line})"
    elif not name.endswith("?"):
        try:
            return find(name)
        except UnknownNameError as error:
            if any(_is_typo(name, known) for known in error.suggestions):
                raise InputError(f'{error} For someone new, write "{name}?"') from None
            _log.warning("%s has no matches here, and gets the field's fit", name)
    strangers[key] = name.removesuffix("?").strip()
    return key


def _is_typo(name: str, known: str) -> bool:
    spellings = (fold(known), *fold(known).split())
    return any(SequenceMatcher(None, fold(name), x).ratio() >= _TYPO for x in spellings)
