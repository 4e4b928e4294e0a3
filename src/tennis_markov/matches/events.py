"""Decide which rows are one edition of an event, and give its numbered rounds their names."""

import re
from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import combinations, largest, smallest
from tennis_markov.matches.vocabulary import DRAW_ROUNDS, KNOCKOUT_ROUNDS, NUMBERED_ROUNDS, ROUNDS

IN_DRAW = np.isin(ROUNDS, DRAW_ROUNDS)
_NUMBERED, _NAMED = np.isin(ROUNDS, NUMBERED_ROUNDS), np.isin(ROUNDS, KNOCKOUT_ROUNDS)
_FROM_THE_FINAL = np.array([ROUNDS.index(name) for name in reversed(KNOCKOUT_ROUNDS)])
_MATCHES_IN_ROUND = {int(code): 2**i for i, code in enumerate(_FROM_THE_FINAL)}
_ROOM = np.array([_MATCHES_IN_ROUND.get(code, 0) for code in range(len(ROUNDS))])
_FINAL = ROUNDS.index("F")
_LONG_PAUSE, NEXT_YEARS_EDITION = 21, 300
# The tour's first events start in the last week of December.
_NEW_SEASON_DAYS = 8
_SEASON_IN_ID = re.compile(r"(\d{4})-")
# A round, its winner and its loser.
_Results = set[tuple[int, int, int]]


@dataclass
class Fixtures:
    """Who met, when, and in which round. Days count from 1970, and rounds index `ROUNDS`."""

    day: Integers
    round: Integers
    winner: Integers
    loser: Integers


def number_events(
    rows: Fixtures, title: Integers, has_id: Flags, has_name: Flags, of_tour: Flags
) -> Integers:
    """Each row's event. `title` is equal for rows with the same event id and name.

    A title's rows are cut into spells wherever a new edition may begin. Spells are joined again
    if their results fit one knockout draw, however long it took.
    """
    session, first = combinations(title, rows.day - rows.day.min())
    order = np.lexsort((rows.day[first], title[first]))
    session, first = np.argsort(order)[session], first[order]
    day, high = rows.day[first], largest(session, rows.round)
    low = smallest(session, np.where(rows.round > 0, rows.round, len(ROUNDS)))
    went_back = (high[:-1] == _FINAL) | (low[1:] < high[:-1])
    cut = (np.diff(title[first]) != 0) | (np.diff(day) > _LONG_PAUSE)
    cut |= went_back & ~has_id[first[1:]]
    cut |= (np.diff(season_of(day, of_tour[first])) != 0) & ~IN_DRAW[high[:-1]] & ~IN_DRAW[high[1:]]
    spell = np.cumsum(np.r_[False, cut])[session]
    event = _joined(rows, spell, title)[spell]
    _move_strays(rows, event, np.where(has_name & ~has_id, title, -1))
    # Only an id or knockout rounds show that matches on different days are one event.
    lasting = has_id | (has_name & (largest(event, IN_DRAW[rows.round]) > 0)[event])
    return combinations(event, np.where(lasting, 0, session + 1))[0]


def _joined(rows: Fixtures, spell: Integers, title: Integers) -> Integers:
    """The edition of each spell."""
    begins, ends = smallest(spell, rows.day), largest(spell, rows.day)
    drawn = np.bincount(spell, IN_DRAW[rows.round])
    # A lone match may be any distance away, since its year may be mistyped.
    near = (begins[1:] - ends[:-1] < NEXT_YEARS_EDITION) | (drawn[1:] == 1) | (drawn[:-1] == 1)
    may_join = (np.diff(largest(spell, title)) == 0) & (drawn[1:] > 0) & near
    edition = np.arange(len(begins))
    if not may_join.any():
        return edition
    in_draw = np.flatnonzero(IN_DRAW[rows.round])
    table = np.c_[rows.round, rows.winner, rows.loser][in_draw[np.argsort(spell[in_draw])]]
    by_spell = np.split(table, np.cumsum(drawn).astype(int)[:-1])
    so_far: _Results = set()
    for later in (np.flatnonzero(may_join) + 1).tolist():
        if edition[later - 1] == later - 1:
            so_far = set(map(tuple, by_spell[later - 1].tolist()))
        results: _Results = set(map(tuple, by_spell[later].tolist()))
        if _one_draw(so_far, results, far=begins[later] - ends[later - 1] >= NEXT_YEARS_EDITION):
            edition[later], so_far = edition[later - 1], so_far | results
    return edition


