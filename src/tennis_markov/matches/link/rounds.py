"""Stages that need to know whether an event is a knockout."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import combinations, largest, smallest
from tennis_markov.matches.link.meetings import Meetings
from tennis_markov.matches.parse.outcomes import tell_of_odd_scores
from tennis_markov.matches.parse.sides import NO_RESULT
from tennis_markov.matches.schema import IN_KNOCKOUT, KNOCKOUT_ROUNDS, NUMBERED_ROUNDS, ROUNDS
from tennis_markov.tabular.columns import codes, where
from tennis_markov.tabular.log import Log

_NUMBERED = np.isin(ROUNDS, NUMBERED_ROUNDS)
_FROM_THE_FINAL = np.array([ROUNDS.index(name) for name in reversed(KNOCKOUT_ROUNDS)])
_HAS_A_WINNER = ~np.isin(ROUNDS, ["", "RR", *NUMBERED_ROUNDS])


def name_rounds(table: pd.DataFrame, _: Log) -> pd.DataFrame:
    """Name a knockout's numbered rounds, counting back from its first named one or its end."""
    rows, event = Meetings.of(table), table["edition"].to_numpy()
    numbered = _NUMBERED[rows.round]
    if not numbered.any():
        return table
    last = largest(event, np.where(numbered, rows.round, 0))
    first_named = smallest(event, np.where(IN_KNOCKOUT[rows.round], rows.round, len(ROUNDS)))
    named_rounds = (first_named[:, None] <= _FROM_THE_FINAL).sum(axis=1)
    players, lose_and_play_on = _players(rows, event)
    has_a_final = np.bincount(event, rows.round == last[event]) == 1
    ended = has_a_final & (players == np.bincount(event) + 1)
    from_the_final = (last + named_rounds)[event] - rows.round
    known = numbered & (((named_rounds > 0) | ended) & ~lose_and_play_on)[event]
    known &= from_the_final < len(_FROM_THE_FINAL)
    named = np.where(known, _FROM_THE_FINAL[np.where(known, from_the_final, 0)], rows.round)
    return table.assign(round=pd.Categorical.from_codes(named, ROUNDS, ordered=True))


def drop_undecided(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """A level or unreadable score may be a tie, except in a round from which someone goes on."""
    undecided, unreadable = table["undecided"].to_numpy(), where(table["fault"], bool)
    went_on = undecided & _HAS_A_WINNER[codes(table["round"])]
    tell_of_odd_scores(table, log, went_on)
    lost = undecided & ~went_on
    tied = lost & ~unreadable
    faults = table["fault"][lost & unreadable].tolist()
    table = log.drop(table.drop(columns=["undecided", "fault"]), tied, "score", NO_RESULT)
    return log.drop(table, lost[~tied], "score", "unreadable score, which may be no win", faults)


def _players(rows: Meetings, event: Integers) -> tuple[Integers, Flags]:
    """For each event: its number of players, and whether most losers play on, as in a league."""
    both = np.tile(event, 2)
    entrant, first = combinations(both, np.r_[rows.winner, rows.loser])
    last_played = largest(entrant, np.tile(rows.round, 2))[entrant[len(event) :]]
    could_play_on = _NUMBERED[rows.round] & (rows.round < largest(event, rows.round)[event])
    played_on = could_play_on & (last_played > rows.round)
    return np.bincount(both[first]), 2 * np.bincount(event, played_on) > np.bincount(
        event, could_play_on
    )
