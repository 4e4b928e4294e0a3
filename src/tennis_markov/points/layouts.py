"""The layouts of point-by-point files, and how rows of single points become matches."""

from pathlib import Path

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Integers
from tennis_markov.matches.parse.names import fold
from tennis_markov.tabular import cells
from tennis_markov.tabular.columns import cases, mapped
from tennis_markov.tabular.headers import HeaderFinder, declare
from tennis_markov.tabular.log import Log, read_each
from tennis_markov.tabular.reading import read_table

_OCCASION = {"date": ["date"], "event": ["tny_name", "event"]}
_PLAYERS = {"id": ["match_id", "match", "id"], "player_1": ["player1"], "player_2": ["player2"]}
_A_MATCH_TO_A_ROW = declare(
    ["points"],
    {"points": ["pbp"], "id": ["pbp_id", "id"]},
    {"first_server": ["server1", "first_server"], "second_server": ["server2", "second_server"]},
    _OCCASION,
)
_A_POINT_TO_A_ROW = declare(
    ["server", "point_winner"],
    {"server": ["PointServer", "Svr", "server"]},
    {"point_winner": ["PointWinner", "PtWinner", "point_victor", "winner"]},
    {"number": ["PointNumber", "Pt", "point_no"]},
    _PLAYERS,
    _OCCASION,
)
LAYOUTS = (_A_MATCH_TO_A_ROW, _A_POINT_TO_A_ROW)
DESCRIBED = ["id", "date", "event", "first_server", "second_server"]


def gather_points(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """A row per match, labelled as its first point, with `points` as the other layout has them."""
    for column in ("server", "point_winner"):
        rows = log.drop(
            rows, rows[column].isin(["", "0"]).to_numpy(), column, "this row is no point"
        )
    match, _ = cases(
        rows["file"].to_numpy(), *(rows[x] for x in ("id", "date", "player_1", "player_2"))
    )
    text, values, _ = read_each(rows["number"], cells.count, np.nan)
    number, matches = np.array(values)[text], {}
    spelling: dict[str, str] = {}
    servers, winners = (
        np.asarray(mapped(rows[x], lambda name: spelling.setdefault(fold(name), name)), object)
        for x in ("server", "point_winner")
    )
    names = _names_beside(log)
    for own in pd.Series(match).groupby(match).indices.values():
        own = _in_order(own, number[own])
        first = rows.iloc[own[0]]
        players = names.get(first["id"]) or (first["player_1"], first["player_2"])
        numbered = {"1": players[0], "2": players[1]}
        server, winner = (
            np.array([numbered.get(x) or x for x in column[own]]) for column in (servers, winners)
        )
        changes = np.where(np.r_[server[1:] != server[:-1], False], ";", "")
        points = "".join(np.char.add(np.where(server == winner, "S", "R"), changes))
        receiver = next((x for x in server if x != server[0]), "")
        matches[first.name] = [
            first["id"],
            first["date"],
            first["event"],
            server[0],
            receiver,
            points,
        ]
    return pd.DataFrame(matches.values(), pd.Index(matches, int), [*DESCRIBED, "points"], object)


def _in_order(rows: Integers, numbers: np.ndarray) -> Integers:
    """By their numbers, if those count through the whole match."""
    whole_match = not np.isnan(numbers).any() and len(np.unique(numbers)) == len(numbers)
    return rows[np.argsort(numbers)] if whole_match else rows


def _names_beside(log: Log) -> dict[str, tuple[str, str]]:
    """Sackmann keeps the names for NAME-points.csv in NAME-matches.csv."""
    names: dict[str, tuple[str, str]] = {}
    for sheet in log.sheets:
        beside = Path(sheet.name.removesuffix("-points.csv") + "-matches.csv")
        if beside.is_file():
            table, _ = read_table(beside, HeaderFinder([declare(list(_PLAYERS), _PLAYERS)]))
            names |= {key: (one, other) for key, one, other in table[list(_PLAYERS)].to_numpy()}
    return names
