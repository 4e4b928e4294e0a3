"""The fewest changes to the raw serve counts that give every printed digit of Table 4.2."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from tennis_markov.core.arrays import Flags, Floats, Integers

_MOST_POINTS = 250


class Target(NamedTuple):
    """A printed mean and deviation of some of the shares, each give or take half its last digit."""

    rows: Flags
    mean: float
    sd: float
    mean_slack: float
    sd_slack: float


class Changes(NamedTuple):
    """Each is one count of one observation, given another value."""

    row: Integers
    won: Floats
    points: Floats


class Search(NamedTuple):
    # The smallest sets of changes that meet every target, the least change first.
    found: list[Changes]
    tried: int


def search(won: Floats, points: Floats, targets: list[Target]) -> Search:
    """Try no change, every single one, and then every pair. More would fit anything."""
    shares = won / points
    missed = [x for x in targets if not meets(shares, x)]
    if not missed:
        return Search([Changes(np.zeros(0, int), np.zeros(0), np.zeros(0))], 0)
    every = single_changes(won, points, np.flatnonzero(np.any([x.rows for x in missed], axis=0)))
    moves, wanted = _in_slacks(shares, every, missed)

    def checked(candidates: Iterator[list[int]]) -> list[Changes]:
        sets = (Changes._make(x[chosen] for x in every) for chosen in candidates)
        found = [
            x
            for x in sets
            if len(set(x.row)) == len(x.row) and all(meets(changed(shares, x), t) for t in targets)
        ]
        return sorted(
            found, key=lambda x: np.abs(np.r_[x.won - won[x.row], x.points - points[x.row]]).sum()
        )

    singles, tried = np.flatnonzero(np.abs(moves - wanted).max(axis=1) <= 1), len(moves)
    if found := checked([x] for x in singles.tolist()):
        return Search(found, tried)
    # The sums add, so each change need only look up the one that would complete it.
    partners = KDTree(moves).query_ball_point(wanted - moves, 1, p=np.inf)
    pairs = ([i, j] for i, near in enumerate(partners) for j in near if i < j)
    return Search(
        checked(pairs), tried + (tried**2 - int((np.bincount(every.row) ** 2).sum())) // 2
    )


def meets(shares: Floats, target: Target) -> bool:
    own = shares[target.rows]
    return bool(
        abs(own.mean() - target.mean) <= target.mean_slack
        and abs(own.std(ddof=1) - target.sd) <= target.sd_slack
    )


def changed(shares: Floats, changes: Changes) -> Floats:
    shares = shares.copy()
    shares[changes.row] = changes.won / changes.points
    return shares


def single_changes(won: Floats, points: Floats, rows: Integers) -> Changes:
    row, value = (
        x.ravel() for x in np.meshgrid(rows, np.arange(_MOST_POINTS + 1.0), indexing="ij")
    )
    every = Changes(np.r_[row, row], np.r_[value, won[row]], np.r_[points[row], value])
    same = (every.won == won[every.row]) & (every.points == points[every.row])
    return Changes._make(x[(every.won <= every.points) & (every.points > 0) & ~same] for x in every)


def _in_slacks(shares: Floats, every: Changes, missed: list[Target]) -> tuple[Floats, Floats]:
    """What each change adds to each target's sum and sum of squares, and what they lack.

    Both are in units of the slack, taken generously, since each find is checked exactly.
    """
    moves, wanted = [], []
    for rows, mean, sd, mean_slack, sd_slack in missed:
        n, old, new = rows.sum(), shares[every.row] - mean, every.won / every.points - mean
        slacks = n * mean_slack, 2 * n * (sd * sd_slack + mean_slack**2)
        lacking = -(shares[rows] - mean).sum(), (n - 1) * sd**2 - ((shares[rows] - mean) ** 2).sum()
        for power, slack, lack in zip((1, 2), slacks, lacking, strict=True):
            moves.append(rows[every.row] * (new**power - old**power) / slack)
            wanted.append(lack / slack)
    return np.column_stack(moves), np.array(wanted)


def described(changes: Changes, observed: pd.DataFrame, matches: pd.DataFrame) -> str:
    """`observed` has the winners' rows of `matches`, and then the losers'."""
    parts = []
    for row, won, points in zip(*changes, strict=True):
        match, seen = matches.iloc[row % len(matches)], observed.iloc[row]
        served = seen["serve_points"]
        what = (
            f"{points:.0f} serve points for {served:.0f}"
            if points != served
            else f"{won:.0f} serve points won for {seen['serve'] * served:.0f}"
        )
        parts.append(f"{seen['player']}, {match['event']} {match['round']}: {what}")
    return "; ".join(parts)
