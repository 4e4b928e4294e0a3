"""Work on a column of text, meeting each distinct cell only once."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.core.grouping import combinations


def categorical(codes: Integers, values: Sequence[str]) -> pd.Categorical:
    """`values[codes]`, where values may repeat."""
    merged, distinct = pd.factorize(np.array(values, object))
    categories = pd.Index(distinct, dtype=object)
    return pd.Categorical.from_codes(
        merged.astype(np.int32).take(codes), categories, validate=False
    )


def coded(column: pd.Series) -> tuple[Integers, list[str]]:
    """Which text each row has, and the distinct texts. Some may be those of rows now dropped."""
    return column.array.codes, column.array.categories.tolist()


def codes(column: pd.Series) -> Integers:
    return np.asarray(column.array.codes)


def mapped(column: pd.Series, change: Callable[[str], str]) -> pd.Categorical:
    rows, texts = coded(column)
    return categorical(rows, list(map(change, texts)))


def where(column: pd.Series, test: Callable[[str], object]) -> Flags:
    rows, texts = coded(column)
    return np.fromiter(map(bool, map(test, texts)), bool, len(texts))[rows]


def cases(*columns: pd.Series | Integers | Flags) -> tuple[Integers, list[tuple[Any, ...]]]:
    """Which combination of values each row has, and the distinct combinations."""
    keys = [codes(x) if isinstance(x, pd.Series) else x for x in columns]
    case, first = combinations(*keys)
    values = (x.array[first] if isinstance(x, pd.Series) else x[first] for x in columns)
    return case, list(zip(*(np.asarray(x).tolist() for x in values), strict=True))


def either(first_if: Flags, first: pd.Series, second: pd.Series) -> pd.Categorical:
    """`np.where` for columns of text."""
    (ours, our_texts), (theirs, their_texts) = coded(first), coded(second)
    chosen = np.where(first_if, ours, theirs.astype(np.int32) + len(our_texts))
    return categorical(chosen, our_texts + their_texts)


def take(table: pd.DataFrame, rows: Integers) -> pd.DataFrame:
    """`table.take(rows)`, without the copies that pandas makes to gather its columns."""
    columns = {name: column.values[rows] for name, column in table.items()}
    return pd.DataFrame(columns, table.index[rows], copy=False)


def replaced(table: pd.DataFrame, columns: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """`table.assign(**columns)`, without copying them."""
    return table.assign(
        **{name: pd.Series(x, table.index, copy=False) for name, x in columns.items()}
    )
