"""Decide which rows are about the same player.

An id means something only beside a name that fits it, and a name only while one player has it.
"""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations as pairs_of
from itertools import starmap

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.core.grouping import close_pairs, combinations
from tennis_markov.matches import names
from tennis_markov.matches.cells import categorical
from tennis_markov.matches.names import abbreviation, fold

# Ages are given to a tenth of a year at best, and as whole years at worst.
_SAME_BIRTHDAY, _OTHER_BIRTHDAY = 45, 730
_SAME_MATCH_DAYS = 14
_MOST_NAMESAKES, _LINKS_SHOWN = 50, 3
_COUNTRY = re.compile(r"[\[(](?!ALT)([A-Z]{3})[\])]")
_log = logging.getLogger(__name__)


@dataclass
class Appearances:
    """Each side of each match: the winners, and then the losers."""

    id: pd.Categorical
    name: pd.Categorical
    age: Floats
    # Once for each match. Files with the same header are taken to have one publisher.
    file: Integers
    publisher: Integers
    day: Integers
    # Equal for matches with the same score, and negative for those with none.
    score: Integers


def identify_players(seen: Appearances) -> tuple[pd.Categorical, pd.Categorical]:
    """The id and the name of each appearance."""
    people = _People(seen)
    people.drop_marks()
    people.link_by_id()
    people.link_by_name()
    if seen.publisher.any():
        people.link_by_birthday()
    people.link_by_spelling()
    if seen.publisher.any():
        people.link_by_matches()
    return people.result()


