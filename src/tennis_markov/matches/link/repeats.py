"""The stages that keep one row for each match. A true rematch is no repeat."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import combinations, shared
from tennis_markov.matches.link.meetings import Meetings
from tennis_markov.matches.link.twins import find_twins
from tennis_markov.matches.schema import IN_KNOCKOUT, of_both
from tennis_markov.tabular.columns import codes, replaced, take, where
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import DOUBT

_REPEAT = "repeats another match"
# What a repeat can add to the row that is kept.
_FILLED_IN = ["best_of", *of_both("rank", "age", "odds", "serve_points", "serve_won")]
_OF_THE_EVENT = ["edition", "event_id", "event", "title", "tour", "level", "date"]


def drop_repeats_in_a_file(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Rows repeat each other if they have the same result, and nothing else tells them apart."""
    rows, knockout = Meetings.of(table), IN_KNOCKOUT[codes(table["round"])]
    # Two players meet only once in a round of a knockout, whatever the dates say.
    when = np.where(knockout, table["edition"], rows.day - rows.day.min())
    pair = np.minimum(rows.winner, rows.loser), np.maximum(rows.winner, rows.loser)
    occasion = (
        table["file"].to_numpy(),
        codes(table["title"]),
        codes(table["time"]),
        rows.round,
        when,
    )
    meeting, _ = combinations(*occasion, *pair)
    again = shared(meeting)
    again = again[table["day"].notna().to_numpy()[again]]
    if not again.size:
        return table
    own = take(table, again)
    has_round, counted = rows.round[again] > 0, own["winner_serve_points"].notna().to_numpy()
    counts = [own[x].fillna(0).to_numpy(np.int64) for x in of_both("serve_points", "serve_won")]
    games = [pd.factorize(own[x])[0] + 1 for x in of_both("score")]
    # Without a round, two players may meet twice in a day, and the statistics tell the matches
    # apart. With nothing at all to go by, each row counts.
    has_evidence = has_round | where(own["score"], bool) | counted
    unlike_any = np.where(has_evidence, 0, again + 1)
    told_apart = [rows.winner[again], codes(own["score"]), *games, unlike_any]
    match, _ = combinations(
        meeting[again], *told_apart, *(np.where(has_round, 0, x) for x in counts)
    )
    order = np.lexsort((*counts, -rows.day[again], ~counted, match))
    kept = again[order[np.unique(match[order], return_index=True)[1]]]

    twice = kept[shared(meeting[kept])]
    log.add(
        table.index[twice[knockout[twice]]],
        "winner",
        DOUBT,
        "these two meet twice in one round of a knockout",
    )
    return _merged(table, log, again, kept[match])


def drop_repeats_across_files(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """The file with more statistics is believed, and then the one that was given first."""
    file = table["file"].to_numpy()
    if len(log.sheets) == 1:
        return table
    counted = np.bincount(file, table["winner_serve_points"].notna()) / np.bincount(file).clip(1)
    preference = np.argsort(np.argsort(-counted.round(1), kind="stable"))[file]
    publisher = pd.factorize(np.array(["\n".join(x.header.cells) for x in log.sheets], object))[0]
    original, speaker = find_twins(table, publisher[file], preference)
    _whole_files(original, table, log)

    disputed = np.flatnonzero(_other_winner(table, np.arange(len(table)), original))
    places = log.places(table.index[original[disputed]])
    log.add(
        table.index[disputed],
        "winner",
        DOUBT,
        "another file names the other winner, and is believed",
        places,
    )
    if (speaker != np.arange(len(table))).any():
        table = table.assign(**{x: table[x].array.take(speaker) for x in _OF_THE_EVENT})
    return _merged(table, log, np.arange(len(table)), original)


def _whole_files(original: Integers, table: pd.DataFrame, log: Log) -> None:
    """Without dates, only a file with just another's rows, in order, is known to repeat it."""
    undated = np.flatnonzero(table["day"].isna())
    told = (codes(table[x])[undated] for x in ("title", "round", "winner_id", "loser_id", "score"))
    match, _ = combinations(*told)
    files = sorted(
        pd.Series(match).groupby(table["file"].to_numpy()[undated]).indices.values(),
        key=len,
        reverse=True,
    )
    for place, shorter in enumerate(files):
        opened = (
            x for x in files[:place] if np.array_equal(match[shorter], match[x[: len(shorter)]])
        )
        if (longer := next(opened, None)) is None:
            continue
        if len(longer) == len(shorter):
            original[undated[shorter]] = undated[longer]
        else:
            reason = "both count, but another file opens with all the rows of this one"
            log.add(
                table.index[undated[shorter[:1]]],
                "winner",
                DOUBT,
                reason,
                log.places(table.index[undated[longer[:1]]]),
            )


def _other_winner(table: pd.DataFrame, rows: Integers, originals: Integers) -> Flags:
    winner, loser = codes(table["winner_id"]), codes(table["loser_id"])
    return np.asarray((winner[rows] == loser[originals]) | (loser[rows] == winner[originals]))


def _merged(table: pd.DataFrame, log: Log, rows: Integers, originals: Integers) -> pd.DataFrame:
    """Without those of the rows that are not their own original, once they have filled its gaps."""
    repeats, originals = rows[rows != originals], originals[rows != originals]
    if not repeats.size:
        return table
    agree, filled = ~_other_winner(table, repeats, originals), {}
    for name in ("match_date", *_FILLED_IN):
        column = table[name].to_numpy(copy=True)
        gaps = (
            pd.isna(column[originals])
            & ~pd.isna(column[repeats])
            & (agree | (name == "match_date"))
        )
        column[originals[gaps]] = column[repeats[gaps]]
        filled[name] = column
    places = log.places(table.index[originals])
    return log.drop(
        replaced(table, filled), np.isin(np.arange(len(table)), repeats), "winner", _REPEAT, places
    )
