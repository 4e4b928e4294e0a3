"""Tell a match's own day from its event's start, and mend days that the draw proves wrong."""

from collections import defaultdict

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import combinations, largest, smallest
from tennis_markov.matches.events import IN_DRAW, NEXT_YEARS_EDITION, Fixtures, is_knockout

# More rounds than this are not played in one day.
_ROUNDS_IN_A_DAY = 3
_ENOUGH_TO_OUTVOTE, _MONTH = 7, 28


def has_own_day(rows: Fixtures, event: Integers, file: Integers, called_start: Flags) -> Flags:
    """Whether each row's date is the day of play.

    Headers do not settle it: recent tour files keep days under `tourney_date`, and others keep
    starts under `date`. Under a header that is `called_start`, it takes dates that vary.
    """
    part, _ = combinations(event, file)
    session, first = combinations(part, rows.day - rows.day.min())
    rounds: Integers = np.bincount(session[combinations(session, rows.round)[1]])
    both = np.tile(session, 2)
    outing, once = combinations(both, np.r_[rows.winner, rows.loser])
    outings = largest(both[once], np.bincount(outing))
    rounds, outings = (largest(part[first], x)[part] for x in (rounds, outings))
    vary = (np.bincount(part[first])[part] > 1) & (np.maximum(rounds, outings) < _ROUNDS_IN_A_DAY)
    return np.where(called_start, vary, rounds <= _ROUNDS_IN_A_DAY)


def event_starts(day: Integers, event: Integers, own: Flags) -> Integers:
    """Each row's event's first day. Among starts, a date that only one row has is a slip."""
    session, _ = combinations(event, day - day.min())
    sound = own | (np.bincount(session)[session] > 1)
    sound |= largest(event, sound)[event] == 0
    return smallest(event, np.where(sound, day, day.max()))[event]


def mended_days(rows: Fixtures, event: Integers, own: Flags) -> Integers:
    """The days, with each misdated match of a knockout moved to the last day of its round."""
    day = rows.day.copy()
    drawn = np.flatnonzero(own & IN_DRAW[rows.round])
    if not drawn.size:
        return day
    drawn = drawn[is_knockout(rows, event)[event[drawn]]]
    earlier, later = _steps(rows, event, drawn)
    suspects = _out_of_order(rows, event, drawn, earlier, later) | _far_ahead(day, event, drawn)
    if not suspects:
        return day
    sound = np.setdiff1d(drawn, list(suspects))
    round_ends = pd.Series(day[sound]).groupby([event[sound], rows.round[sound]]).max().to_dict()
    after, before = defaultdict(list), defaultdict(list)
    for one, other in zip(earlier.tolist(), later.tolist(), strict=True):
        if (one in suspects) != (other in suspects):
            after[other].append(day[one])
            before[one].append(day[other])
    for row in suspects:
        guess = round_ends.get((event[row], rows.round[row]), min(before[row], default=day[row]))
        day[row] = max([min([guess, *before[row]]), *after[row]])
    return day


def _steps(rows: Fixtures, event: Integers, drawn: Integers) -> tuple[Integers, Integers]:
    """Each match that a player played, and his next."""
    match, player = np.tile(drawn, 2), np.r_[rows.winner[drawn], rows.loser[drawn]]
    order = np.lexsort((rows.round[match], player, event[match]))
    match, player = match[order], player[order]
    step = (np.diff(event[match]) == 0) & (np.diff(player) == 0) & (np.diff(rows.round[match]) > 0)
    return match[:-1][step], match[1:][step]


def _out_of_order(
    rows: Fixtures, event: Integers, drawn: Integers, earlier: Integers, later: Integers
) -> set[int]:
    """Of two matches in the wrong order, the one at odds with more, or further from its round."""
    wrong = rows.day[earlier] > rows.day[later]
    if not wrong.any():
        return set()
    one, other = earlier[wrong], later[wrong]
    by_round = pd.Series(rows.day[drawn]).groupby([event[drawn], rows.round[drawn]])
    doubt = np.bincount(np.r_[one, other], minlength=len(event)) * 1e6
    doubt[drawn] += np.abs(rows.day[drawn] - by_round.transform("median").to_numpy())
    return set(np.where(doubt[one] >= doubt[other], one, other).tolist())


def _far_ahead(day: Integers, event: Integers, drawn: Integers) -> set[int]:
    """First matches that stand alone, long before the rest of their draw."""
    drawn = drawn[np.lexsort((day[drawn], event[drawn]))]
    _, first, size = np.unique(event[drawn], return_index=True, return_counts=True)
    first, size = first[size > 2], size[size > 2]
    gap = day[drawn[first + 1]] - day[drawn[first]]
    span = day[drawn[first + size - 1]] - day[drawn[first + 1]]
    outvoted = (size >= _ENOUGH_TO_OUTVOTE) & (gap > np.maximum(_MONTH, 2 * span))
    return set(drawn[first[outvoted | (gap >= NEXT_YEARS_EDITION)]].tolist())
