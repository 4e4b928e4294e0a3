"""Blank the serve statistics that cannot be a match's own."""

import numpy as np

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import combinations, shared
from tennis_markov.matches import faults
from tennis_markov.matches.events import Fixtures
from tennis_markov.matches.layouts import GAME_COUNTS, SERVE_COUNTS, SIDES
from tennis_markov.matches.rows import Rows
from tennis_markov.matches.scorelines import WALKOVER

# No one has served this many points in a match; the record is 491.
_MOST_SERVE_POINTS = 2000
_POINTS_TO_WIN_A_GAME = 4
# Real matches average about six and a half points a game, and the longest game had 80.
_MOST_POINTS_A_GAME, _LONGEST_GAME = 12, 80
# The source fills a gap from the row before it, which is never from long before.
_COPIED_WITHIN_DAYS = 14


def blank_faulty(
    rows: Rows, fixtures: Fixtures, event: Integers, keep_partial: bool
) -> dict[faults.Fault, Flags]:
    """Blank them in place, and say which rows had each fault."""
    columns, n = rows.numbers, len(rows.file)
    possible, stated = np.ones(n, bool), np.zeros(n, bool)
    for side in SIDES:
        points, won, first_in, first_won, second_won = (
            columns[f"{side}_{x}"] for x in SERVE_COUNTS
        )
        won = columns[f"{side}_serve_won"] = np.where(np.isnan(won), first_won + second_won, won)
        stated |= ~np.isnan(points) | ~np.isnan(won)
        possible &= (points > 0) & (points < _MOST_SERVE_POINTS) & (won >= 0) & (won <= points)
        possible &= ~((first_won > first_in) | (second_won > points - first_in))
        possible &= ~((first_won < 0) | (second_won < 0))
    walkover, misfit = np.asarray(rows.scores.outcome == WALKOVER), _cannot_give_the_score(rows)
    found = {
        faults.COPIED: _copied(rows, fixtures, event, possible, walkover | misfit),
        faults.WALKOVER_COUNTS: stated & walkover,
        faults.IMPOSSIBLE: stated & ~possible,
        faults.MISFIT: misfit & (not keep_partial),
    }
    blank = np.zeros(n, bool)
    for flags in found.values():
        flags &= ~blank
        blank |= flags
    blanked = np.flatnonzero(blank | ~possible)
    for name, column in columns.items():
        if name.endswith((*SERVE_COUNTS, *GAME_COUNTS)):
            column[blanked] = np.nan
    return found


def _cannot_give_the_score(rows: Rows) -> Flags:
    (served, held), (faced, conceded) = (
        (rows.numbers[f"{side}_serve_points"], rows.numbers[f"{side}_serve_won"]) for side in SIDES
    )
    won, lost = rows.scores.won, rows.scores.lost
    too_few = (held + faced - conceded < _POINTS_TO_WIN_A_GAME * won) | (
        conceded + served - held < _POINTS_TO_WIN_A_GAME * lost
    )
    # A score of fewer games than a set has is in sets, and says little of the points.
    too_many = (won + lost >= 6) & (
        served + faced > _MOST_POINTS_A_GAME * (won + lost) + _LONGEST_GAME
    )
    return too_few | too_many


def _copied(rows: Rows, fixtures: Fixtures, event: Integers, counted: Flags, unfit: Flags) -> Flags:
    """Of nearby matches with all eight counts equal, all but the genuine one.

    That is the one whose score has as many service games as the counts. Failing that, copies come
    in runs, so it is the one whose event has fewest of them; and then the first played.
    """
    names = ("serve_points", "first_in", "first_won", "second_won")
    counts = [rows.numbers[f"{side}_{name}"] for side in SIDES for name in names]
    # Four counts are often equal by chance, so a minimal file is never taken for a copy.
    full = np.flatnonzero(counted & ~np.isnan(sum(counts)))
    same, _ = combinations(
        rows.file[full], *(x[full].clip(0, _MOST_SERVE_POINTS).astype(np.int64) for x in counts)
    )
    alike = shared(same)
    alike = alike[np.lexsort((fixtures.day[full[alike]], same[alike]))]
    suspects, copied = full[alike], np.zeros(len(counted), bool)
    if not suspects.size:
        return copied
    apart = (np.diff(same[alike]) != 0) | (np.diff(fixtures.day[suspects]) > _COPIED_WITHIN_DAYS)
    group = np.cumsum(np.r_[False, apart])
    served = sum(rows.numbers.get(f"{side}_service_games", np.nan) for side in SIDES)
    unserved = (rows.scores.won + rows.scores.lost - rows.scores.tiebreaks != served)[suspects]
    run, _ = combinations(group, event[suspects])
    claims = [unfit[suspects], unserved, np.bincount(run)[run], fixtures.day[suspects]]
    claims += [fixtures.round[suspects], np.nan_to_num(rows.number[suspects])]
    order = np.lexsort((*reversed(claims), group))
    best: Integers = order[np.unique(group[order], return_index=True)[1]][group]
    players = fixtures.winner[suspects], fixtures.loser[suspects], rows.scores.text.codes[suspects]
    other_match = np.any([x != x[best] for x in players], axis=0)
    # Where nothing tells two matches apart, neither is believed.
    undecided = other_match & np.all([x == x[best] for x in claims], axis=0)
    copied[suspects] = other_match | np.isin(group, group[undecided])
    return copied
