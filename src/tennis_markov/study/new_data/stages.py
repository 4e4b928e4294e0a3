"""Do new balls, the first set, the final set or serving first matter? Tests on point records.

A server is measured by the first four points of a game. Every game has them, whoever wins it.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from tennis_markov.points import kernel
from tennis_markov.points.sequences import Sequences, by_state, opens_a_game, rules
from tennis_markov.study.new_data.estimates import mean_of, table_of

_FIRST_BALL_CHANGE, _GAMES_PER_BALLS = 7, 9
_OPENING_POINTS = 4


def stage_tests(real: Sequence[Sequences], drifting: Sequence[Sequences]) -> pd.DataFrame:
    """Which matches reach a stage depends on earlier play, so the null need not be zero."""
    found, null = (pd.concat(map(_contrasts, parts)) for parts in (real, drifting))
    table = table_of(((test, *mean_of(found[test].dropna())) for test in found), "test")
    return table.assign(under_null=null.mean().to_numpy())


def _contrasts(matches: Sequences) -> pd.DataFrame:
    """A row per match, and a column per test. A match without the stage is blank."""
    games = _games(matches)
    size = len(matches.ends) - 1

    def serving(chosen: pd.Series) -> pd.Series:
        own = games[chosen & ~games["tiebreak"]]
        return own.groupby("match")["opening"].mean().reindex(range(size))

    # Two games on each side of a change, so that both players serve on each side.
    age_of_balls = (games["number"] - _FIRST_BALL_CHANGE) % _GAMES_PER_BALLS
    fresh = (age_of_balls < 2) & (games["number"] >= _FIRST_BALL_CHANGE)
    worn = age_of_balls >= _GAMES_PER_BALLS - 2
    final = games["set"] == matches.format.best_of - 1
    set_winners = games.drop_duplicates(["match", "set"], keep="last").set_index(["set", "match"])
    opener_won = (
        set_winners["first_server_won"].astype(float).unstack("set").reindex(columns=[0, 1])
    )
    return pd.DataFrame(
        {
            "new balls": serving(fresh) - serving(worn),
            "first set": serving(games["set"] == 0) - serving(games["set"] == 1),
            "final set": serving(final) - serving(~final),
            "serving first": opener_won[0] - opener_won[1],
        }
    )


def _games(matches: Sequences) -> pd.DataFrame:
    """A row per game or tiebreak. Sets, and games within a match, count from 0."""
    states, format = matches.walk()[0], matches.format
    _, _, situation, server = rules(format)
    first = np.flatnonzero(opens_a_game(format)[states])
    last = np.r_[first[1:], len(states)] - 1
    match = np.searchsorted(matches.ends, first, side="right") - 1
    opening = matches.won.take(first[:, None] + np.arange(_OPENING_POINTS), mode="clip")
    return pd.DataFrame(
        {
            "match": match,
            "number": np.arange(len(first)) - np.searchsorted(first, matches.ends)[match],
            "set": by_state(format, "sets").sum(axis=1)[states[first]],
            "tiebreak": situation[states[first]] == kernel.TIEBREAK,
            "opening": opening.mean(axis=1),
            "first_server_won": (server[states[last]] == 0) == (matches.won[last] == 1),
        }
    )
