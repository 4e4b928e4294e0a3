"""CSV files that are safe to open in a spreadsheet, and read back unchanged."""

import re
from collections.abc import Callable
from math import isnan
from pathlib import Path
from typing import TextIO

import pandas as pd

# A spreadsheet runs a cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*(?:[=@\t\r]|[+-](?![\d.]+(?:e[+-]?\d+)?$))")
_ALWAYS_TEXT = ("player", "opponent", "player_id", "event", "window", "sample", "printed", "item")


def write_csv(table: pd.DataFrame, destination: Path | TextIO) -> None:
    safe = _map_text(table, lambda cell: f"'{cell}" if _FORMULA.match(cell) else cell)
    # Several times faster than pandas' own float_format.
    for name, column in safe.select_dtypes("float").items():
        safe[name] = ["" if isnan(x) else f"{x:.10g}" for x in column.to_numpy(float).tolist()]
    safe.to_csv(destination, index=False, lineterminator="\n")


def read_csv(path: Path, as_text: bool = False) -> pd.DataFrame:
    types = "str" if as_text else dict.fromkeys(_ALWAYS_TEXT, "str")
    table = pd.read_csv(path, dtype=types, keep_default_na=False, na_values=[""])
    return _map_text(table, lambda cell: cell.removeprefix("'") if _FORMULA.match(cell) else cell)


def _map_text(table: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    table = table.copy(deep=False)
    for name in table.select_dtypes(["object", "str", "category"]):
        cells = table[name].dropna().unique().tolist()
        changed = {x: change(x) for x in cells if isinstance(x, str) and change(x) != x}
        if changed:
            table[name] = table[name].astype(object).replace(changed)
    return table