def _move_strays(rows: Fixtures, event: Integers, title: Integers) -> None:
    """A mistyped year leaves a match too many in one edition, and a gap in the next or the last."""

    def results(chosen: Integers) -> _Results:
        return set(map(tuple, np.c_[rows.round, rows.winner, rows.loser][chosen].tolist()))

    drawn = np.flatnonzero(_NAMED[rows.round] & (title >= 0))
    stage, _ = combinations(event[drawn], rows.round[drawn])
    surplus = drawn[np.bincount(stage)[stage] == _ROOM[rows.round[drawn]] + 1]
    if not surplus.size:
        return
    editions = pd.Series(drawn).groupby(event[drawn]).indices
    order, moves = sorted(editions), {}
    for row in surplus.tolist():
        stray, place = results(np.array([row])), bisect_left(order, event[row])
        if _faults(results(drawn[editions[event[row]]]) - stray):
            continue
        for other in (drawn[editions[x]] for x in order[max(place - 1, 0) : place + 2]):
            goes_on = (rows.round[other] > rows.round[row]) & (
                (rows.winner[other] == rows.winner[row]) | (rows.loser[other] == rows.winner[row])
            )
            fits = title[other[0]] == title[row] and goes_on.any()
            if fits and stray.isdisjoint(theirs := results(other)) and not _faults(theirs | stray):
                moves[row] = event[other[0]]
    event[list(moves)] = list(moves.values())


def _one_draw(earlier: _Results, later: _Results, far: bool) -> bool:
    ours, theirs = ({x for _, *pair in results for x in pair} for results in (earlier, later))
    decided = len(earlier) > 2 and len(ours) == len(earlier) + 1
    if (far or decided) and ours.isdisjoint(theirs):
        return False
    return earlier.isdisjoint(later) and _faults(earlier | later) == _faults(earlier) + _faults(
        later
    )


def _faults(results: _Results) -> int:
    """How often these results break a knockout's rules."""
    out = {loser: stage for stage, _, loser in sorted(results, reverse=True)}
    seats = [(stage, player) for stage, *players in results for player in players]
    sizes = Counter(stage for stage, _, _ in results)
    return (
        len(seats)
        - len(set(seats))
        + sum(stage > out.get(player, stage) for stage, player in seats)
        + sum(max(n - _MATCHES_IN_ROUND.get(stage, n), 0) for stage, n in sizes.items())
    )


def is_knockout(rows: Fixtures, event: Integers) -> Flags:
    """For each event: whether it has a draw. A league may number its rounds, but losers play on."""
    drawn = np.flatnonzero(IN_DRAW[rows.round])
    _, first = combinations(event[drawn], rows.loser[drawn])
    matches, losers = (
        np.bincount(event[x], minlength=event.max() + 1) for x in (drawn, drawn[first])
    )
    # A repeated row or a lucky loser is no league.
    return (matches > 0) & (losers >= 0.9 * matches)


def named_rounds(rows: Fixtures, event: Integers) -> Integers:
    """Name a knockout's numbered rounds, counting back from its first named one or its end."""
    numbered = _NUMBERED[rows.round]
    if not numbered.any():
        return rows.round
    last = largest(event, np.where(numbered, rows.round, 0))
    first_named = smallest(event, np.where(_NAMED[rows.round], rows.round, len(ROUNDS)))
    after = (first_named[:, None] <= _FROM_THE_FINAL).sum(axis=1)
    both = np.tile(event, 2)
    players = np.bincount(both[combinations(both, np.r_[rows.winner, rows.loser])[1]])
    ended = (players == np.bincount(event) + 1) & (
        np.bincount(event, rows.round == last[event]) == 1
    )
    back = (last + after)[event] - rows.round
    known = numbered & (is_knockout(rows, event) & ((after > 0) | ended))[event]
    known &= back < len(_FROM_THE_FINAL)
    return np.where(known, _FROM_THE_FINAL[np.where(known, back, 0)], rows.round)


def ties(rows: Fixtures, event: Integers, level: Flags) -> Flags:
    """The level scores of numbered rounds, but for those after which only the winner plays on."""
    unsure = level & _NUMBERED[rows.round]
    if not unsure.any():
        return unsure
    player, _ = combinations(np.tile(event, 2), np.r_[rows.winner, rows.loser])
    winner, loser = largest(player, np.tile(rows.round, 2))[player].reshape(2, -1) > rows.round
    final = (named_rounds(rows, event) == _FINAL) & (np.bincount(event)[event] > 1)
    decided = is_knockout(rows, event)[event] & ((winner & ~loser) | final)
    return np.asarray(unsure & ~decided)


def season_of(day: Integers, of_tour: Flags) -> Integers:
    days = (day + _NEW_SEASON_DAYS * of_tour).astype("datetime64[D]")
    return days.astype("datetime64[Y]").astype(np.int64) + 1970


def stated_season(event_id: str, season: int) -> int:
    """The season that an id such as 2008-339 gives, if it is near that of the event's start."""
    found = _SEASON_IN_ID.match(event_id)
    return int(found[1]) if found and abs(int(found[1]) - season) <= 1 else season
