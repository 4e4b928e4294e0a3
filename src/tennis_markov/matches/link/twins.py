"""When two files tell of the same match. This is the only definition of that."""

from collections import Counter

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import close_pairs, combinations, largest, smallest
from tennis_markov.matches.link.meetings import Meetings, day_numbers
from tennis_markov.matches.schema import IN_KNOCKOUT, of_both
from tennis_markov.matches.select.timeline import played_on
from tennis_markov.tabular.columns import codes, where

# In days. Two sources may date an event a weekend apart, and play may open before its week. It may
# last a fortnight, and one source may be a whole week out.
_SAME_WEEK, _EARLY_START, _FORTNIGHT, _A_WEEK_OUT = 6, 3, 15, 22
Pairs = tuple[Integers, Integers]


def find_twins(table: pd.DataFrame, publisher: Integers, preference: Integers) -> Pairs:
    """For each row: the row that stands for its match, and one that speaks for its event.

    First, rows are twins if they have the same winner and loser, and agree closely enough. Events
    whose matches are mostly twins are then one event. And in a knockout, two players meet once,
    and each has one match in a round, however his opponent is written.
    """
    rows, file = Meetings.of(table), table["file"].to_numpy()
    dated = np.flatnonzero(table["day"].notna())
    pair, _ = combinations(np.minimum(rows.winner, rows.loser), np.maximum(rows.winner, rows.loser))
    early, late = (dated[x] for x in close_pairs(pair[dated], rows.day[dated], _A_WEEK_OUT))
    early, late = early[file[early] != file[late]], late[file[early] != file[late]]
    matches = _Matches(file, preference)
    matches.join(*_agreeing(table, rows, publisher, early, late))

    speaker = _speakers(table["edition"].to_numpy(), matches.originals())
    edition, title, start = (
        table["edition"].to_numpy()[speaker],
        codes(table["title"]),
        day_numbers(table["date"]),
    )
    same_name = (title[early] == title[late]) & where(table["title"], bool)[early]
    same_event = (edition[early] == edition[late]) | (
        same_name & (abs(start[early] - start[late]) <= _EARLY_START)
    )
    once = same_event & IN_KNOCKOUT[rows.round[early]] & IN_KNOCKOUT[rows.round[late]]
    once &= ~_both_known_and_unequal(table["time"], early, late) | (
        publisher[early] != publisher[late]
    )
    matches.join(early[once], late[once])
    matches.join(*_same_place(table, rows, edition))
    return matches.originals(), speaker


def repeated_in(matches: pd.DataFrame, others: pd.DataFrame) -> Flags:
    """Which rows of a table from `read_matches` another has too, under the same players' ids."""
    both = pd.concat([matches, others], ignore_index=True)
    file = np.repeat([0, 1], [len(matches), len(others)])
    players = pd.CategoricalDtype(pd.unique(both[of_both("id")].to_numpy().ravel()))
    table = both.astype(dict.fromkeys(of_both("id"), players) | {"score": "category"}).assign(
        file=file,
        day=played_on(both),
        edition=combinations(file, pd.factorize(both["event_id"])[0])[0],
        title=both["event"].str.lower().astype("category"),
        time=pd.Categorical([""] * len(both)),
    )
    original, _ = find_twins(table, publisher=file, preference=file)
    return np.isin(np.arange(len(matches)), original[len(matches) :])


