"""Find rows that belong together, from arrays of non-negative codes."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers


def combinations(*columns: Integers | Flags) -> tuple[Integers, Integers]:
    """Number each distinct combination of codes, and find its first row."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        size = int(column.max(initial=0)) + 1
        if int(key.max(initial=0)) * size >= 2**62:
            key = pd.factorize(key)[0]
        key = key * size + column
    codes = pd.factorize(key)[0]
    is_first = np.diff(np.maximum.accumulate(codes), prepend=-1) > 0
    return codes, np.flatnonzero(is_first)


def shared(group: Integers) -> Integers:
    """The rows whose group has another row."""
    return np.flatnonzero(np.bincount(group)[group] > 1)


def largest(group: Integers, values: Integers | Flags) -> Integers:
    """Each group's largest value."""
    most = np.full(group.max(initial=-1) + 1, np.iinfo(np.int64).min)
    np.maximum.at(most, group, values.astype(np.int64, copy=False))
    return most


def smallest(group: Integers, values: Integers) -> Integers:
    return -largest(group, -values.astype(np.int64, copy=False))


def close_pairs(group: Integers, day: Integers, within: int) -> tuple[Integers, Integers]:
    """Every two rows of one group that lie at most `within` days apart, the earlier first."""
    rows = shared(group)
    rows = rows[np.lexsort((day[rows], group[rows]))]
    places, step, found = np.arange(len(rows)), 1, [np.zeros((2, 0), np.intp)]
    while (places := places[places + step < len(rows)]).size:
        one, other = rows[places], rows[places + step]
        close = (group[one] == group[other]) & (day[other] - day[one] <= within)
        found.append(np.stack([one[close], other[close]]))
        places, step = places[close], step + 1
    one, other = np.concatenate(found, axis=1)
    return one, other
