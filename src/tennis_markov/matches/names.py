"""Match a typed name, whatever its case, accents and hyphens."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from unicodedata import normalize

from anyascii import anyascii

from tennis_markov.errors import InputError

_LATIN = re.compile("[\u0080-\u036f\u1e00-\u1eff\u2018\u2019]")
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0eff])+")
_SUGGESTIONS = 8


class UnknownNameError(InputError):
    """No name matches. `suggestions` are the near misses."""

    def __init__(self, message: str, suggestions: list[str]) -> None:
        super().__init__(message)
        self.suggestions = suggestions


def fold(name: str) -> str:
    """The words of a name in plain lower case."""
    # Other scripts stay as they are, because different names can share a romanisation.
    plain = _LATIN.sub(lambda found: anyascii(found[0]), normalize("NFKC", name))
    return " ".join(_WORD.findall(plain.casefold().replace("'", ""))) or name


class Directory:
    """Finds the key of a full name, or of a surname that only one name has."""

    def __init__(self, keys: Iterable[str], names: Iterable[str], noun: str = "player") -> None:
        self._noun = noun
        self._names = dict(zip(keys, names, strict=True))
        self._words = {key: fold(name).split() for key, name in self._names.items()}
        self._by_letters = defaultdict(list)
        for key, words in self._words.items():
            self._by_letters["".join(sorted(words))].append(key)

    def find(self, query: str) -> str:
        typed = fold(query).split()
        found = (
            self._by_letters.get("".join(sorted(typed)))
            or [key for key in (query.strip().upper(),) if key in self._names]
            or [key for key, words in self._words.items() if _ends_with(words, typed)]
            or [key for key, words in self._words.items() if _abbreviates(words, typed)]
        )
        if len(found) == 1:
            return found[0]
        if found:
            names = [self._names[key] for key in found]
            if len(set(names)) < len(names):
                names = [f"{self._names[key]} (type the id {key})" for key in found]
            raise InputError(f"{query!r} could be {_listed(sorted(names))}")
        near = self._near(typed)
        hint = f". Did you mean {_listed(near)}?" if near else ""
        raise UnknownNameError(f"no {self._noun} {query!r} in these matches{hint}", near)

    def _near(self, typed: list[str]) -> list[str]:
        owners = defaultdict(list)
        for key, words in self._words.items():
            for spelling in dict.fromkeys([" ".join(words), *words]):
                owners[spelling].append(self._names[key])
        close = get_close_matches(" ".join(typed), owners, cutoff=0.75)
        return list(dict.fromkeys(name for spelling in close for name in owners[spelling]))


def _ends_with(words: list[str], typed: list[str]) -> bool:
    return any("".join(words[start:]) == "".join(typed) for start in range(len(words)))


def _abbreviates(words: list[str], typed: list[str]) -> bool:
    """An initial and a surname, in either order."""
    return len(typed) > 1 and any(
        words[0].startswith(initial) and _ends_with(words[1:], surname)
        for initial, surname in ((typed[0], typed[1:]), (typed[-1], typed[:-1]))
    )


def _listed(names: list[str]) -> str:
    more = f" or {len(names) - _SUGGESTIONS} more" if len(names) > _SUGGESTIONS else ""
    return " or ".join(names[:_SUGGESTIONS]) + more
