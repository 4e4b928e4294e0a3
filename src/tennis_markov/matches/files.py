"""Open a table as people keep it, find its header, and leave every cell as text."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias, cast

import pandas as pd

from tennis_markov.core import limits
from tennis_markov.errors import InputError
from tennis_markov.matches import delimited, sheets
from tennis_markov.matches.layouts import Layout
from tennis_markov.matches.text_tables import TextTable

Source: TypeAlias = str | PathLike[str] | pd.DataFrame
Sources: TypeAlias = Source | Iterable[Source]


def listed(sources: Sources) -> list[Source]:
    one = isinstance(sources, str | PathLike | pd.DataFrame) or not isinstance(sources, Iterable)
    each = [cast(Source, sources)] if one else list(cast(Iterable[Source], sources))
    for source in each:
        if not isinstance(source, str | PathLike | pd.DataFrame):
            raise InputError(f"matches come from a path or a DataFrame, not {source!r}")
    return each


def read_tables(sources: Sources, layouts: Sequence[Layout]) -> list[TextTable]:
    """A table for each file or DataFrame, and for each sheet of a workbook that has the header."""
    tables: list[TextTable] = []
    for source in listed(sources):
        if isinstance(source, pd.DataFrame):
            tables.append(sheets.from_frame(source, layouts))
        elif (path := Path(source)).suffix.lower() in sheets.SUFFIXES:
            tables += sheets.from_workbook(path, layouts)
        else:
            tables.append(delimited.from_text(path, layouts))
        if sum(len(table.lines) for table in tables) > limits.MATCHES:
            raise InputError(
                f"{tables[-1].name} takes the rows past the limit of {limits.MATCHES:,}"
            )
    if not tables:
        raise InputError("no files were given")
    return tables
