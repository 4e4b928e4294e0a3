"""Decide which rows are about the same player, and which about the same event."""

import re
from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from tennis_markov.arrays import Integers
from tennis_markov.matches import cells as parse
from tennis_markov.matches import vocabulary
from tennis_markov.matches.cells import Cells, categorical
from tennis_markov.matches.layouts import SIDES
from tennis_markov.matches.names import fold

_LONGEST_EVENT = np.timedelta64(21, "D")
# The tour's first events start in the last week of December.
_NEW_SEASON_DAYS = np.timedelta64(8, "D")
_SEASON_IN_ID = re.compile(r"(\d{4})-")


def combinations(*columns: Any) -> tuple[Integers, Integers]:
    """Number each distinct combination of non-negative codes, and find its first row."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        size = int(column.max(initial=0)) + 1
        if int(key.max(initial=0)) * size >= 2**62:
            key = pd.factorize(key)[0]
        key = key * size + column
    codes = pd.factorize(key)[0]
    is_first = np.diff(np.maximum.accumulate(codes), prepend=-1) > 0
    return codes, np.flatnonzero(is_first)


def identify_players(cells: Cells, names: dict[str, pd.Categorical]) -> dict[str, pd.Categorical]:
    """Each side's id and name. An id's name is its commonest; a blank id falls back on the name."""
    name = union_categoricals([names[side] for side in SIDES])
    given = union_categoricals([cells.labels(f"{side}_id", parse.identifier) for side in SIDES])
    pair, first = combinations(given.codes, name.codes)
    ids, spellings = given[first].tolist(), name[first].tolist()
    ids = _linked(ids, spellings)
    commonest: dict[str, str] = {}
    for i in np.argsort(-np.bincount(pair), kind="stable").tolist():
        commonest.setdefault(ids[i], spellings[i])
    player_id, player = categorical(pair, ids), categorical(pair, [commonest[x] for x in ids])
    n = len(cells.file)
    return {
        "winner_id": player_id[:n],
        "winner": player[:n],
        "loser_id": player_id[n:],
        "loser": player[n:],
    }


def _linked(ids: list[str], names: list[str]) -> list[str]:
    """TennisMyLife's ids have letters and Sackmann's do not, so only the name can link the two."""
    folded = list(map(fold, names))
    wanted = {key for own, key in zip(ids, folded, strict=True) if not own or own.isdigit()}
    known: dict[str, set[str]] = defaultdict(set)
    for own, key in zip(ids, folded, strict=True):
        if own and key in wanted:
            known[key].add(own)

    def settle(own: str, key: str) -> str:
        if own and not own.isdigit():
            return own
        candidates = {other for other in known[key] if not other.isdigit()} or known[key]
        return next(iter(candidates)) if len(candidates) == 1 else own or key

    return list(map(settle, ids, folded))


def identify_events(cells: Cells, dates: Any, rounds: pd.Categorical) -> dict[str, Any]:
    """Each row's event, with its one start date, its season and its level."""
    given = cells.labels("event_id", parse.optional_text)
    name = cells.labels("event", vocabulary.event_name)
    has_id = given != ""
    days = np.where(np.isnat(dates), np.datetime64("1850-01-01"), dates).astype(np.int64)
    days -= days.min(initial=0)
    # Without an id, only knockout rounds show that matches on different days are one event.
    knockout = (name != "") & ~rounds.isin(["", "RR"])
    period = np.where(has_id, 0, np.where(knockout, _season(dates).clip(0), days))
    group, _ = combinations(given.codes, np.where(has_id, 0, name.codes), period)
    start = pd.Series(dates.astype("datetime64[s]")).groupby(group).transform("min").to_numpy()
    apart = dates - start > _LONGEST_EVENT
    start = np.where(apart, dates, start).astype("datetime64[D]")
    event, first = combinations(group, np.where(apart, days, 0))

    seasons, ids = _season(start[first]).tolist(), given[first].tolist()
    for i, (own, title) in enumerate(zip(ids, name[first].tolist(), strict=True)):
        found = _SEASON_IN_ID.match(own)
        if found and abs(int(found[1]) - seasons[i]) <= 1:
            seasons[i] = int(found[1])
        if not own or apart[first[i]]:
            ids[i] = f"{start[first[i]]} {own or fold(title)}".strip()

    code = cells.labels("level", parse.identifier)
    kind, first = combinations(code.codes, name.codes)
    levels = list(map(vocabulary.level_name, code[first].tolist(), name[first].tolist()))
    return {
        "season": np.array(seasons).clip(0)[event],
        "date": start.astype("datetime64[s]"),
        "event_id": categorical(event, ids),
        "event": name,
        "level": categorical(kind, levels),
    }


def _season(dates: Any) -> Integers:
    return (dates + _NEW_SEASON_DAYS).astype("datetime64[Y]").astype(np.int64) + 1970
