"""The distinct ways in which the files write their players, and what is known of each."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import combinations as pairs_of

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.core.grouping import combinations
from tennis_markov.matches.parse import names
from tennis_markov.matches.schema import SIDES, of_both
from tennis_markov.tabular.log import Log

_COUNTRY = re.compile(rf"[\[(]({names.COUNTRY})[\])]")
_MOST_MARKS = 50


class Spellings:
    """A spelling is a name, with its id if it has one, as one source writes it.

    They are numbered from the commonest, so that nothing depends on the order of the rows.
    """

    def __init__(self, table: pd.DataFrame, log: Log) -> None:
        self._table, self._log = table, log
        ids, written = (
            union_categoricals([table[side + x].array for side in SIDES]) for x in ("_id", "")
        )
        file = np.tile(table["file"].to_numpy(), 2)
        in_file, first = combinations(file, ids.codes, written.codes)
        # From here on, there is an entry for each spelling in each file.
        file, ids, written = file[first], ids[first], written[first]
        # Without an id, a name is the same whoever wrote it.
        has_id = np.asarray(ids != "")
        source = np.where(has_id, _sources(file, ids.codes, written.codes, has_id)[file], -1)
        spelling, first = combinations(written.codes, ids.codes, source + 1)
        uses = np.bincount(spelling, np.bincount(in_file)).astype(int)
        described = (np.asarray(x[first]).tolist() for x in (written, ids, source))
        ordered = sorted(zip((-uses).tolist(), *described, range(len(first)), strict=True))
        _, self.written, self.ids, self.sources, order = map(list, zip(*ordered, strict=True))
        spelling = np.argsort(order).astype(np.int32)[spelling]

        # For the winner of each row, and then for the loser of each.
        self.of_player: Integers = spelling[in_file]
        self.uses: list[int] = uses[order].tolist()
        self._in_files = np.c_[spelling, file]
        vouched = log.vouched.get("winner", set())
        self.stands = [bool(vouched) and name.casefold() in vouched for name in self.written]
        self.names = self._without_marks()
        self.keys = list(map(names.name_key, self.names))

    def __len__(self) -> int:
        return len(self.written)

    def met(self, one: int, other: int) -> bool:
        """Whether the two have played each other."""
        pair = min(one, other) * len(self) + max(one, other)
        place = np.searchsorted(self._meetings, pair)
        return bool(place < len(self._meetings) and self._meetings[place] == pair)

    @cached_property
    def files(self) -> list[set[int]]:
        files: list[set[int]] = [set() for _ in self.written]
        for spelling, file in self._in_files.tolist():
            files[spelling].add(file)
        return files

    @cached_property
    def born(self) -> Floats:
        """Days since 1970; NaN without ages."""
        ages = np.concatenate([self._table[column].to_numpy() for column in of_both("age")])
        return np.array(pd.Series(self._days - 365.25 * ages).groupby(self.of_player).median())

    @cached_property
    def careers(self) -> Floats:
        """The first and the last day of each."""
        return np.array(pd.Series(self._days).groupby(self.of_player).agg(["min", "max"]))

    def tell(self, details: dict[int, str], action: str, reason: str, column: str = "") -> None:
        """Log these spellings, each at its first row in each file."""
        if not details:
            return
        found = np.flatnonzero(np.isin(self.of_player, list(details)))
        side, row = np.divmod(found, len(self._table))
        order = np.argsort(row, kind="stable")
        side, row, spelling = side[order], row[order], self.of_player[found[order]]
        _, first = combinations(spelling, self._table["file"].to_numpy()[row])
        for number, name in enumerate(SIDES):
            own = first[side[first] == number]
            said = [details[x] for x in spelling[own].tolist()]
            self._log.add(self._table.index[row[own]], name + column, action, reason, said)

    @cached_property
    def _days(self) -> Floats:
        days = self._table["day"].to_numpy("datetime64[D]")
        return np.tile(np.where(np.isnat(days), np.nan, days.astype(np.int64)), 2)

    @cached_property
    def _meetings(self) -> Integers:
        winner, loser = self.of_player.astype(np.int64).reshape(2, -1)
        return np.sort(np.minimum(winner, loser) * len(self) + np.maximum(winner, loser))

    def _without_marks(self) -> list[str]:
        """Seeds and countries are no part of a name, unless they tell two of that name apart."""
        bare = [
            x if stands else names.unmarked(x)
            for x, stands in zip(self.written, self.stands, strict=True)
        ]
        marked = {new for new, old in zip(bare, self.written, strict=True) if new != old}
        groups = defaultdict(list)
        for spelling, name in enumerate(bare):
            if name in marked:
                groups[name].append(spelling)
        for group in groups.values():
            countries = {x for spelling in group for x in _COUNTRY.findall(self.written[spelling])}
            if len(countries) > 1 or any(self.met(*x) for x in pairs_of(group[:_MOST_MARKS], 2)):
                for spelling in group:
                    bare[spelling] = self.written[spelling]
        return bare


def _sources(file: Integers, ids: Integers, written: Integers, has_id: Flags) -> Integers:
    """Each file's source: the first earlier one that mostly gives its players the same ids."""
    pairs, _ = combinations(ids, written)
    # For each source: which pairs of id and name it has, which ids, and which names.
    sources: list[Flags] = []
    source_of = np.zeros(file.max() + 1, int)
    for number, own in pd.Series(file).groupby(file).indices.items():
        players = np.array([pairs[own], ids[own], written[own]])[:, has_id[own]]
        for place, known in enumerate(sources):
            same, same_id, same_name = np.take_along_axis(known, players, axis=1)
            if same.sum() >= max(1, np.sum(~same & (same_id | same_name))):
                source_of[number] = place
                break
        else:
            source_of[number] = len(sources)
            sources.append(np.zeros((3, max(pairs.max(), ids.max(), written.max()) + 1), bool))
        np.put_along_axis(sources[source_of[number]], players, True, axis=1)
    return source_of
