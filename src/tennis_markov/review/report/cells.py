"""A result table as text for a reader."""

from math import floor, log10
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from tennis_markov.review.report.headings import heading, words
from tennis_markov.tabular.results import read_csv

# As many as the dissertation prints.
_DIGITS = 5
# A column that spans more than this has no number of decimals to suit all of it.
_SPAN = 1e4
# Columns whose cells are names of columns or settings.
_NAMING = ("trait", "parameter", "quantity", "choice", "matrix")


class Cells(NamedTuple):
    headings: list[str]
    numeric: list[bool]
    rows: list[list[str]]


def cells(path: Path) -> Cells:
    table = read_csv(path)
    columns = [_column(table[name]) for name in table]
    return Cells(
        [heading(name, path.stem) for name in table],
        [kind.kind in "iuf" for kind in table.dtypes],
        [list(row) for row in zip(*columns, strict=True)],
    )


def number(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 10**_DIGITS else f"{value:.{_DIGITS}g}"


def p_value(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.2g}"


def _column(column: pd.Series) -> list[str]:
    known = column.dropna()
    if column.dtype.kind == "f":
        texts = _aligned(known)
    elif column.dtype.kind == "b":
        texts = known.map({True: "yes", False: "no"})
    elif column.name == "tour":
        texts = known.str.upper()
    elif column.name in _NAMING:
        texts = known.map(lambda text: " ".join(map(named, str(text).split())))
    else:
        texts = known.map(str)
    return list(texts.astype(object).reindex(column.index, fill_value=""))


def named(word: str) -> str:
    """A word of running text, spelt out if it is the name of a column."""
    return words(word) if "_" in word else word


def _aligned(values: pd.Series) -> pd.Series:
    sizes = values[values != 0].abs()
    if sizes.empty or not sizes.max() / _SPAN < sizes.min():
        return values.map(number)
    most = max(0, _DIGITS - 1 - floor(log10(sizes.quantile(0.75))))
    decimals = next((d for d in range(most) if values.round(d).equals(values)), most)
    return values.map(f"{{:.{decimals}f}}".format)