def _agreeing(
    table: pd.DataFrame, rows: Meetings, publisher: Integers, early: Integers, late: Integers
) -> Pairs:
    """Those of these pairs of rows that agree, the closest first."""
    own, gap = table["match_date"].notna().to_numpy(), rows.day[late] - rows.day[early]
    games = table[of_both("score")].to_numpy()
    games_apart = np.abs(games[early] - games[late]).sum(axis=1)
    same_score, other_score = games_apart == 0, games_apart > 0
    same_round = IN_KNOCKOUT[rows.round[early]] & (rows.round[early] == rows.round[late])
    other_round = _both_known_and_unequal(table["round"], early, late)
    two_publishers = publisher[early] != publisher[late]

    own_days = own[early] & own[late]
    reach = np.select(
        [
            # Sources in two time zones may be a day apart.
            own_days & (same_round | (same_score & two_publishers)),
            own_days,
            same_round & same_score & two_publishers,
            own[late] & (same_round | same_score),
            own[early],
        ],
        [1, 0, _A_WEEK_OUT, _FORTNIGHT, _EARLY_START],
        _SAME_WEEK,
    )
    # Sources disagree on a score or a round now and then, but hardly on both.
    agree = np.where(other_round, same_score & two_publishers, same_round | ~other_score)
    # Each publisher has its own name for an event, and its own clock.
    other_event = _both_known_and_unequal(table["title"], early, late)
    other_event &= table["edition"].to_numpy()[early] != table["edition"].to_numpy()[late]
    other_occasion = other_event | _both_known_and_unequal(table["time"], early, late)
    agree &= ~np.where(
        two_publishers, other_event & other_score & own_days & (gap > 0), other_occasion
    )
    # One score on one day is one match, even if a file has the names the wrong way round.
    other_winner = rows.winner[early] != rows.winner[late]
    agree &= ~other_winner | (own_days & (gap == 0) & same_score)
    found = np.flatnonzero(agree & (gap <= reach))
    found = found[np.lexsort([x[found] for x in (gap, other_round, other_score, other_winner)])]
    return early[found], late[found]


def _same_place(table: pd.DataFrame, rows: Meetings, edition: Integers) -> Pairs:
    """Rows of one event that give a player the same knockout round, or the same result."""
    file, knockout = table["file"].to_numpy(), IN_KNOCKOUT[rows.round]
    in_several_files = largest(edition, file) > smallest(edition, file)
    placed = np.flatnonzero(in_several_files[edition] & (knockout | where(table["score"], bool)))
    both, player = np.tile(placed, 2), np.r_[rows.winner[placed], rows.loser[placed]]
    won = np.arange(len(both)) < len(placed)
    result = np.where(knockout[both], 0, 2 * codes(table["score"])[both].astype(int) + won)
    place, _ = combinations(edition[both], rows.round[both], player, result)
    one, other = close_pairs(place, rows.day[both], _A_WEEK_OUT)
    # Outside a knockout, he may well have the same result at another time.
    one, other = both[one], both[other]
    same_day = rows.day[one] == rows.day[other]
    sure = knockout[one] | (same_day & ~_both_known_and_unequal(table["time"], one, other))
    return one[sure], other[sure]


def _both_known_and_unequal(column: pd.Series, one: Integers, other: Integers) -> Flags:
    known, values = where(column, bool), codes(column)
    return known[one] & known[other] & (values[one] != values[other])


def _speakers(edition: Integers, original: Integers) -> Integers:
    """Each row itself, unless most of its event's matches are kept as those of one other event."""
    repeats = np.flatnonzero(edition != edition[original])
    votes = Counter(
        zip(edition[repeats].tolist(), edition[original[repeats]].tolist(), strict=True)
    )
    sizes, row_of = np.bincount(edition), np.zeros(edition.max() + 1, int)
    row_of[edition] = np.arange(len(edition))
    moved = np.full(len(sizes), -1)
    for (own, other), twins in votes.items():
        if 2 * twins > sizes[own]:
            moved[own] = row_of[other]
    return np.where(moved[edition] < 0, np.arange(len(edition)), moved[edition])


class _Matches:
    """Gathers rows into matches, each of which has at most one row from a file."""

    def __init__(self, file: Integers, preference: Integers) -> None:
        self._file, self._preference = file, preference
        self._original = np.arange(len(file))
        self._files: dict[int, set[int]] = {}

    def join(self, ones: Integers, others: Integers) -> None:
        for pair in zip(ones.tolist(), others.tolist(), strict=True):
            kept, repeat = sorted(map(self._root, pair), key=self._preference.__getitem__)
            ours, theirs = (self._files.setdefault(x, {int(self._file[x])}) for x in (kept, repeat))
            if ours.isdisjoint(theirs):
                self._original[repeat] = kept
                ours |= theirs

    def originals(self) -> Integers:
        while (self._original != self._original[self._original]).any():
            self._original = self._original[self._original]
        return self._original

    def _root(self, row: int) -> int:
        while self._original[row] != row:
            row = int(self._original[row])
        return row
