"""Find the one player or event that a typed name means."""

import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property

from tennis_markov.errors import InputError
from tennis_markov.matches.parse.names import (
    Abbreviation,
    abbreviation,
    fold,
    runs,
    same_words,
    unordered,
)

_SUGGESTIONS = 8


class UnknownNameError(InputError):
    """No name matches. `suggestions` are the near misses."""

    def __init__(self, message: str, suggestions: list[str]) -> None:
        super().__init__(message)
        self.suggestions = suggestions


class Directory:
    """Finds the key of a name that only one entry fits."""

    def __init__(self, keys: Iterable[str], names: Iterable[str], noun: str = "player") -> None:
        self._noun = noun
        self._names = dict(zip(keys, names, strict=True))

    def find(self, query: str) -> str:
        if not isinstance(query, str):
            raise InputError(f"a {self._noun} is named by text, not by {query!r}")
        found = self.fitting(query)
        if len(found) == 1:
            return found[0]
        if found:
            names = [self._names[key] for key in found]
            if len(set(names)) < len(names):
                names = [f"{self._names[key]} (type the id {key})" for key in found]
            raise InputError(f"{query!r} could be {_listed(sorted(names))}")
        near = self._near(fold(query))
        hint = f". Did you mean {_listed(near)}?" if near else ""
        raise UnknownNameError(f"no {self._noun} {query!r} in these matches{hint}", near)

    def fitting(self, query: str) -> list[str]:
        """The keys that fit best: by whole name, then id, then surname, and then initials."""
        words = fold(query).split()
        joined, typed = "".join(words), query.strip()
        nearby = {key: self._names[key] for *_, run in runs(words) for key in self._by_run[run]}
        return (
            [key for key, name in nearby.items() if fold(name) == fold(query)]
            or [key for key, name in nearby.items() if same_words(name, query)]
            or [key for key in {typed, typed.upper()} if key in self._names]
            or [key for key, name in nearby.items() if joined in _surnames(name)]
            or self._by_initials(query, nearby)
            or [key for key, name in nearby.items() if _shortens(words, fold(name).split())]
        )

    def abbreviated_by(self, short: Abbreviation) -> dict[str, int]:
        """The keys that fit, with their `Abbreviation.fit`."""
        fits = {key: short.fit(self._names[key]) for key in self._by_run[short.surname]}
        return {key: fit for key, fit in fits.items() if fit}

    def within(self, query: str) -> list[str]:
        """The keys of names that `query` gives more fully, or cuts short with an ellipsis."""
        typed, *cut = re.split(r"…|\.{3}", query)
        words = fold(typed).split()
        nearby = {key: self._names[key] for *_, run in runs(words) for key in self._by_run[run]}
        if cut:
            start = "".join(words)
            return [k for k, x in nearby.items() if any(t.startswith(start) for t in unordered(x))]
        return _best({key: _words_within(fold(x).split(), words) for key, x in nearby.items()})

    def _by_initials(self, query: str, nearby: dict[str, str]) -> list[str]:
        if short := abbreviation(query):
            return _best(self.abbreviated_by(short))
        return _best({key: x.fit(query) for key, n in nearby.items() if (x := abbreviation(n))})

    @cached_property
    def _by_run(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for key, name in self._names.items():
            for *_, run in runs(fold(name).split()):
                index[run].append(key)
        return index

    def _near(self, typed: str) -> list[str]:
        owners = defaultdict(list)
        for name in self._names.values():
            for spelling in dict.fromkeys([fold(name), *fold(name).split()]):
                owners[spelling].append(name)
        first, _, rest = typed.partition(" ")
        turns = dict.fromkeys([typed, f"{rest} {first}".strip()])
        close = [x for turn in turns for x in get_close_matches(turn, owners, cutoff=0.75)]
        return list(dict.fromkeys(name for spelling in close for name in owners[spelling]))


def _surnames(name: str) -> list[str]:
    if short := abbreviation(name):
        return [short.surname]
    words = fold(name).split()
    return ["".join(words[start:]) for start in range(len(words))]


def _shortens(typed: list[str], words: list[str]) -> bool:
    """The start of a first name, and a surname or part of one: "Alex Zverev", "Albert Ramos"."""
    surnames = {run for *_, run in runs(words[1:])}
    return len(typed) > 1 and any(
        words[0].startswith(given) and "".join(rest) in surnames
        for given, *rest in (typed, typed[-1:] + typed[:-1])
    )


def _words_within(words: list[str], typed: list[str]) -> int:
    """How many words a name has, if all were typed. "Stanislas" stands for "Stan"."""
    given, *rest = words or [""]
    # One more letter makes another name, as in Paul and Paula.
    first = any(x.startswith(given) and len(x) != len(given) + 1 for x in set(typed) - set(rest))
    return len(words) * (first and len(given) > 1 and bool(rest) and set(rest) <= set(typed))


def _best(fits: dict[str, int]) -> list[str]:
    most = max(fits.values(), default=0)
    return [key for key, fit in fits.items() if fit == most > 0]


def _listed(names: list[str]) -> str:
    more = f" or {len(names) - _SUGGESTIONS} more" if len(names) > _SUGGESTIONS else ""
    return " or ".join(names[:_SUGGESTIONS]) + more