class _People:
    """A label is an id, a name and a publisher. Linking gathers labels into persons."""

    def __init__(self, seen: Appearances) -> None:
        self.seen, publisher = seen, np.tile(seen.publisher, 2)
        label, first = combinations(seen.id.codes, seen.name.codes, publisher)
        counts = np.bincount(label)
        described = zip(
            (-counts).tolist(), seen.name[first].tolist(), seen.id[first].tolist(), strict=True
        )
        # The commonest first, so that nothing depends on the order of the rows.
        order = np.array([i for _, i in sorted(zip(described, range(len(first)), strict=True))])
        self.label, first, self.counts = np.argsort(order)[label], first[order], counts[order]
        self.ids: list[str] = seen.id[first].tolist()
        self.names: list[str] = seen.name[first].tolist()
        self.publishers: list[int] = publisher[first].tolist()
        self.person = list(range(len(first)))
        self.labels = {i: [i] for i in self.person}
        self.guessed: list[tuple[str, str]] = []

    def drop_marks(self) -> None:
        """Seeds and countries are no part of a name, unless they tell two of that name apart."""
        bare = list(map(names.unmarked, self.names))
        marked = {new for new, old in zip(bare, self.names, strict=True) if new != old}
        for group in self._sharing(x if x in marked else "" for x in bare):
            countries = {x for label in group for x in _COUNTRY.findall(self.names[label])}
            if len(countries) > 1 or any(starmap(self._met, pairs_of(group[:_MOST_NAMESAKES], 2))):
                for label in group:
                    bare[label] = self.names[label]
        self.names = bare

    def link_by_id(self) -> None:
        for group in self._sharing(self.ids):
            for place, label in enumerate(group):
                earlier = group[: min(place, _MOST_NAMESAKES)]
                fits = [x for x in earlier if self._similar(x, label) and not self._met(x, label)]
                if fits:
                    self._join(fits[0], label)
                elif any(self._share_a_file(x, label) for x in earlier):
                    # The id is another's in this very file, and so may the age be.
                    self.ids[label] = ""
                    if any(self._apart(x, label) <= _SAME_BIRTHDAY for x in earlier):
                        self._born[label] = np.nan

    def link_by_name(self) -> None:
        for group in self._sharing(map(fold, self.names)):
            for one, other in pairs_of(self._persons(group)[:_MOST_NAMESAKES], 2):
                twins = self._apart(one, other) <= _SAME_BIRTHDAY
                if twins and self.person[one] != self.person[other] and not self._met(one, other):
                    self._join(one, other)
            nameless = [label for label in group if not self._has_id(label)]
            for label in nameless[1:]:
                self._join(nameless[0], label)
            persons = self._persons(group)[:_MOST_NAMESAKES]
            for person in reversed(persons):
                self._join_if_only(person, [x for x in persons if not self._differ(person, x)])

    def link_by_birthday(self) -> None:
        """Two publishers' spellings of one name, such as Albert Ramos and Albert Ramos-Vinolas."""
        born, everywhere = self._born, len(set(self.publishers))
        lone = [x for x in self.labels if not np.isnan(born[x]) and len(self._from(x)) < everywhere]
        words = [(word, x) for x in lone for word in set(fold(self.names[x]).split())]
        owner = np.array([x for _, x in words], np.intp)
        word = pd.factorize(np.array([word for word, _ in words], object))[0]
        near = close_pairs(word, born[owner].astype(np.int64), _SAME_BIRTHDAY)
        self._join_strangers(owner[near[0]], owner[near[1]], self._similar)

    def link_by_matches(self) -> None:
        """Two publishers' names for whoever met a known player in one match."""
        seen, n = self.seen, len(self.seen.file)
        person = np.array(self.person)[self.label]
        rows = np.flatnonzero(np.tile(seen.score >= 0, 2))
        opponent, match = np.roll(person, n)[rows], rows % n
        key, _ = combinations(opponent, seen.score[match], rows >= n)
        one, other = (rows[x] for x in close_pairs(key, seen.day[match], _SAME_MATCH_DAYS))
        across = (seen.publisher[one % n] != seen.publisher[other % n]) & (
            person[one] != person[other]
        )

        ones, others = person[one[across]], person[other[across]]
        together = Counter(map(frozenset, zip(ones.tolist(), others.tolist(), strict=True)))

        def fits(a: int, b: int) -> bool:
            ours, theirs = (fold(self.names[x]).split() for x in (a, b))
            # A first name alone is too common to go by.
            common = {x for x in ours if len(x) > 2} & set(theirs) - ({ours[0]} & {theirs[0]})
            # Two sisters may each beat one opponent by one score, but hardly twice.
            chance = together[frozenset((a, b))] == 1 and self._two_names(a, b)
            return self._similar(a, b) or (bool(common) and not chance)

        self._join_strangers(ones, others, fits)

    def link_by_spelling(self) -> None:
        """Initials, and another order of words, where only one player fits."""
        several = self.seen.publisher.any()
        if several or not all(self.ids):
            for group in self._sharing("".join(sorted(fold(x))).strip() for x in self.names):
                for one, other in pairs_of(self._persons(group)[:_MOST_NAMESAKES], 2):
                    both = self.names[one], self.names[other]
                    if names.same_words(*both):
                        apart = not any(map(names.shows_surname, both))
                        self._guess(one, [other] * self._may_be_one(one, other, apart))
        short = {x: a for x in self.labels if (a := abbreviation(self.names[x]))}
        short = {x: a for x, a in short.items() if several or not self._has_id(x)}
        if short:
            directory = names.Directory(map(str, range(len(self.names))), self.names)
        for person, initials in short.items():
            if self._only_initials(person):
                fits = self._persons(map(int, directory.abbreviated_by(initials, full=True)))
                fits = fits or self._persons(map(int, directory.abbreviated_by(initials)))
                # With no dot, a last letter may be a surname's, as in David S, or a team's.
                unsure = self.names[person][-2:-1] == " " and "." not in self.names[person]
                options = ((x, unsure or self._only_initials(x)) for x in fits)
                self._guess(
                    person, [x for x, apart in options if self._may_be_one(person, x, apart)]
                )

    def result(self) -> tuple[pd.Categorical, pd.Categorical]:
        if self.guessed:
            shown = "; ".join(f"{a} is {b}" for a, b in self.guessed[:_LINKS_SHOWN])
            _log.info("Matched %d names to other spellings: %s", len(self.guessed), shown)
        ids: dict[int, str] = {}
        spellings, taken = {}, Counter[str]()
        for person in sorted(self.labels):
            labels = self.labels[person]
            best = full = labels[0]
            if len(labels) > 1:
                # TennisMyLife's ids have letters, and are the ones that its ranking lists use.
                best = min(labels, key=lambda x: (not self.ids[x], self.ids[x].isdigit(), x))
                full = min(labels, key=lambda x: (bool(abbreviation(self.names[x])), x != best, x))
            key = self.ids[best] or fold(self.names[full])
            taken[key] += 1
            ids[person] = key if taken[key] == 1 else f"{key}/{taken[key]}"
            spellings[person] = self.names[full]
        return (
            categorical(self.label, [ids[person] for person in self.person]),
            categorical(self.label, [spellings[person] for person in self.person]),
        )

    def _sharing(self, keys: Iterable[str]) -> Iterator[list[int]]:
        groups = defaultdict(list)
        for label, key in enumerate(keys):
            groups[key].append(label)
        return (group for key, group in groups.items() if key and len(group) > 1)

    def _join(self, one: int, other: int) -> None:
        kept, *gone = self._persons([one, other])
        for person in gone:
            for label in self.labels.pop(person):
                self.person[label] = kept
                self.labels[kept].append(label)

    def _join_if_only(self, person: int, fits: list[int]) -> int | None:
        """Join whoever fits, unless those who fit are themselves different people."""
        others = [x for x in self._persons(fits) if x != self.person[person]]
        if not others or any(self._differ(a, b) for a, b in pairs_of(others, 2)):
            return None
        self._join(person, others[0])
        return others[0]

    def _guess(self, person: int, fits: list[int]) -> None:
        if (
            len(self._persons(fits)) == 1
            and (other := self._join_if_only(person, fits)) is not None
        ):
            self.guessed.append((self.names[person], self.names[other]))

    def _join_strangers(
        self, ones: Integers, others: Integers, fits: Callable[[int, int], bool]
    ) -> None:
        candidates = defaultdict(list)
        for one, other in set(zip(ones.tolist(), others.tolist(), strict=True)):
            if self._from(one).isdisjoint(self._from(other)) and fits(one, other):
                candidates[max(one, other)].append(min(one, other))
        for person, found in sorted(candidates.items()):
            self._guess(person, [x for x in found if self._may_be_one(person, x, apart=True)])

    def _may_be_one(self, one: int, other: int, apart: bool) -> bool:
        """With `apart`, a file that has both spellings means two people by them."""
        own_ids = self._has_id(one) and self._has_id(other)
        return not (
            self.person[one] == self.person[other]
            or self._differ(one, other)
            or (own_ids and self._from(one) & self._from(other))
            or (apart and self._share_a_file(one, other))
        )

    def _differ(self, one: int, other: int) -> bool:
        if self.person[one] == self.person[other]:
            return False
        two_ids = self._has_id(one) and self._has_id(other) and self._share_a_file(one, other)
        return two_ids or self._apart(one, other) > _OTHER_BIRTHDAY or self._met(one, other)

    def _similar(self, one: int, other: int) -> bool:
        a, b = self.names[one], self.names[other]
        return a == b or (names.similar(a, b) and not self._two_names(one, other))

    def _two_names(self, one: int, other: int) -> bool:
        """A shared birthday outweighs a word that differs."""
        differ = names.two_names(self.names[one], self.names[other])
        return differ and not self._apart(one, other) <= _SAME_BIRTHDAY

    def _persons(self, labels: Iterable[int]) -> list[int]:
        return sorted({self.person[label] for label in labels})

    def _labels(self, label: int) -> list[int]:
        return self.labels[self.person[label]]

    def _only_initials(self, label: int) -> bool:
        return all(abbreviation(self.names[x]) for x in self._labels(label))

    def _has_id(self, label: int) -> bool:
        return any(self.ids[x] for x in self._labels(label))

    def _from(self, label: int) -> set[int]:
        return {self.publishers[x] for x in self._labels(label)}

    def _apart(self, one: int, other: int) -> float:
        """The days between two birthdays; NaN, which fails every comparison, without ages."""
        return float(abs(self._born[one] - self._born[other]))

    def _share_a_file(self, one: int, other: int) -> bool:
        if self._from(one).isdisjoint(self._from(other)):
            return False
        ours, theirs = (self.seen.file[self._rows(x) % len(self.seen.file)] for x in (one, other))
        return not set(ours.tolist()).isdisjoint(theirs.tolist())

    def _met(self, one: int, other: int) -> bool:
        """Two spellings that played each other are two people, unless they are the same words."""
        same = self.ids[one] == self.ids[other] and fold(self.names[one]) == fold(self.names[other])
        if same or self._from(one).isdisjoint(self._from(other)):
            return False
        opponents = self.label[self._rows(one) - len(self.seen.file)]
        return not set(opponents.tolist()).isdisjoint(self._labels(other))

    def _rows(self, label: int) -> Integers:
        order, ends = self._by_label
        return np.concatenate([order[ends[x] : ends[x + 1]] for x in self._labels(label)])

    @cached_property
    def _by_label(self) -> tuple[Integers, Integers]:
        small = self.label.astype(np.min_scalar_type(len(self.counts)))
        return np.argsort(small, kind="stable"), np.r_[0, np.cumsum(self.counts)]

    @cached_property
    def _born(self) -> Floats:
        born = np.tile(self.seen.day, 2) - 365.25 * self.seen.age
        return np.array(pd.Series(born).groupby(self.label).median())
