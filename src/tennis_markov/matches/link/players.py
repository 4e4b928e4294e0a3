"""The stage that decides which rows are about the same player.

Within a source, one id is one person and two ids are two. Other spellings are joined only where
exactly one player fits, and each such join is logged.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations as pairs_of
from itertools import product

import numpy as np
import pandas as pd

from tennis_markov.core.grouping import close_pairs
from tennis_markov.matches.link.slips import near_misses
from tennis_markov.matches.link.spellings import Spellings
from tennis_markov.matches.parse import names
from tennis_markov.matches.parse.directory import Directory
from tennis_markov.tabular.columns import categorical
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import CHANGED, DOUBT, JOINED

# In days. Ages are given to a tenth of a year at best, and as whole years at worst.
_SAME_BIRTHDAY, _OTHER_BIRTHDAY = 45, 730
_YEAR = 365
_MOST_NAMESAKES = 50
_SURNAME_FIRST, _SURNAME_LAST = 2, 1


def identify_players(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    spellings = Spellings(table, log)
    people = _People(spellings)
    people.join_by_id()
    people.join_by_name()
    # One source's ids need no inference.
    if len(set(spellings.sources)) > 1 or -1 in spellings.sources:
        people.join_by_order_of_words()
        people.join_by_birthday()
        people.join_by_initials()
        people.doubt_near_misses()
    ids, shown = people.ids_and_names()
    ids_by_side, names_by_side = (categorical(spellings.of_player, x) for x in (ids, shown))
    n = len(table)
    table = table.assign(
        winner_id=ids_by_side[:n],
        loser_id=ids_by_side[n:],
        winner=names_by_side[:n],
        loser=names_by_side[n:],
    )
    alone = ids_by_side.codes[:n] == ids_by_side.codes[n:]
    return log.drop(table, alone, "loser", "winner and loser are the same player")


class _People:
    """A person is a list of spellings, and goes by the number of the first."""

    def __init__(self, spellings: Spellings) -> None:
        self.spellings, self.ids = spellings, list(spellings.ids)
        self.person = list(range(len(spellings)))
        self.members = {spelling: [spelling] for spelling in self.person}
        # The spellings that came with someone else's id, and perhaps with his age.
        self.borrowers: set[int] = set()

    def join_by_id(self) -> None:
        """But a name with no word of the id's usual name has only borrowed it."""
        s, renamed, borrowed = self.spellings, {}, {}
        for usual, *others in _groups(
            (x, key) if key else None for x, key in zip(s.sources, s.ids, strict=True)
        ):
            for other in others:
                if s.keys[other] == s.keys[usual] or names.similar(s.names[other], s.names[usual]):
                    self._join(usual, other)
                elif set(s.keys[other].split()) & set(s.keys[usual].split()):
                    self._join(usual, other)
                    renamed[other] = s.names[usual]
                else:
                    self.ids[other], borrowed[other] = "", s.names[usual]
        self.borrowers = set(borrowed)
        s.tell(
            renamed,
            DOUBT,
            "this name's id has another name too, which was taken for the same player's",
        )
        s.tell(borrowed, DOUBT, "this name has another player's id, so it goes by its name alone")

    def join_by_name(self) -> None:
        s, namesakes = self.spellings, {}
        for group in _groups(s.keys):
            without_id = [spelling for spelling in group if not self.ids[spelling]]
            for spelling in without_id[1:]:
                self._join(without_id[0], spelling)
            persons = self._persons(group)
            if len({s.sources[x] if self.ids[x] else -1 for x in group}) > 1:
                self._join_where_certain(persons)
                persons = self._persons(group)
            for person in persons[1:]:
                if not self._days_apart(person, persons[0]) > _OTHER_BIRTHDAY:
                    namesakes[person] = ""
        s.tell(namesakes, DOUBT, "another player has this name; they are kept apart, by their ids")

    def join_by_order_of_words(self) -> None:
        """A file that has both Bea Kim and Kim Bea means two people, unless capitals say KIM."""
        s = self.spellings
        for group in _groups("".join(sorted(key)).strip() for key in s.keys):
            for one, other in pairs_of(self._persons(group)[:_MOST_NAMESAKES], 2):
                both = s.names[one], s.names[other]
                turned = s.keys[one] != s.keys[other] and names.same_words(*both)
                if turned and (
                    any(map(names.shows_surname, both)) or not self._share_a_file(one, other)
                ):
                    self._join_if_only(other, [x for x in group if s.keys[x] == s.keys[one]])

    def join_by_birthday(self) -> None:
        """Two sources' spellings of one name, such as Albert Ramos and Albert Ramos-Vinolas."""
        s = self.spellings
        if len(sources := set(s.sources)) == 1:
            return
        dated = [
            x
            for x in self.members
            if len(self.members[x]) < len(sources) and np.isfinite(s.born[x])
        ]
        words = [(word, x) for x in dated for word in set(s.keys[x].split())]
        owner = np.array([x for _, x in words], np.intp)
        word = pd.factorize(np.array([word for word, _ in words], object))[0]
        near = close_pairs(word, s.born[owner].astype(np.int64), _SAME_BIRTHDAY)
        fits = defaultdict(set)
        for one, other in zip(*(owner[x].tolist() for x in near), strict=True):
            if s.sources[one] != s.sources[other] and names.similar(s.names[one], s.names[other]):
                fits[max(one, other)].add(min(one, other))
        for person, found in sorted(fits.items()):
            self._join_if_only(person, [x for x in found if not self._share_a_file(person, x)])

    def join_by_initials(self) -> None:
        """Ruiz A. is Ana Ruiz. But James T. may be James Tolley, unless his file shows not."""
        s = self.spellings
        short = {x: a for x in self.members if (a := names.abbreviation(s.names[x]))}
        if not short:
            return
        directory = Directory(map(str, range(len(s))), s.names)
        fits = {
            x: self._fitting(x, directory.abbreviated_by(initials)) for x, initials in short.items()
        }
        # For each file and order of words, how many of its names can be read only so.
        votes = Counter(
            (file, *set(found.values())) for x, found in fits.items() for file in s.files[x]
        )
        unsure = {}
        for person, found in fits.items():
            first, last = (
                sum(votes[x, order] for x in s.files[person])
                for order in (_SURNAME_FIRST, _SURNAME_LAST)
            )
            if first != last:
                usual = _SURNAME_FIRST if first > last else _SURNAME_LAST
                found = {x: order for x, order in found.items() if order == usual} or found
            if len(self._persons(found)) > 1:
                unsure[person] = " or ".join(sorted({s.names[x] for x in found})[:_MOST_NAMESAKES])
            else:
                self._join_if_only(person, found)
        s.tell(unsure, DOUBT, "this could be more than one player, so it is joined to none")

    def doubt_near_misses(self) -> None:
        s = self.spellings
        uses = {person: sum(s.uses[x] for x in members) for person, members in self.members.items()}
        free = {x for x in uses if not self._sources(x) and not s.stands[x]}
        slips = {
            rare: s.names[common]
            for rare, common in near_misses({x: s.keys[x] for x in uses}, uses, free)
            if not self._met(rare, common)
        }
        s.tell(slips, DOUBT, "this is kept as a player of its own, but may be a slip for another")

    def ids_and_names(self) -> tuple[list[str], list[str]]:
        """For each spelling. Those that this changes are logged."""
        s, taken = self.spellings, Counter[str]()
        ids, shown = list(self.ids), list(s.names)
        joined: dict[int, str] = {}
        unmarked: dict[int, str] = {}
        for _, members in sorted(self.members.items()):
            known = full = members[0]
            if len(members) > 1:
                # TennisMyLife's ids have letters, and are the ones that its ranking lists use.
                known = min(members, key=lambda x: (not self.ids[x], self.ids[x].isdigit(), x))
                full = min(
                    members, key=lambda x: (bool(names.abbreviation(s.names[x])), x != known, x)
                )
            key, name = self.ids[known] or s.keys[full], s.names[full]
            taken[key] += 1
            for x in members:
                ids[x], shown[x] = key if taken[key] == 1 else f"{key}/{taken[key]}", name
                if s.written[x].casefold() != name.casefold() or self.ids[x] not in ("", key):
                    (joined if len(members) > 1 else unmarked)[x] = name
        s.tell(joined, JOINED, "this was taken for the same player as")
        s.tell(unmarked, CHANGED, "a seed or a country is no part of a name")
        return ids, shown

    def _fitting(self, person: int, fits: dict[str, int]) -> dict[int, int]:
        """Of the spellings that his initials fit, those that could be his. Full names first."""
        s, found = self.spellings, {}
        # With no dot, a last letter may be a surname's, as in David S, or a team's.
        dotless = "." not in s.names[person] and s.names[person][-2:-1] == " "
        for other, order in ((int(key), order) for key, order in fits.items()):
            needs_two_files = dotless or names.abbreviation(s.names[other])
            if self._could_be_one(person, other) and not (
                needs_two_files and self._share_a_file(person, other)
            ):
                found[other] = order
        found = {
            x: order for x, order in found.items() if not names.abbreviation(s.names[x])
        } or found
        if len(found) < 2:
            return found
        start, end = s.careers[person] + (-_YEAR, _YEAR)
        return {
            x: order
            for x, order in found.items()
            if not (s.careers[x, 1] < start or s.careers[x, 0] > end)
        }

    def _join_where_certain(self, namesakes: list[int]) -> None:
        """Join those who could be each other, and could be nobody else."""
        if len(namesakes) > _MOST_NAMESAKES:
            return
        circles = {
            x: [y for y in namesakes if x == y or self._could_be_one(x, y)] for x in namesakes
        }
        for person, circle in circles.items():
            if all(circles[other] == circle for other in circle):
                self._join(circle[0], person)

    def _join_if_only(self, person: int, fits: Iterable[int]) -> None:
        others = [x for x in self._persons(fits) if self._could_be_one(person, x)]
        if len(others) == 1:
            self._join(person, others[0])

    def _could_be_one(self, one: int, other: int) -> bool:
        s = self.spellings
        if self.person[one] == self.person[other] or self._sources(one) & self._sources(other):
            return False
        if (s.stands[one] or s.stands[other]) and s.keys[one] != s.keys[other]:
            return False
        return not (self._days_apart(one, other) > _OTHER_BIRTHDAY or self._met(one, other))

    def _join(self, one: int, other: int) -> None:
        kept, gone = sorted((self.person[one], self.person[other]))
        for spelling in self.members.pop(gone) if kept != gone else ():
            self.person[spelling] = kept
            self.members[kept].append(spelling)

    def _persons(self, spellings: Iterable[int]) -> list[int]:
        return sorted({self.person[spelling] for spelling in spellings})

    def _all_of(self, spelling: int) -> list[int]:
        return self.members[self.person[spelling]]

    def _sources(self, spelling: int) -> set[int]:
        """Those in which he has an id."""
        return {self.spellings.sources[x] for x in self._all_of(spelling) if self.ids[x]}

    def _days_apart(self, one: int, other: int) -> float:
        """Between two birthdays. Without ages it is NaN, which fails every comparison."""
        if one in self.borrowers or other in self.borrowers:
            return np.nan
        return float(abs(self.spellings.born[one] - self.spellings.born[other]))

    def _share_a_file(self, one: int, other: int) -> bool:
        files = self.spellings.files
        return any(files[x] & files[y] for x, y in product(self._all_of(one), self._all_of(other)))

    def _met(self, one: int, other: int) -> bool:
        s = self.spellings
        pairs = product(self._all_of(one), self._all_of(other))
        return any(s.files[x] & s.files[y] and s.met(x, y) for x, y in pairs)


def _groups(keys: Iterable[Hashable]) -> Iterator[list[int]]:
    """The places that share a key, for each key that several have."""
    groups = defaultdict(list)
    for place, key in enumerate(keys):
        groups[key].append(place)
    return (group for key, group in groups.items() if key and len(group) > 1)
