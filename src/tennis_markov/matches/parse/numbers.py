"""The stage that reads counts, ranks, ages and odds."""

import re
from math import isnan, nan

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.matches.parse.layouts import ODDS_COLUMNS
from tennis_markov.matches.schema import GAME_COUNTS, SERVE_COUNTS, of_both
from tennis_markov.tabular import cells
from tennis_markov.tabular.columns import replaced, where
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import BLANKED

_THOUSANDS = re.compile(r"[1-9][,.' ]\d{3}")
_UNRANKED = re.compile(r"un?r|unranked|not ranked|no rank|n[./]r\.?", re.IGNORECASE)
_FRACTION = re.compile(r"(\d{1,4}) ?/ ?([1-9]\d{0,3})")
_YOUNGEST, _OLDEST = 3, 110
_BOOKS = 0.5, 1.5


def read_numbers(table: pd.DataFrame, log: Log) -> pd.DataFrame:
    # Text among the serve counts is the mark of a damaged line, so there it costs the row.
    for column in of_both(*SERVE_COUNTS):
        table = log.drop_unreadable(table, column, cells.count)
    readers = dict.fromkeys(["best_of", *of_both(*SERVE_COUNTS, *GAME_COUNTS)], cells.count)
    readers |= dict.fromkeys(["number", *of_both("score")], cells.number)
    readers |= dict.fromkeys(of_both("rank"), ranking) | dict.fromkeys(of_both("age"), age)
    numbers = {column: log.numbers(table, column, read) for column, read in readers.items()}
    numbers |= zip(of_both("odds"), _first_odds(table, log), strict=True)
    return replaced(table, numbers).drop(columns=of_both(*ODDS_COLUMNS[1:]))


def ranking(cell: str) -> float:
    """A place in a list, perhaps shared or with a thousands separator. Below 1 is unranked."""
    cell = cells.text(cell)
    cell = "" if _UNRANKED.fullmatch(cell) else cell.strip("T=#")
    if not _THOUSANDS.fullmatch(cell):
        return place if (place := cells.count(cell)) >= 1 else nan
    if cell[1:] == ".000":
        raise ValueError(f"could be {cell[0]} or {cell[0]}000: write it as a plain whole number")
    return float(cell[0] + cell[2:])


def age(cell: str) -> float:
    years = cells.number(cell)
    if not (isnan(years) or _YOUNGEST <= years <= _OLDEST):
        raise ValueError("is not an age")
    return years


def _price(cell: str) -> float:
    """Decimal odds, which fractional ones become; or American ones as they stand."""
    if cells.text(cell).upper() in ("EVS", "EVEN", "EVENS"):
        return 2.0
    if found := _FRACTION.fullmatch(cells.text(cell)):
        return 1 + int(found[1]) / int(found[2])
    return cells.number(cell)


def _first_odds(table: pd.DataFrame, log: Log) -> Floats:
    """Both players' decimal odds, from the first pair of columns in which the row has them."""
    best = np.full((2, len(table)), nan)
    for name in ODDS_COLUMNS:
        columns = of_both(name)
        if not log.has(table, *columns).any():
            continue
        odds = np.array([log.numbers(table, column, _price) for column in columns])
        signed = np.any([where(table[x], lambda cell: "+" in cell) for x in columns], axis=0)
        american = (signed | (odds < 0).any(axis=0)) & (np.abs(odds) >= 100)
        odds[american] = 1 + np.where(
            odds[american] > 0, odds[american] / 100, -100 / odds[american]
        )
        for side, column in enumerate(columns):
            log.add(table.index[odds[side] <= 1], column, BLANKED, "odds must be above 1")
        priced = (odds > 1).all(axis=0)
        book = (1 / np.where(priced, odds, 2)).sum(axis=0)
        unlikely = (book < _BOOKS[0]) | (book > _BOOKS[1])
        reason = "the two chances that these odds give do not add up to about 1"
        log.add(table.index[unlikely], columns[0], BLANKED, reason)
        wanted = np.isnan(best[0]) & priced & ~unlikely
        best[:, wanted] = odds[:, wanted]
    return best
