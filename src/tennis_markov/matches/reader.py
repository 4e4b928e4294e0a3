"""Read matches from any supported source into one clean table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from tennis_markov.core.limits import check_flag
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.errors import InputError
from tennis_markov.matches import loading
from tennis_markov.matches.link import calendar, events, order, players, repeats, rounds, statistics
from tennis_markov.matches.parse import dates, numbers, outcomes, scores, sides, words
from tennis_markov.matches.schema import WALKOVER, Count, Tally, is_tidy
from tennis_markov.tabular.log import COLUMNS, Log
from tennis_markov.tabular.reading import Sources
from tennis_markov.tabular.sheet import BLANKED, DROPPED

# Each takes the table and returns it, and tells the log what it did.
Stage = Callable[[pd.DataFrame, Log], pd.DataFrame]


def stages(date_order: str | None, partial_statistics: bool) -> list[Stage]:
    return [
        # What each row says by itself.
        sides.drop_rows_without_players,
        sides.put_winners_first,
        partial(dates.read_dates_and_times, order=date_order),
        numbers.read_numbers,
        words.read_words,
        scores.read_scores,
        scores.weigh_remarks,
        scores.put_winners_side_first,
        outcomes.decide_outcomes,
        # What takes several rows.
        players.identify_players,
        events.number_events,
        rounds.name_rounds,
        rounds.drop_undecided,
        calendar.date_matches,
        partial(statistics.blank_faulty_counts, keep_partial=partial_statistics),
        repeats.drop_repeats_in_a_file,
        repeats.drop_repeats_across_files,
        calendar.name_events,
    ]


@explains_wrong_types
def read_matches(
    paths: Sources,
    *,
    corrections: Sources | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    games: bool = False,
    partial_statistics: bool = False,
) -> pd.DataFrame:
    """Read and clean match results.

    Args:
        paths: A CSV or Excel file, a DataFrame, or several of them, in any layout of docs/data.md.
        corrections: A file or DataFrame with the columns `column`, `written` and `means`.
        encoding: That of your text files, such as "windows-1250", if it is not UTF.
        date_order: "day-first", "month-first" or "year-first", for dates that do not show which.
        games: Whether to add each side's service games and break points.
        partial_statistics: Whether to keep serve counts that cannot give the score, as the
            dissertation's sample does.

    Returns:
        A row per match, in order of play. `date` is its event's start, and `match_date` its own day
        where the file has it. What was done to your own files is logged in brief, and
        `check_matches` lists all of it. `attrs["cleaning"]` counts what was dropped or blanked.

    Raises:
        InputError: A file cannot be read, lacks a column, or is mostly unreadable.

    Source:
        The cleaning rules are in docs/data.md.

    Example:
        >>> tm.read_matches("club.csv")[["match_date", "winner", "loser"]].head(2)
          match_date winner loser
        0 2024-05-04    Ana   Bea
        1 2024-05-11    Ana  Cleo
    """
    check_flag("games", games)
    check_flag("partial_statistics", partial_statistics)
    table, log = clean(paths, corrections, encoding, date_order, partial_statistics)
    return tidy(table, log, games)


@explains_wrong_types
def check_matches(
    paths: Sources,
    *,
    corrections: Sources | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
) -> pd.DataFrame:
    """List everything that `read_matches` does to some files.

    Args:
        paths: As in `read_matches`.
        corrections: As in `read_matches`.
        encoding: As in `read_matches`.
        date_order: As in `read_matches`.

    Returns:
        A row per entry, with its `file`, `line`, `column`, `cell`, `action` and `reason`. The
        action is dropped, blanked, changed, joined, ignored or doubt. Each row of the files is
        either a match or dropped, and `attrs["matches"]` counts the former.

    Raises:
        InputError: A file cannot be read, or lacks a column.

    Source:
        docs/data.md.

    Example:
        >>> import pandas as pd
        >>> table = pd.DataFrame({"winner": ["Ana", "Bea"], "loser": ["Bea", "Bye"]})
        >>> tm.check_matches(table)[["line", "column", "cell", "action"]]
           line column cell   action
        0     3  loser  Bye  dropped
    """
    table, log = clean(paths, corrections, encoding, date_order)
    entries = log.entries()[COLUMNS].astype({"line": int})
    entries["file"] = [log.sheets[file].name for file in entries["file"]]
    entries.attrs["matches"] = len(table)
    return entries


def as_matches(matches: Sources) -> pd.DataFrame:
    return matches if is_tidy(matches) else read_matches(matches)


def clean(
    paths: Sources,
    corrections: Sources | None,
    encoding: str | None,
    date_order: str | None,
    partial_statistics: bool = False,
) -> tuple[pd.DataFrame, Log]:
    """The rows that come through every stage, and the log."""
    table, log = loading.load(paths, corrections, encoding)
    for stage in stages(date_order, partial_statistics):
        if len(table):
            table = stage(table, log)
    return table, log


def tidy(table: pd.DataFrame, log: Log, games: bool = False) -> pd.DataFrame:
    """What `clean` gave as `read_matches` gives it, once the user has heard what was done."""
    log.refuse_if_misunderstood()
    log.mention(loading.own_files(log), "`tennis-markov check` or `tm.check_matches` lists them")
    if table.empty:
        raise InputError(f"{log.sheets[0].name} has no matches: no row names a winner and a loser")
    cleaning = _tally(table, log)
    matches = order.in_order_of_play(table, log, games)
    matches.attrs["cleaning"] = cleaning
    return matches


def _tally(table: pd.DataFrame, log: Log) -> Tally:
    counts = [(action, *count) for action in (DROPPED, BLANKED) for count in log.counts(action)]
    walkovers = np.bincount(table["file"], table["outcome"] == WALKOVER, len(log.sheets))
    counts.append(("kept", "walkover, which fills its place in a draw but is no win", walkovers))
    return Tally(
        Count(Path(sheet.name).name, action, reason, int(rows[file]))
        for file, sheet in enumerate(log.sheets)
        for action, reason, rows in counts
        if rows[file]
    )
