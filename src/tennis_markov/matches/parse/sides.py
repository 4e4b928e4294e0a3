"""Stages that find each row's winner and loser, and drop the rows that have none."""

import re
from functools import lru_cache

import numpy as np
import pandas as pd

from tennis_markov.matches.parse.directory import Directory
from tennis_markov.matches.parse.layouts import BY_SCORES
from tennis_markov.matches.parse.names import is_pair
from tennis_markov.matches.schema import SIDES
from tennis_markov.tabular import cells
from tennis_markov.tabular.columns import cases, either, mapped, where
from tennis_markov.tabular.log import Log, read_each
from tennis_markov.tabular.sheet import UNREADABLE

NO_RESULT = "tied, abandoned or not played"
NO_PLAYER = "no winner or no loser"
NO_NAME = "a bye, a tie or an unknown player in place of a name"
_NOBODY = re.compile(
    r"\W*(?:bye|tb[acd]|draw(?:n|ed)?|tied?|none|n/a|no ?(?:one|body|result|winner|opponent|show)"
    r"|no (?:match|game|play(?:er)?)|(?:to be|(?:did )?not) \w+|rain(?:ed)? ?(?:off|out)|n\. ?n"
    r"|default(?:ed)?|withdr[ae]wn?|retired|(?<=#)(?:[a-z/0]+[!?])"
    # In other capitals, these are names.
    r"|(?-i:Q|LL|NN|W[OC]|DN[FPS]|null|NULL|nan|NaN)"
    r"|qualifier|lucky loser|wild ?card|walk ?over|w[/.]o|forfeit|vacant|void|not played|unplayed"
    r"|abandoned|cancell?ed|postponed|(?:winner|loser)(?: of .*| (?:match|game|[qs]f|m|r) ?\d.*)"
    r"|(?:\w\W+|player )?(?:unknown\W*)+(?:\w|player|opponent)?)?[\W\d]*",
    re.IGNORECASE,
)
_LONGEST_NAME = 200


def drop_rows_without_players(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    table = table.assign(**{x: mapped(table[x], _spaced) for x in (*SIDES, "who_won")})
    repeated = _has_a_header(table, log, "winner") & _has_a_header(table, log, "loser")
    table = log.drop(table, repeated, "winner", "this repeats the header")
    for column in ("who_won", *SIDES):
        absent = log.has(table, column) & ~where(table[column], bool)
        table = log.drop(table, absent, column, NO_PLAYER)
    for column in ("who_won", *SIDES):
        nobody = log.has(table, column) & where(table[column], is_nobody)
        table = log.drop(table, nobody & ~log.stands(table, column), column, NO_NAME)
    first, second = (where(table[x], is_pair) & ~log.stands(table, x) for x in SIDES)
    # Where all are doubles, each pair is ranked as one player.
    if (first & second).any() and (first | second).all():
        return table
    return log.drop(table, first & second, "winner", "doubles, among singles")


def put_winners_first(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Where a file lists players by position, change sides for those that the second won."""
    side = np.ones(len(table), int)
    named, scored = log.has(table, "who_won"), _by_scores(table, log)
    if named.any():
        case, triples = cases(*(table[x][named] for x in ("who_won", *SIDES)))
        side[named] = np.array([_side_named(*triple) for triple in triples])[case]
    if scored.any():
        first, second = (_total(table[f"{x}_score"][scored]) for x in SIDES)
        side[scored] = np.select([first > second, first < second], [1, 2])
    table = table.assign(side=side)
    neither = "it is not one of the two players"
    table = log.drop(table, named & (side == 0), "who_won", UNREADABLE, neither)
    undecided = (table["side"] == 0).to_numpy()
    table = log.drop(table, undecided, "winner_score", "the two scores show no winner")

    swapped = (table.pop("side") == 2).to_numpy()
    if not swapped.any():
        return table.assign(swapped=swapped)
    opposites = {x: x.replace("winner", "loser", 1) for x in table if x.startswith("winner")}
    opposites |= {loser: winner for winner, loser in opposites.items()}
    log.swap(table.index[swapped], opposites)
    changed = {x: either(swapped, table[other], table[x]) for x, other in opposites.items()}
    return table.assign(**changed, swapped=swapped)


@lru_cache(maxsize=1 << 16)
def is_nobody(name: str) -> bool:
    """Whether a cell stands for no player. A form may have the same mark for both of his names."""
    once = " ".join(dict.fromkeys(name[:_LONGEST_NAME].split()))
    return bool(_NOBODY.fullmatch(once)) and not name.isdigit()


def _spaced(cell: str) -> str:
    return cells.without_decimals(cells.text(cell))


def _has_a_header(table: pd.DataFrame, log: Log, column: str) -> np.ndarray:
    headers = {sheet.header.name_of(column).casefold() for sheet in log.sheets}
    return where(table[column], lambda cell: cell.casefold() in headers)


def _by_scores(table: pd.DataFrame, log: Log) -> np.ndarray:
    by_file = [sheet.header.layout is BY_SCORES for sheet in log.sheets]
    return np.array(by_file)[table["file"].to_numpy()]


def _total(column: pd.Series) -> np.ndarray:
    rows, values, _ = read_each(column, cells.number, np.nan)
    return np.array(values)[rows]


def _side_named(winner: str, first: str, second: str) -> int:
    """1 or 2; or 0 if `winner` names neither player, or both."""
    if (winner == first) != (winner == second):
        return 1 if winner == first else 2
    found = Directory("12", (first, second)).fitting(winner.upper())
    return int(found[0]) if len(found) == 1 else 0
