"""Read what each row says by itself, in any layout."""

from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Days, Flags, Floats, Integers
from tennis_markov.core.grouping import combinations
from tennis_markov.matches import cells as parse
from tennis_markov.matches import faults, names, scorelines, vocabulary
from tennis_markov.matches.cells import Cells, categorical
from tennis_markov.matches.dates import minute, read_dates
from tennis_markov.matches.layouts import (
    BY_RESULT,
    GAME_COUNTS,
    SERVE_COUNTS,
    SET_COLUMNS,
    SIDES,
    header_key,
)

_DATES = ("match_date", "date", "event_date")
_FIRST_MATCH_TIEBREAK = np.datetime64("2001-01-01")


class Scores(NamedTuple):
    text: pd.Categorical
    outcome: pd.Categorical
    won: Floats
    lost: Floats
    sets_won: Floats
    tiebreaks: Floats
    level: Flags


@dataclass
class Rows:
    """Columns of equal length. `numbers` and `labels` have those that the table shows as read."""

    file: Integers
    cut_off: Flags
    # Whether the row's file is a tour's, and so has the tour's calendar and kinds of event.
    of_tour: Flags
    day: Days
    # The event's start, where a header says so. Beside it, the file may have the day of play.
    start: Days
    own_day: Days
    # The time of day, or 0.
    minute: Floats
    # The row's place in its event, if the file numbers them.
    number: Floats
    round: Integers
    scores: Scores
    labels: dict[str, pd.Categorical]
    numbers: dict[str, Floats]

    def where(self, rows: Flags) -> "Rows":
        if rows.all():
            return self
        plain = {k: x[rows] for k, x in vars(self).items() if isinstance(x, np.ndarray)}
        return Rows(
            **plain,
            scores=Scores._make(column[rows] for column in self.scores),
            labels={name: column[rows] for name, column in self.labels.items()},
            numbers={name: column[rows] for name, column in self.numbers.items()},
        )


def read_rows(cells: Cells, date_order: str | None, counts: faults.Counts) -> Rows:
    """The rows that are readable, name two players and have a winner. The rest are counted."""
    _keep_players(cells, counts)
    reverse = _winners_first(cells)
    day, start, own_day = _dates(cells, date_order)
    stage = cells.labels("round", vocabulary.round_name).set_categories(vocabulary.ROUNDS).codes
    event = cells.labels("event", vocabulary.event_name)
    level, of_tour = _levels(cells, event)
    labels = {
        "event_id": cells.labels("event_id", parse.optional_text),
        "event": event,
        "level": level,
        "tour": _tours(cells, of_tour),
        "surface": cells.labels("surface", vocabulary.surface_name),
    }
    if "location" in cells.columns:
        labels["location"] = cells.labels("location", parse.optional_text)
    slams = [x for x in event.categories.tolist() if names.fold(x) in vocabulary.SLAMS]
    long_sets = labels["level"].isin(["grand-slam", "olympics", "team"]) | event.isin(slams)
    scores = _scores(cells, reverse, long_sets | (day < _FIRST_MATCH_TIEBREAK))
    best_of = cells.numbers("best_of", parse.count, optional=True)
    best_of[np.isnan(best_of) & (scores.sets_won == 3)] = 5
    indoor = sum(cells.numbers(x, vocabulary.is_indoor) for x in ("indoor", "court", "surface"))
    numbers = {"indoor": np.asarray(indoor), "best_of": best_of}
    for side in SIDES:
        labels[side] = cells.labels(side, vocabulary.player_name)
        labels |= {
            f"{side}_{x}": cells.labels(f"{side}_{x}", parse.identifier) for x in ("id", "entry")
        }
        parsers = {"rank": parse.ranking, "age": parse.age} | dict.fromkeys(
            SERVE_COUNTS, parse.count
        )
        parsers |= {
            x: parse.any_number for x in (*GAME_COUNTS, "odds") if f"{side}_{x}" in cells.columns
        }
        # Text among the serve counts is the mark of a damaged line, so there it costs the row.
        numbers |= {
            f"{side}_{x}": cells.numbers(f"{side}_{x}", how, optional=x not in SERVE_COUNTS)
            for x, how in parsers.items()
        }
    rows = Rows(
        file=cells.file,
        cut_off=cells.cut_off,
        of_tour=of_tour,
        day=day,
        start=start,
        own_day=own_day,
        minute=reduce(np.maximum, (cells.numbers(x, minute) for x in (*_DATES[:2], "time"))),
        number=cells.numbers("number", parse.any_number),
        round=stage,
        scores=scores,
        labels=labels,
        numbers=numbers,
    )
    readable, lost = cells.readable()
    counts.add(faults.UNREADABLE, np.repeat(np.arange(len(lost)), lost))
    # Someone goes through in a knockout, so there a level score has only lost its last set.
    # Whether a numbered round is a knockout's shows later, once the events are known.
    tied = scores.level & ~np.isin(vocabulary.ROUNDS, vocabulary.DRAW_ROUNDS)[stage]
    no_result = readable & (tied | scores.outcome.isin([scorelines.UNFINISHED, scorelines.TIE]))
    counts.add(faults.NO_RESULT, cells.file[no_result])
    counts.add(faults.ODD_CELL, cells.file[cells.blanked & readable & ~no_result])
    return rows.where(readable & ~no_result)


