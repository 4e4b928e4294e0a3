"""The stage that says how each match ended, from its score as it has been read."""

import re

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags
from tennis_markov.matches.parse.layouts import BY_SET
from tennis_markov.matches.parse.scorelines import NO_WINNER
from tennis_markov.matches.parse.sides import NO_RESULT
from tennis_markov.matches.schema import COMPLETED, OUTCOMES, RETIRED, UNKNOWN, WALKOVER, of_both
from tennis_markov.tabular.columns import cases, categorical, where
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import BLANKED, DOUBT

# Before a score, "def." is "defeated".
_DEFAULT = re.compile(r"def(?!\W*[1-9])", re.IGNORECASE)


def decide_outcomes(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """`undecided` marks the rows that stand only if a knockout shows that someone went through."""
    for column, said_there in (("status", True), ("score", False)):
        no_winner = (table["ending"] == NO_WINNER) & (table["by_status"] == said_there)
        table = log.drop(table, no_winner.to_numpy(), column, NO_RESULT)

    games, totals = table[["games_a", "games_b"]].to_numpy(), table[of_both("score")].to_numpy()
    begun, ended = games.any(axis=1), where(table["ending"], bool)
    unreadable, stands = where(table["fault"], bool), log.stands(table, "score")
    # Another sport gives a total for each side.
    totalled = ~begun & ~ended & ~unreadable & (totals >= 0).all(axis=1)
    behind = totalled & (totals[:, 0] < totals[:, 1])
    log.add(table.index[behind], "winner_score", DOUBT, "the winner has the lower score")
    # A file with no scores at all lists finished matches.
    whole = table["whole"].to_numpy() | totalled | stands | ~log.has(table, "score", *BY_SET)
    defaulted = where(table["score"], _DEFAULT.search)
    case, kinds = cases(table["text"], table["ending"], whole, begun, games[:, 1] == 0, defaulted)
    outcomes, scores = zip(*(_outcome(*kind) for kind in kinds), strict=True) if kinds else ((), ())
    outcome = categorical(case, outcomes).set_categories(OUTCOMES)

    unfinished = ~whole & ~ended & where(table["text"], bool)
    level = (table["lead"].to_numpy() == 0) & (unfinished | (unreadable & ~ended & ~stands))
    undecided = level | (totalled & (totals[:, 0] == totals[:, 1]))
    tell_of_odd_scores(table, log, (unfinished | unreadable) & ~stands & ~undecided)
    has_games = begun & (outcome != WALKOVER)
    games = np.where(has_games[:, None], games, np.where(totalled[:, None], totals, np.nan))
    in_sets = has_games & where(table["set"], bool)
    return table.assign(
        score=categorical(case, scores),
        outcome=outcome,
        undecided=undecided,
        winner_score=games[:, 0],
        loser_score=games[:, 1],
        winner_sets=np.where(in_sets, table["sets_a"], np.nan),
        loser_sets=np.where(in_sets, table["sets_b"], np.nan),
        tiebreaks=np.where(has_games, table["tiebreaks"], np.nan),
        best_of=table["best_of"].mask(table["best_of"].isna() & (table["sets_a"] == 3), 5),
    ).drop(
        columns=[
            "text",
            "ending",
            "by_status",
            "games_a",
            "games_b",
            "sets_a",
            "sets_b",
            "lead",
            "whole",
        ]
    )


def tell_of_odd_scores(table: pd.DataFrame, log: Log, rows: Flags) -> None:
    """For rows that stand, though their score is unreadable or does not show the win."""
    unreadable = rows & where(table["fault"], bool)
    log.add(
        table.index[unreadable],
        "score",
        BLANKED,
        "unreadable score",
        table["fault"][unreadable].tolist(),
    )
    reason = "this is not the score of a whole match, so the outcome is unknown"
    log.add(table.index[rows & ~unreadable], "score", DOUBT, reason)


def _outcome(
    text: str, ending: str, whole: bool, begun: bool, to_love: bool, defaulted: bool
) -> tuple[str, str]:
    """The outcome, and the score in one spelling."""
    if ending == WALKOVER and (not begun or (whole and to_love)):
        return WALKOVER, "W/O"
    # A default before the first game is a walkover, but a bare "RET" may only lack its score.
    if ending == RETIRED and not begun and (text or defaulted):
        return WALKOVER, "W/O"
    if ending in (RETIRED, WALKOVER):
        return RETIRED, f"{text} {'DEF' if defaulted else 'RET'}".strip()
    return (COMPLETED if whole and not ending else UNKNOWN), text
