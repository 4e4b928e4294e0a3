"""When matches were played, as far as their files tell, and so what was known on a day."""

import logging
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats, Integers
from tennis_markov.core.grouping import combinations, largest
from tennis_markov.errors import InputError
from tennis_markov.matches.schema import IN_DRAW, KNOCKOUT_ROUNDS, QUALIFYING_ROUNDS, ROUNDS

YEAR_DAYS = 364
_QUALIFYING = np.isin(ROUNDS, QUALIFYING_ROUNDS)
_FORTNIGHT_ROUNDS = np.isin(ROUNDS, KNOCKOUT_ROUNDS[:4])
# Counted back from a final on Sunday. Group matches, and rounds with no name, take midweek.
_DAYS_BEFORE_THE_END = np.array(
    [
        min(KNOCKOUT_ROUNDS[::-1].index(name), 6) if name in KNOCKOUT_ROUNDS else 3 * (name != "BR")
        for name in ROUNDS
    ]
)
# The fewest days that a knockout lasts, and one with more than 64 players.
_A_WEEK, _A_FORTNIGHT = 4, 10
_log = logging.getLogger(__name__)


class Timeline(NamedTuple):
    """Days since 1970 for each match; all three are equal where the file has its own day."""

    earliest: Floats
    likely: Floats
    latest: Floats


class Batches(NamedTuple):
    """Rows in order of play. Nothing shows which match of one batch came first."""

    order: Integers
    starts: Integers
    # These follow `order`. Undated matches take the last date that there is.
    timeline: Timeline


def day_numbers(dates: pd.Series) -> Floats:
    days = dates.to_numpy("datetime64[D]")
    return np.where(np.isnat(days), np.nan, days.astype(np.int64))


def day_number(day: date) -> float:
    return float(np.datetime64(day, "D").astype(np.int64))


def to_date(day: float) -> pd.Timestamp:
    return pd.Timestamp(day, unit="D")


def monday(day: Floats) -> Floats:
    return day - (day + 3) % 7


def timeline(matches: pd.DataFrame) -> Timeline:
    """A match with only its event's start lies between that and the event's last Sunday."""
    start, own = day_numbers(matches["date"]), day_numbers(matches["match_date"])
    event, stage = pd.factorize(matches["event_id"])[0], matches["round"].cat.codes.to_numpy()
    large = largest(event, _FORTNIGHT_ROUNDS[stage])[event] > 0
    drawn = largest(event, IN_DRAW[stage])[event] > 0
    end = monday(start + np.select([large, drawn], [_A_FORTNIGHT, _A_WEEK], 1)) + 6
    # Team ties are played at the weekend. Lower tiers go last, to inform no match of their week.
    last = np.asarray((~drawn & (matches["level"] == "team")) | (matches["level"] == "lower"))
    back = _DAYS_BEFORE_THE_END[stage] * (1 + large) * ~last
    known = np.where(np.isnan(own) & _QUALIFYING[stage], start - 1, own)
    guesses = start, np.maximum(end - back, start), end
    return Timeline(*(np.where(np.isnan(known), guess, known) for guess in guesses))


def batches(matches: pd.DataFrame) -> Batches:
    """A batch is one day's matches, with its times or an event's rounds in turn.

    Undated rows go one by one.
    """
    times = timeline(matches)
    undated = np.isnan(times.likely)
    last = np.nanmax(times.likely, initial=0)
    times = Timeline(*(np.where(undated, last, days) for days in times))
    day = (times.likely - times.likely.min(initial=last)).astype(np.int64)
    session, _ = combinations(day, pd.factorize(matches["event_id"])[0])
    stage = matches["round"].cat.codes.to_numpy().astype(np.int64)
    rounds = np.zeros(len(session), np.int64)
    np.bitwise_or.at(rounds, session, 1 << stage)
    turn = np.bitwise_count(rounds[session] & ((1 << stage) - 1))
    if "time" in matches:
        clock = matches["time"].astype(object).fillna("").to_numpy()
        all_timed = largest(day, clock == "")[day] == 0
        turn = np.where(all_timed, pd.factorize(clock, sort=True)[0] * len(ROUNDS) + turn, turn)
    turn = np.where(undated, int(turn.max(initial=0)) + 1 + np.arange(len(turn)), turn)
    order = np.lexsort((turn, day))
    changes = (np.diff(day[order]) != 0) | (np.diff(turn[order]) != 0)
    starts = np.r_[0, np.flatnonzero(changes) + 1, len(order)]
    return Batches(order, starts, Timeline(*(days[order] for days in times)))


def before(matches: pd.DataFrame, day: date, quiet: bool = False) -> pd.DataFrame:
    """The matches known to have been played before `day`."""
    require_dates(matches)
    times, moment = timeline(matches), day_number(day)
    unsure = ((times.earliest < moment) & (times.latest >= moment)).sum()
    if unsure and not quiet:
        _log.warning(
            "Left out %s matches of events in play on %s, for which the files give no day. "
            "A forecast can use an event's earlier rounds, with --event NAME --after ROUND.",
            f"{unsure:,}",
            f"{day:%Y-%m-%d}",
        )
    return matches[times.latest < moment]


def past_year(matches: pd.DataFrame, day: date) -> pd.DataFrame:
    """Of matches before `day`, those of its last 52 weeks."""
    return matches[timeline(matches).earliest >= day_number(day) - YEAR_DAYS]


def played_on(matches: pd.DataFrame) -> pd.Series:
    """Each match's own day, or else its event's first."""
    return matches["match_date"].fillna(matches["date"])


def last_played(matches: pd.DataFrame) -> pd.Timestamp:
    """The last date that the files give; NaT if they give none."""
    return played_on(matches).max()


def require_dates(matches: pd.DataFrame) -> None:
    if matches["date"].isna().any():
        raise InputError("this needs a date column, which these matches do not have")
