"""Stages that tell a match's day from its event's start, and give each event a season and id."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import combinations, largest, smallest
from tennis_markov.matches.link.meetings import Meetings, day_numbers
from tennis_markov.matches.parse.layouts import DATE_COLUMNS
from tennis_markov.matches.schema import IN_KNOCKOUT, MATCHES_IN_ROUND, ROUNDS
from tennis_markov.tabular.columns import categorical, codes, where
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import DOUBT

# More rounds than this are not played in one day.
_ROUNDS_IN_A_DAY = 3
# The tour's first events start in the last week of December.
_NEW_SEASON_DAYS = 8
_DAYS_FOR_A_ROUND, _DAYS_IN_A_YEAR = 28, 366
_SEASON_IN_ID = re.compile(r"(\d{4})-")


def date_matches(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Add `match_date`, where the row has the day of play; and `date`, its event's first day."""
    rows, event, file = Meetings.of(table), table["edition"].to_numpy(), table["file"].to_numpy()
    dated, has_start, has_both = (table[x].notna().to_numpy() for x in ("day", "start", "own_day"))
    of_an_event = where(table["event_id"], bool) | where(table["title"], bool) | (rows.round > 0)
    own = dated & _looks_like_a_day_of_play(rows, event, file, has_start & of_an_event)
    # A file with a column for each has already said which rows have a day.
    own = np.where((np.bincount(file, has_both) > 0)[file], has_both, own)
    stated = np.where(has_both, day_numbers(table["start"]), rows.day)
    start = _event_starts(stated, event, own & ~has_both).astype("datetime64[D]")
    table = table.assign(
        match_date=table["day"].where(own),
        date=np.where(dated, start, np.datetime64("NaT", "s")).astype("datetime64[s]"),
    )
    _doubt_days(table, log, rows, own)
    return table.drop(columns=["start", "own_day"])


def _doubt_days(table: pd.DataFrame, log: Log, rows: Meetings, own: Flags) -> None:
    event, file, title = (
        table["edition"].to_numpy(),
        table["file"].to_numpy(),
        codes(table["title"]),
    )
    drawn = own & IN_KNOCKOUT[rows.round]
    # A wrong year makes an edition of one match.
    stray = drawn & (rows.round != ROUNDS.index("F")) & where(table["title"], bool)
    if stray.any():
        stray &= (np.bincount(title)[title] > 1) & _alone(event, rows.day, _DAYS_FOR_A_ROUND)
    outlier = own & (np.bincount(file)[file] > 2)
    if outlier.any():
        outlier &= _alone(file, rows.day, _DAYS_IN_A_YEAR)
    suspects = {
        "by this date, a player's rounds were played out of order": _out_of_order(
            rows, event, np.flatnonzero(drawn)
        ),
        "its round has more matches than a knockout has room for": _in_overfull_rounds(
            rows, event, np.flatnonzero(drawn)
        ),
        "this is weeks from the rest of its draw": np.flatnonzero(stray),
        "this is more than a year from the file's other dates": np.flatnonzero(outlier & ~stray),
    }
    for reason, found in suspects.items():
        for column in DATE_COLUMNS:
            told = log.has(table, column)[found]
            log.add(table.index[found[told]], column, DOUBT, reason)
            found = found[~told]


def name_events(table: pd.DataFrame, _: Log) -> pd.DataFrame:
    """Add `season`. An id that two editions share gains their dates, as does a missing one."""
    event, first = combinations(table["edition"].to_numpy())
    starts, of_tour = (
        table["date"].to_numpy("datetime64[D]")[first],
        where(table["tour"], bool)[first],
    )
    by_date = np.where(np.isnat(starts), 0, season_of(day_numbers(table["date"])[first], of_tour))
    given, titles = (np.asarray(table[x].array[first]).tolist() for x in ("event_id", "title"))
    seasons = list(map(_stated_season, given, by_date.tolist(), strict=True))
    uses = Counter(given)
    ids = [
        own if own and uses[own] == 1 else " ".join(f"{day} {own} {title}".split())
        for day, own, title in zip(
            np.datetime_as_string(starts).tolist(), given, titles, strict=True
        )
    ]
    return table.assign(season=np.array(seasons)[event], event_id=categorical(event, ids))


def season_of(day: Integers, of_tour: Flags) -> Integers:
    days = np.where(of_tour, day + _NEW_SEASON_DAYS, day).astype("datetime64[D]")
    return days.astype("datetime64[Y]").astype(np.int64) + 1970


def _stated_season(event_id: str, season: int) -> int:
    """The season that an id such as 2008-339 gives, if it is near that of the event's start."""
    found = _SEASON_IN_ID.match(event_id)
    return int(found[1]) if found and abs(int(found[1]) - season) <= 1 else season


def _looks_like_a_day_of_play(
    rows: Meetings, event: Integers, file: Integers, called_start: Flags
) -> Flags:
    """Headers do not settle it: recent tour files keep days under `tourney_date`, and others keep
    starts under `date`. Under a header that is `called_start`, it takes dates that vary."""
    part, _ = combinations(event, file)
    session, first = combinations(part, rows.day - rows.day.min())
    rounds_in_session = np.bincount(session[combinations(session, rows.round)[1]])
    both = np.tile(session, 2)
    outing, once = combinations(both, np.r_[rows.winner, rows.loser])
    most_by_one_player = largest(both[once], np.bincount(outing))
    rounds, outings = (
        largest(part[first], x)[part] for x in (rounds_in_session, most_by_one_player)
    )
    several_days = np.bincount(part[first])[part] > 1
    vary = several_days & (np.maximum(rounds, outings) < _ROUNDS_IN_A_DAY)
    return np.where(called_start, vary, rounds <= _ROUNDS_IN_A_DAY)


def _event_starts(day: Integers, event: Integers, own: Flags) -> Integers:
    """Each row's event's first day. Among starts, a date that only one row has is a slip."""
    session, _ = combinations(event, day - day.min())
    sound = own | (np.bincount(session)[session] > 1)
    sound |= largest(event, sound)[event] == 0
    return smallest(event, np.where(sound, day, day.max()))[event]


def _out_of_order(rows: Meetings, event: Integers, drawn: Integers) -> Integers:
    """Of the `drawn` rows, both of each two that a player played in the wrong order."""
    match, player = np.tile(drawn, 2), np.r_[rows.winner[drawn], rows.loser[drawn]]
    order = np.lexsort((rows.round[match], player, event[match]))
    match, player = match[order], player[order]
    his_next = (
        (np.diff(event[match]) == 0) & (np.diff(player) == 0) & (np.diff(rows.round[match]) > 0)
    )
    wrong = his_next & (np.diff(rows.day[match]) < 0)
    return np.union1d(match[:-1][wrong], match[1:][wrong])


def _in_overfull_rounds(rows: Meetings, event: Integers, drawn: Integers) -> Integers:
    """Of the `drawn` rows. A wrong year can put a match into another edition."""
    stage, _ = combinations(event[drawn], rows.round[drawn])
    match, _ = combinations(stage, rows.winner[drawn], rows.loser[drawn])
    distinct = np.bincount(largest(match, stage))
    return drawn[distinct[stage] > MATCHES_IN_ROUND[rows.round[drawn]]]


def _alone(group: Integers, day: Integers, within: int) -> Flags:
    """Whether no other row of its group is dated within so many days of each row."""
    order = np.lexsort((day, group))
    close = (np.diff(group[order]) == 0) & (np.diff(day[order]) <= within)
    alone = np.empty(len(day), bool)
    alone[order] = ~np.r_[False, close] & ~np.r_[close, False]
    return alone
