"""The stage that decides which rows are one edition of an event."""

from collections import Counter

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import combinations, largest, smallest
from tennis_markov.matches.link.calendar import season_of
from tennis_markov.matches.link.meetings import Meetings
from tennis_markov.matches.parse.names import fold
from tennis_markov.matches.schema import IN_DRAW, MATCHES_IN_ROUND, ROUNDS
from tennis_markov.tabular.columns import codes, mapped, where
from tennis_markov.tabular.log import Log

_FINAL = ROUNDS.index("F")
# In days.
_LONG_PAUSE, _NEXT_YEARS_EDITION = 21, 300
# A round, its winner and its loser.
_Results = set[tuple[int, int, int]]


def number_events(table: pd.DataFrame, _: Log) -> pd.DataFrame:
    """Add `edition`, and `title`, the event's name in one spelling.

    Rows with one id and name are cut into spells wherever a new edition may begin. Spells are
    joined again if their results fit one knockout draw, however long it took.
    """
    table = table.assign(title=mapped(table["event"], fold))
    rows, has_id = Meetings.of(table), where(table["event_id"], bool)
    series, _first = combinations(codes(table["event_id"]), codes(table["title"]))
    session, spell = _spells(rows, series, has_id, where(table["tour"], bool))
    edition = _editions(rows, spell, series)[spell]
    # Only an id or knockout rounds show that matches on different days are one event.
    has_draw = largest(edition, IN_DRAW[rows.round])[edition] > 0
    lasting = has_id | (where(table["title"], bool) & has_draw)
    return table.assign(edition=combinations(edition, np.where(lasting, 0, session + 1))[0])


def _spells(
    rows: Meetings, series: Integers, has_id: Flags, of_tour: Flags
) -> tuple[Integers, Integers]:
    """Each row's session, which is a day of its series; and its spell. Both count in date order."""
    session, first = combinations(series, rows.day - rows.day.min())
    order = np.lexsort((rows.day[first], series[first]))
    session, first = np.argsort(order)[session], first[order]
    day, last_round = rows.day[first], largest(session, rows.round)
    first_round = smallest(session, np.where(rows.round > 0, rows.round, len(ROUNDS)))

    other_series, long_pause = np.diff(series[first]) != 0, np.diff(day) > _LONG_PAUSE
    went_back = (last_round[:-1] == _FINAL) | (first_round[1:] < last_round[:-1])
    no_draw = ~IN_DRAW[last_round[:-1]] & ~IN_DRAW[last_round[1:]]
    new_season = np.diff(season_of(day, of_tour[first])) != 0
    cut = other_series | long_pause | (went_back & ~has_id[first[1:]]) | (new_season & no_draw)
    return session, np.cumsum(np.r_[False, cut])[session]


def _editions(rows: Meetings, spell: Integers, series: Integers) -> Integers:
    """The edition of each spell."""
    begins, ends = smallest(spell, rows.day), largest(spell, rows.day)
    in_draw = np.flatnonzero(IN_DRAW[rows.round])
    sizes = np.bincount(spell[in_draw], minlength=len(begins))
    same_series = np.diff(largest(spell, series)) == 0
    may_join = same_series & (sizes[1:] > 0) & (begins[1:] - ends[:-1] < _NEXT_YEARS_EDITION)
    edition = np.arange(len(begins))
    if not may_join.any():
        return edition
    results = np.c_[rows.round, rows.winner, rows.loser][in_draw[np.argsort(spell[in_draw])]]
    by_spell = np.split(results, np.cumsum(sizes)[:-1])
    so_far: _Results = set()
    for later in (np.flatnonzero(may_join) + 1).tolist():
        if edition[later - 1] == later - 1:
            so_far = set(map(tuple, by_spell[later - 1].tolist()))
        more: _Results = set(map(tuple, by_spell[later].tolist()))
        if _one_draw(so_far, more):
            edition[later], so_far = edition[later - 1], so_far | more
    return edition


def _one_draw(earlier: _Results, later: _Results) -> bool:
    ours, theirs = ({x for _, *pair in results for x in pair} for results in (earlier, later))
    has_its_winner = len(earlier) > 2 and len(ours) == len(earlier) + 1
    if (has_its_winner and ours.isdisjoint(theirs)) or not earlier.isdisjoint(later):
        return False
    return _faults(earlier | later) == _faults(earlier) + _faults(later)


def _faults(results: _Results) -> int:
    """How often these results break a knockout's rules."""
    lost_in = {loser: stage for stage, _, loser in sorted(results, reverse=True)}
    seats = [(stage, player) for stage, *players in results for player in players]
    twice_in_a_round = len(seats) - len(set(seats))
    after_losing = sum(stage > lost_in.get(player, stage) for stage, player in seats)
    sizes = Counter(stage for stage, _, _ in results)
    too_many = int(sum(max(n - MATCHES_IN_ROUND[stage], 0) for stage, n in sizes.items()))
    return twice_in_a_round + after_losing + too_many
