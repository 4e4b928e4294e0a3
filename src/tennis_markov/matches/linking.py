"""From rows that stand alone to matches of known players and events, each told once."""

from collections import Counter
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from tennis_markov.core.arrays import Days, Flags, Floats, Integers
from tennis_markov.core.grouping import combinations
from tennis_markov.matches import days, events, faults
from tennis_markov.matches.cells import categorical
from tennis_markov.matches.events import Fixtures
from tennis_markov.matches.identities import Appearances, identify_players
from tennis_markov.matches.layouts import SIDES
from tennis_markov.matches.names import fold
from tennis_markov.matches.repeats import originals
from tennis_markov.matches.rows import Rows
from tennis_markov.matches.scorelines import WALKOVER
from tennis_markov.matches.statistics import blank_faulty
from tennis_markov.matches.vocabulary import ROUNDS

# An array, or a Categorical for text.
Column: TypeAlias = Any


def link(
    rows: Rows, publisher: Integers, counts: faults.Counts, keep_partial: bool
) -> tuple[dict[str, Column], Flags]:
    """The table's columns, and the rows to keep."""
    labels, scores, n = rows.labels, rows.scores, len(rows.file)
    day = np.where(np.isnat(rows.day), 0, rows.day.astype(np.int64))
    ids, names = identify_players(_appearances(rows, publisher, day))
    fixtures = Fixtures(day, rows.round, ids.codes[:n], ids.codes[n:])
    title = categorical(labels["event"].codes, list(map(fold, labels["event"].categories.tolist())))
    event, own = _events(rows, fixtures, title)
    tied = events.ties(fixtures, event, scores.level)
    fixtures.round = events.named_rounds(fixtures, event)
    fixtures.day = days.mended_days(fixtures, event, own)

    found = blank_faulty(rows, fixtures, event, keep_partial)
    found[faults.MISDATED], found[faults.CUT_OFF] = fixtures.day != day, rows.cut_off
    found[faults.WALKOVER] = scores.outcome == WALKOVER
    original = originals(rows, fixtures, event, own, publisher)
    self_match = fixtures.winner == fixtures.loser
    repeats = np.flatnonzero((original != np.arange(n)) & ~self_match & ~tied)
    kept = (original == np.arange(n)) & ~self_match & ~tied
    counts.add(faults.NO_RESULT, rows.file[tied & ~self_match])
    counts.add(faults.SELF_MATCH, rows.file[self_match])
    counts.add(faults.REPEATED, rows.file[repeats])
    for fault, flags in found.items():
        counts.add(fault, rows.file[flags & kept])

    numbers = {"winner_score": scores.won, "loser_score": scores.lost} | rows.numbers
    own_day = np.where(own, fixtures.day, np.nan)
    for column in (own_day, *numbers.values()):
        blank = repeats[np.isnan(column[original[repeats]])]
        column[original[blank]] = column[blank]
    stated = np.where(np.isnat(rows.own_day), fixtures.day, rows.start.astype(np.int64))
    start = days.event_starts(stated, event, own & np.isnat(rows.own_day))
    voice = _voices(event, repeats, original)
    return {
        **_editions(rows, event[voice], voice, start, title),
        "match_date": _dates(own_day),
        "event": labels["event"][voice],
        **{x: labels[x] for x in ("location",) if x in labels},
        "tour": labels["tour"],
        "level": labels["level"][voice],
        "surface": labels["surface"],
        "indoor": numbers.pop("indoor") > 0,
        "round": pd.Categorical.from_codes(fixtures.round, ROUNDS, ordered=True),
        "best_of": numbers.pop("best_of"),
        "winner_id": ids[:n],
        "winner": names[:n],
        "loser_id": ids[n:],
        "loser": names[n:],
        "score": scores.text,
        "outcome": scores.outcome,
        **{f"{side}_entry": labels[f"{side}_entry"] for side in SIDES},
        **numbers,
    }, kept


def _appearances(rows: Rows, publisher: Integers, day: Integers) -> Appearances:
    dated, (won, lost) = ~np.isnat(rows.day), rows.scores[2:4]
    ids, names = (
        union_categoricals([rows.labels[side + x] for side in SIDES]) for x in ("_id", "")
    )
    ages = np.concatenate([np.where(dated, rows.numbers[f"{x}_age"], np.nan) for x in SIDES])
    score = np.where(dated & (won > 0), won * 1000 + lost, -1).astype(np.int64)
    return Appearances(ids, names, ages, rows.file, publisher, day, score)


def _events(rows: Rows, fixtures: Fixtures, title: pd.Categorical) -> tuple[Integers, Flags]:
    """Each row's event, and whether its date is the day of play."""
    has_id, has_name = rows.labels["event_id"] != "", title != ""
    key, _ = combinations(rows.labels["event_id"].codes, title.codes)
    event = events.number_events(fixtures, key, has_id, has_name, rows.of_tour)
    called_start = ~np.isnat(rows.start) & (has_id | has_name | (rows.round > 0))
    own = days.has_own_day(fixtures, event, rows.file, called_start) & ~np.isnat(rows.day)
    # A file with a column for each has already said which rows have a day.
    told = ~np.isnat(rows.own_day)
    return event, np.where(np.isin(rows.file, np.unique(rows.file[told])), told, own)


def _voices(event: Integers, repeats: Integers, original: Integers) -> Integers:
    """The row whose event each row has: itself, unless its event is mostly another source's too."""
    repeats = repeats[event[repeats] != event[original[repeats]]]
    sizes = np.bincount(event)
    repeats = repeats[
        (2 * np.bincount(event[repeats], minlength=len(sizes)) > sizes)[event[repeats]]
    ]
    moved = np.full(len(sizes), -1)
    moved[event[repeats]] = original[repeats]
    return np.where(moved[event] < 0, np.arange(len(event)), moved[event])


def _editions(
    rows: Rows, event: Integers, voice: Integers, start: Integers, title: pd.Categorical
) -> dict[str, Column]:
    """Each row's event's season, start and id. An id that two editions share gains their dates."""
    event, first = combinations(event)
    first = voice[first]
    dated, given = ~np.isnat(rows.day[first]), rows.labels["event_id"][first].tolist()
    begun, uses = _dates(np.where(dated, start[first], np.nan)), Counter(given)
    by_date = events.season_of(start[first], rows.of_tour[first]) * dated
    seasons = map(events.stated_season, given, by_date.tolist())
    described = zip(
        np.datetime_as_string(begun, "D").tolist(), given, title[first].tolist(), strict=True
    )
    ids = [
        own if own and uses[own] == 1 else " ".join(f"{day} {own} {name}".split())
        for day, own, name in described
    ]
    return {
        "season": np.array(list(seasons))[event],
        "date": begun[event],
        "event_id": categorical(event, ids),
    }


def _dates(day: Floats) -> Days:
    return (day * 86_400).astype("datetime64[s]")
