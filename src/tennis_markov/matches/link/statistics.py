"""The stage that blanks the serve statistics that cannot be a match's own."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.core.grouping import combinations, shared
from tennis_markov.matches.link.meetings import Meetings
from tennis_markov.matches.schema import GAME_COUNTS, SERVE_COUNTS, SIDES, WALKOVER, of_both
from tennis_markov.tabular.columns import codes, replaced, take
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import BLANKED

# No one has served this many points in a match; the record is 491.
_MOST_SERVE_POINTS = 2000
_POINTS_TO_WIN_A_GAME = 4
# Real matches average about six and a half points a game, and the longest game had 80.
_MOST_POINTS_A_GAME, _LONGEST_GAME = 12, 80
# The source fills a gap from the row before it, which is never from long before.
_COPIED_WITHIN_DAYS = 14
# What tells a genuine match from its copies.
_TELLING = [
    "tiebreaks",
    "final_set",
    "edition",
    "number",
    "score",
    *of_both("score", "service_games"),
]


def blank_faulty_counts(table: pd.DataFrame, log: Log, keep_partial: bool) -> pd.DataFrame:
    for side in SIDES:
        by_serve = table[f"{side}_first_won"] + table[f"{side}_second_won"]
        table = table.assign(**{f"{side}_serve_won": table[f"{side}_serve_won"].fillna(by_serve)})
    stated = table[of_both("serve_points", "serve_won")].notna().to_numpy().any(axis=1)
    possible = _is_possible(table, "winner") & _is_possible(table, "loser")
    walkover, misfit = (table["outcome"] == WALKOVER).to_numpy(), _cannot_give_the_score(table)
    faults = {
        "statistics copied from another match": _copied(table, possible, walkover | misfit),
        "walkover with statistics": stated & walkover,
        "impossible or incomplete serve counts": stated & ~possible,
        "serve counts that cannot give the score": misfit & (not keep_partial),
    }
    blank = np.zeros(len(table), bool)
    for reason, rows in faults.items():
        log.add(table.index[rows & ~blank], "winner_serve_points", BLANKED, reason)
        blank |= rows
    kept = of_both(*SERVE_COUNTS[:2], *GAME_COUNTS)
    blanked = {x: np.where(blank | ~possible, np.nan, table[x].to_numpy()) for x in kept}
    return replaced(table.drop(columns=of_both(*SERVE_COUNTS[2:])), blanked)


def _columns(table: pd.DataFrame, names: list[str]) -> list[Floats]:
    return [table[name].to_numpy() for name in names]


def _is_possible(table: pd.DataFrame, side: str) -> Flags:
    points, won, first_in, first_won, second_won = _columns(
        table, [f"{side}_{x}" for x in SERVE_COUNTS]
    )
    in_all = (points > 0) & (points < _MOST_SERVE_POINTS) & (won >= 0) & (won <= points)
    # The counts by serve may be missing, and then fail each of these.
    too_many = (first_won > first_in) | (second_won > points - first_in)
    return in_all & ~too_many & ~(first_won < 0) & ~(second_won < 0)


def _cannot_give_the_score(table: pd.DataFrame) -> Flags:
    served, held, faced, conceded = _columns(table, of_both("serve_points", "serve_won"))
    won, lost = _columns(table, of_both("score"))
    points_won, points_lost = held + faced - conceded, conceded + served - held
    too_few = (points_won < _POINTS_TO_WIN_A_GAME * won) | (
        points_lost < _POINTS_TO_WIN_A_GAME * lost
    )
    too_many = served + faced > _MOST_POINTS_A_GAME * (won + lost) + _LONGEST_GAME
    # A plain pair of numbers may count sets, and says little of the points.
    return too_few | (too_many & table["winner_sets"].notna().to_numpy())


def _copied(table: pd.DataFrame, counted: Flags, unfit: Flags) -> Flags:
    """Of nearby matches with all eight counts equal, all but the genuine one.

    That is the one whose score has as many service games as the counts. Failing that, copies come
    in runs, so it is the one whose event has fewest of them; and then the first played.
    """
    rows, copied = Meetings.of(table), np.zeros(len(table), bool)
    suspects, group = _with_equal_counts(table, rows.day, counted)
    if not suspects.size:
        return copied
    own = take(table[_TELLING], suspects)
    without_a_server = own["tiebreaks"] + np.where(own["final_set"] == "match-tiebreak", 1, 0)
    games = own["winner_score"] + own["loser_score"] - without_a_server
    other_games = games != own["winner_service_games"] + own["loser_service_games"]
    run, _ = combinations(group, own["edition"].to_numpy())
    # The genuine row has the least of the first of these, and so on.
    claims = [unfit[suspects], other_games.to_numpy(), np.bincount(run)[run], rows.day[suspects]]
    claims += [rows.round[suspects], own["number"].fillna(0).to_numpy()]
    order = np.lexsort((*reversed(claims), group))
    genuine: Integers = order[np.unique(group[order], return_index=True)[1]][group]
    results = rows.winner[suspects], rows.loser[suspects], codes(own["score"])
    other_match = np.any([x != x[genuine] for x in results], axis=0)
    # Where nothing tells two matches apart, neither is believed.
    undecided = other_match & np.all([x == x[genuine] for x in claims], axis=0)
    copied[suspects] = other_match | np.isin(group, group[undecided])
    return copied


def _with_equal_counts(
    table: pd.DataFrame, day: Integers, counted: Flags
) -> tuple[Integers, Integers]:
    """The rows whose counts another row of their file has, and which group of them each is in."""
    counts = _columns(table, of_both("serve_points", "first_in", "first_won", "second_won"))
    # Four counts are often equal by chance, so a minimal file is never taken for a copy.
    full = np.flatnonzero(counted & ~np.isnan(sum(counts)))
    whole_numbers = (x[full].clip(0, _MOST_SERVE_POINTS).astype(np.int64) for x in counts)
    same, _ = combinations(table["file"].to_numpy()[full], *whole_numbers)
    alike = shared(same)
    alike = alike[np.lexsort((day[full[alike]], same[alike]))]
    new_group = (np.diff(same[alike]) != 0) | (np.diff(day[full[alike]]) > _COPIED_WITHIN_DAYS)
    return full[alike], np.cumsum(np.r_[False, new_group])
