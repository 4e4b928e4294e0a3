"""Find the rows that tell of one match, in one file or several. A true rematch is no repeat."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import close_pairs, combinations, shared
from tennis_markov.matches.events import Fixtures
from tennis_markov.matches.layouts import SERVE_COUNTS, SIDES
from tennis_markov.matches.rows import Rows
from tennis_markov.matches.vocabulary import KNOCKOUT_ROUNDS, ROUNDS

# Two sources may date one event a weekend apart, and it may last a fortnight.
_SAME_WEEK, _LONGEST_EVENT = 6, 15
_PLAYED_ONCE = np.isin(ROUNDS, KNOCKOUT_ROUNDS)


def originals(
    rows: Rows, fixtures: Fixtures, event: Integers, own: Flags, publisher: Integers
) -> Integers:
    """For each row, the one that stands for its match: itself, unless it is a repeat."""
    original = np.arange(len(event))
    counted = ~np.isnan(rows.numbers["winner_serve_points"])
    _within_files(original, rows, fixtures, event, counted)
    if rows.file.any():
        _whole_files(original, rows, fixtures)
        # A whole event must come from one source, so the file with more statistics is preferred.
        detail = np.bincount(rows.file, counted) / np.maximum(np.bincount(rows.file), 1)
        preference = np.argsort(np.argsort(-detail.round(1), kind="stable"))[rows.file]
        _across_files(original, rows, fixtures, own, publisher, preference)
    while (original != original[original]).any():
        original = original[original]
    return original


def _within_files(
    original: Integers, rows: Rows, fixtures: Fixtures, event: Integers, counted: Flags
) -> None:
    # Two players meet only once in a round of a knockout, whatever the dates say.
    once = _PLAYED_ONCE[fixtures.round]
    when = np.where(once, event, fixtures.day - fixtures.day.min())
    meeting, _ = combinations(rows.file, fixtures.winner, fixtures.loser, fixtures.round, when)
    again = shared(meeting)
    again = again[~np.isnat(rows.day[again])]
    has_round, scored = fixtures.round[again] > 0, ~np.isnan(rows.scores.won[again])
    counts = [
        np.nan_to_num(rows.numbers[f"{side}_{name}"][again]).astype(np.int64)
        for side in SIDES
        for name in SERVE_COUNTS[:2]
    ]
    # Without a round, two players may meet twice in a day, and the statistics tell the matches
    # apart. With nothing at all to go by, each row counts.
    alone = ~(has_round | (rows.scores.text[again] != "") | counted[again]) * (again + 1)
    results = (np.nan_to_num(x[again] * 2).astype(np.int64) * scored for x in rows.scores[2:4])
    match, _ = combinations(
        meeting[again],
        rows.scores.text.codes[again],
        *results,
        alone,
        rows.minute[again].astype(np.int64) * ~once[again],
        *(x * ~has_round for x in counts),
    )
    order = np.lexsort((*counts, -fixtures.day[again], ~counted[again], match))
    original[again] = again[order[np.unique(match[order], return_index=True)[1]]][match]


def _whole_files(original: Integers, rows: Rows, fixtures: Fixtures) -> None:
    """Without dates, only a file that opens with all of another's rows is known to repeat it."""
    undated = np.flatnonzero(np.isnat(rows.day))
    told = fixtures.winner, fixtures.loser, fixtures.round, rows.scores.text.codes
    match, _ = combinations(rows.labels["event"].codes[undated], *(x[undated] for x in told))
    files = sorted(
        pd.Series(match).groupby(rows.file[undated]).indices.values(), key=len, reverse=True
    )
    for place, shorter in enumerate(files):
        for longer in files[:place]:
            # A few rows may open another file by chance.
            telling = len(shorter) == len(longer) or len(shorter) >= 5
            if telling and np.array_equal(match[shorter], match[longer[: len(shorter)]]):
                original[undated[shorter]] = undated[longer[: len(shorter)]]
                break


def _across_files(
    original: Integers,
    rows: Rows,
    fixtures: Fixtures,
    own: Flags,
    publisher: Integers,
    preference: Integers,
) -> None:
    standing = np.flatnonzero((original == np.arange(len(original))) & ~np.isnat(rows.day))
    players, _ = combinations(fixtures.winner[standing], fixtures.loser[standing])
    early, late = (
        standing[x] for x in close_pairs(players, fixtures.day[standing], _LONGEST_EVENT)
    )
    across = rows.file[early] != rows.file[late]
    early, late = early[across], late[across]
    gap, stage, scores = fixtures.day[late] - fixtures.day[early], fixtures.round, rows.scores
    same_round = _PLAYED_ONCE[stage[early]] & (stage[early] == stage[late])
    other_round = (stage[early] != stage[late]) & (stage[early] > 0) & (stage[late] > 0)
    other_score = (
        np.abs(scores.won[early] - scores.won[late])
        + np.abs(scores.lost[early] - scores.lost[late])
        > 0
    )
    two_sources = publisher[early] != publisher[late]
    same_score = ~other_score & ~np.isnan(scores.won[early] + scores.won[late])
    reach = np.select(
        [own[early] & own[late], own[late], own[early]],
        # Sources in two time zones may be a day apart, and play may open before an event's week.
        [
            1 * (same_round | (same_score & two_sources)),
            np.where(same_round | same_score, _LONGEST_EVENT, _SAME_WEEK),
            3,
        ],
        _SAME_WEEK,
    )
    # Sources disagree on a score or a round now and then, but hardly on both.
    agree = np.where(other_round, same_score & two_sources, same_round | ~other_score)
    # Each source has its own name for an event, so between two it takes another day as well.
    other_event = rows.labels["event"].codes[early] != rows.labels["event"].codes[late]
    agree &= ~(other_event & other_score & (~two_sources | (own[early] & own[late] & (gap > 0))))
    found = np.flatnonzero((gap <= reach) & agree)
    found = found[np.lexsort((gap[found], other_round[found], other_score[found]))]

    files: dict[int, set[int]] = {}
    for pair in zip(early[found].tolist(), late[found].tolist(), strict=True):
        kept, repeat = sorted((_root(original, row) for row in pair), key=preference.__getitem__)
        ours, theirs = (files.setdefault(row, {int(rows.file[row])}) for row in (kept, repeat))
        if ours.isdisjoint(theirs):
            original[repeat] = kept
            ours |= theirs


def _root(original: Integers, row: int) -> int:
    while original[row] != row:
        row = int(original[row])
    return row