def _keep_players(cells: Cells, counts: faults.Counts) -> None:
    """Blank rows and repeated headers are no rows at all, so they go uncounted."""

    def where(column: str, test: parse.Test) -> Flags:
        codes, texts = cells.coded(column)
        return np.array(list(map(test, texts)), bool)[codes]

    def filled(column: str, rows: Integers) -> Flags:
        codes, texts = cells.coded(column)
        return np.array([bool(texts[code].strip()) for code in codes[rows].tolist()], bool)

    nobody = np.any(
        [where(x, lambda cell: not vocabulary.player_name(cell)) for x in SIDES], axis=0
    )
    nobody |= cells.has("who_won") & where("who_won", lambda x: not vocabulary.player_name(x))
    header = where("winner", _is_header) | where("who_won", _is_header)
    rows = np.flatnonzero(nobody)
    named = filled("winner", rows) & filled("loser", rows)
    written = np.any([filled(column, rows) for column in cells.columns], axis=0)
    counts.add(faults.NOBODY, cells.file[rows[named]])
    counts.add(faults.NO_PLAYER, cells.file[rows[written & ~named]])
    kept = ~nobody & ~header
    doubles = kept & np.all([where(x, vocabulary.is_pair) for x in SIDES], axis=0)
    # Where all are doubles, each pair is ranked as one player.
    doubles &= (kept & ~doubles).any()
    counts.add(faults.DOUBLES, cells.file[doubles])
    cells.keep(kept & ~doubles)


def _dates(cells: Cells, order: str | None) -> tuple[Days, Days, Days]:
    """The most exact date; and the event's start and the day of play, where headers tell them."""
    own, plain, start = (read_dates(cells, column, order) for column in _DATES)
    # A plain `date` beside one of the other two is whichever that one is not.
    start = np.where(cells.has("match_date") & ~cells.has("event_date"), plain, start)
    own = np.where(cells.has("event_date") & ~cells.has("match_date"), plain, own)
    day = np.where(np.isnat(own), np.where(np.isnat(start), plain, start), own)
    for row in np.flatnonzero(np.isnat(day) & cells.has(*_DATES)).tolist():
        column = next(x for x in _DATES if x in cells.tables[cells.file[row]].header.found)
        cells.reject(row, column, "the date is missing")
    return day, start, np.where(np.isnat(start), start, own)


def _is_header(name: str) -> bool:
    return name.lstrip()[:1] in "wW" and header_key(name) in BY_RESULT.headers["winner"]


def _winners_first(cells: Cells) -> Flags:
    """Where a file lists players by position, change sides for those that the second won."""
    listed = np.flatnonzero(cells.has("who_won"))
    second = np.zeros(len(cells.file), bool)
    if not listed.size:
        return second
    coded = [cells.coded(column) for column in ("who_won", *SIDES)]
    case, first = combinations(*(codes[listed] for codes, _ in coded))
    sides = np.array(
        [_side(*(texts[codes[row]] for codes, texts in coded)) for row in listed[first]]
    )
    for row in listed[sides[case] == 0].tolist():
        cells.reject(row, "who_won", "the winner is not one of the two players")
    second[listed] = sides[case] == 2
    for column in {x.replace("loser", "winner", 1) for x in cells.columns}:
        if column.startswith("winner"):
            cells.swap(second, column, column.replace("winner", "loser", 1))
    return second


