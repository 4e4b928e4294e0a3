"""Stages that make columns of each score, with the winner's side first. None reads it again."""

import re
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.matches.parse.layouts import BY_SET
from tennis_markov.matches.parse.names import fold
from tennis_markov.matches.parse.scorelines import (
    Scoreline,
    mentions_an_ending,
    read_scoreline,
    stated_ending,
)
from tennis_markov.matches.parse.words import SLAMS
from tennis_markov.matches.schema import WALKOVER
from tennis_markov.tabular import cells
from tennis_markov.tabular.columns import cases, categorical, coded, either, mapped, where
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import DOUBT

_FIRST_MATCH_TIEBREAK = np.datetime64("2001-01-01")
_TEN_OR_MORE = re.compile(r"(?<![(\d])\d\d")
_FINISHED = "the score is finished, so the match counts as completed"
_BY_SIDE = ("games_a", "games_b", "sets_a", "sets_b", "lead")
_WORDS = ("text", "set", "final_set", "ending", "fault")


def read_scores(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Add a column for each field of a `Scoreline`, as the score is written."""
    table = table.assign(score=_written_scores(table, log)).drop(columns=BY_SET)
    long_sets = _has_long_sets(table)
    table = table.assign(long_sets=long_sets, **_scorelines(table["score"], long_sets))
    _doubt_close_deciders(table, log)
    remarked = table.pop("remarked").to_numpy() & ~log.stands(table, "score")
    log.add(table.index[remarked], "score", DOUBT, _FINISHED)
    return table


def weigh_remarks(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """A status gives the `ending`, but a finished score outweighs it."""
    status = pd.Series(mapped(table["status"], stated_ending))
    stated = where(status, bool)
    whole = table["whole"].to_numpy() & ~where(table["ending"], bool)
    sets = np.maximum(table["sets_a"], table["sets_b"]).to_numpy()
    finished = whole & (sets >= _sets_to_win(table, sets, whole & ~stated))
    # A walkover is often recorded as a win to love.
    to_love = np.minimum(table["games_a"], table["games_b"]).to_numpy() == 0
    nominal = to_love & (status == WALKOVER).to_numpy()
    outweighed = stated & finished & ~nominal & ~log.stands(table, "status")
    log.add(table.index[outweighed], "status", DOUBT, _FINISHED)
    unclear = where(table["status"], mentions_an_ending) & ~stated & ~where(table["ending"], bool)
    unclear &= ~(finished & (sets > 1)) & ~log.stands(table, "status")
    reason = "this may say how the match ended, but only the score was used"
    log.add(table.index[unclear], "status", DOUBT, reason)
    by_status = stated & ~outweighed
    return table.assign(ending=either(by_status, status, table["ending"]), by_status=by_status)


def put_winners_side_first(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """A finished score shows its own sides. Any other has those of its file's finished scores."""
    finished = table["whole"].to_numpy() & ~where(table["ending"], bool)
    behind = finished & (table["lead"].to_numpy() < 0)
    # Where the second player won, a file may give his side first, or still the first player's.
    second_won = table["swapped"].to_numpy() & log.has(table, "score")
    file = table["file"].to_numpy()
    votes = np.bincount(file, second_won & behind) - np.bincount(
        file, second_won & finished & ~behind
    )
    expected = second_won & (votes >= 0)[file]

    stands = log.stands(table, "score")
    surprising = finished & (behind != expected) & ~stands
    reason = (
        "the score has the loser ahead, so it was turned round; the names may be what is swapped"
    )
    log.add(table.index[surprising], "score", DOUBT, reason)
    unsure = expected & ~finished & (votes == 0)[file] & where(table["text"], bool) & ~stands
    log.add(
        table.index[unsure], "score", DOUBT, "this was taken to have the first player's side first"
    )

    turn = np.where(finished, behind, expected) & ~stands
    if turn.any():
        # Only these are read again.
        rows, texts = coded(table["score"])
        scores = pd.Series(categorical(np.where(turn, rows, len(texts)), [*texts, ""]))
        turned = _scorelines(scores, table["long_sets"].to_numpy(), turn=True)
        table = table.assign(
            text=either(turn, pd.Series(turned["text"]), table["text"]),
            **{x: np.where(turn, turned[x], table[x]) for x in _BY_SIDE},
        )
    return table.drop(columns=["long_sets", "swapped", "status"])


def _written_scores(table: pd.DataFrame, log: Log) -> pd.Categorical:
    """From the score's own column, or else from a pair of columns for each set."""
    written = mapped(table["score"], cells.optional_text)
    if not log.has(table, *BY_SET).any():
        return written
    games = [pd.Series(log.labels(table, column, _games)) for column in BY_SET]
    case, rows = cases(pd.Series(written), *games)
    texts = []
    for text, *counts in rows:
        sets = zip(counts[::2], counts[1::2], strict=True)
        texts.append(text or " ".join(f"{a}-{b}" for a, b in sets if a or b))
    return categorical(case, texts)


def _games(cell: str) -> str:
    games = cells.count(cell)
    return "" if np.isnan(games) else str(int(games))


def _has_long_sets(table: pd.DataFrame) -> Flags:
    """Where a deciding 10-8 is games, and not a match tiebreak."""
    at_a_slam = where(table["event"], lambda name: fold(name) in SLAMS)
    by_level = where(table["level"], lambda level: level in ("grand-slam", "olympics", "team"))
    long_ago = table["day"].to_numpy() < _FIRST_MATCH_TIEBREAK
    # For any other score it makes no difference, so that need not be read both ways.
    return (at_a_slam | by_level | long_ago) & where(table["score"], _TEN_OR_MORE.search)


def _scorelines(scores: pd.Series, long_sets: Flags, turn: bool = False) -> dict[str, Any]:
    case, kinds = cases(scores, long_sets)
    fields = zip(*(read_scoreline(score, long, turn) for score, long in kinds), strict=True)
    return {
        name: categorical(case, values) if name in _WORDS else _small(np.array(values))[case]
        for name, values in zip(Scoreline._fields, fields, strict=True)
    }


def _small(values: Integers) -> Integers:
    return values if values.dtype == bool else values.astype(np.int16)


def _sets_to_win(table: pd.DataFrame, sets: Integers, plain: Flags) -> Floats:
    """By `best_of`; or as most of the file's `plain` results have it; or else two."""
    file, best_of = table["file"].to_numpy(), table["best_of"].to_numpy()
    votes = np.tile([0, 0, 0.5, 0], (file.max() + 1, 1))
    np.add.at(votes, (file[plain], sets[plain]), 1)
    return np.where(np.isnan(best_of), votes.argmax(axis=1)[file], (best_of + 1) / 2)


def _doubt_close_deciders(table: pd.DataFrame, log: Log) -> None:
    """10-8 could be games, unless brackets or the file's other scores show match tiebreaks."""
    tiebreaks = np.flatnonzero(table["final_set"] == "match-tiebreak")
    if not tiebreaks.size:
        return
    as_games = _scorelines(table["score"].iloc[tiebreaks], np.ones(len(tiebreaks), bool))
    close, file = (
        np.asarray(as_games["final_set"]) == "advantage",
        table["file"].to_numpy()[tiebreaks],
    )
    unsure = close & ~np.isin(file, file[~close]) & ~log.stands(table, "score")[tiebreaks]
    log.add(
        table.index[tiebreaks[unsure]],
        "score",
        DOUBT,
        "the last set was taken for a match tiebreak",
    )