def _side(winner: str, first: str, second: str) -> int:
    """1 or 2; or 0 if `winner` names neither player, or both."""
    if (winner == first) != (winner == second):
        return 1 if winner == first else 2
    found = names.Directory("12", (first, second)).fitting(parse.identifier(winner))
    return int(found[0]) if len(found) == 1 else 0


def _tours(cells: Cells, of_tour: Flags) -> pd.Categorical:
    womens = sum(cells.numbers(x, vocabulary.is_womens_level) for x in ("level", "tour_level"))
    of_wta = (np.bincount(cells.file, womens) > 0)[cells.file]
    return categorical(np.select([of_tour & of_wta, of_tour], [2, 1]), ["", "atp", "wta"])


def _levels(cells: Cells, event: pd.Categorical) -> tuple[pd.Categorical, Flags]:
    """Each row's level, and whether its file is a tour's."""
    stated, coded = (cells.labels(x, parse.identifier) for x in ("level", "tour_level"))
    is_coded = trusted = cells.has("tour_level")
    for file in np.unique(cells.file[cells.has("level") & ~is_coded]):
        own = cells.file == file
        trusted = trusted | (own & vocabulary.are_tour_codes(stated[own].unique().tolist()))
    # In a saved table of ours, only the tour's matches have a side level.
    saved = cells.has("event_id") & cells.has("match_date")
    signs = trusted | (saved & stated.isin([x.upper() for x in vocabulary.SIDE_LEVELS]))
    for column in () if signs.all() else (stated, event):
        signs |= column.isin(list(filter(vocabulary.names_the_tour, column.categories)))
    of_tour = (np.bincount(cells.file, signs) > 0)[cells.file]
    texts = np.r_[stated.categories, coded.categories]
    cell = np.where(is_coded, coded.codes.astype(int) + len(stated.categories), stated.codes)
    kind, first = combinations(cell, event.codes, trusted, of_tour)
    described = texts[cell[first]].tolist(), *(x[first].tolist() for x in (event, trusted, of_tour))
    return categorical(kind, list(map(vocabulary.level_name, *described))), of_tour


def _scores(cells: Cells, reverse: Flags, long_sets: Flags) -> Scores:
    """From the score's text, or else from a pair of columns for each set or for the whole."""
    written, status = (
        cells.labels("score", parse.optional_text),
        cells.labels("status", scorelines.stated_ending),
    )
    by_set = [f"{side}_{name}" for name in SET_COLUMNS for side in SIDES]
    if any(column in cells.columns for column in by_set):
        written = _with_sets(
            written, np.column_stack([cells.numbers(x, parse.any_number) for x in by_set])
        )
    case, first = combinations(written.codes, status.codes, reverse, long_sets)
    described = (column[first].tolist() for column in (written, status, reverse, long_sets))
    text, outcome, *counts = (
        zip(*map(scorelines.read_scoreline, *described), strict=True) if first.size else [()] * 8
    )
    won, lost, sets_won, _, tiebreaks, level = (np.array(x, float)[case] for x in counts)
    outcomes = categorical(case, outcome).set_categories(scorelines.OUTCOMES).copy()
    unscored = won + lost == 0
    if "winner_score" in cells.columns:
        totals = [cells.numbers(f"{side}_score", parse.any_number) for side in SIDES]
        totalled = unscored & (totals[0] >= 0) & (totals[1] >= 0) & (outcomes == scorelines.UNKNOWN)
        won, lost = np.where(totalled, totals, [won, lost])
        level[totalled] = (won == lost)[totalled]
        outcomes[totalled], unscored = scorelines.COMPLETED, unscored & ~totalled
    # A file with no scores at all lists finished matches.
    outcomes[~cells.has("score", *by_set) & (outcomes == scorelines.UNKNOWN)] = scorelines.COMPLETED
    won[unscored] = lost[unscored] = np.nan
    return Scores(categorical(case, text), outcomes, won, lost, sets_won, tiebreaks, level > 0)


def _with_sets(written: pd.Categorical, games: Floats) -> pd.Categorical:
    games = np.where((games >= 0) & (games < 1000), games + 1, 0).astype(np.int64)
    case, first = combinations(written.codes, *games.T)
    texts = [
        text
        or " ".join(f"{a - 1}-{b - 1}" for a, b in zip(row[::2], row[1::2], strict=True) if a and b)
        for text, row in zip(written[first].tolist(), games[first].tolist(), strict=True)
    ]
    return categorical(case, texts)
