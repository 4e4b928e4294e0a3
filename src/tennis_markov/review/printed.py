"""The printed results of data/published/."""

from decimal import Decimal
from pathlib import Path

import pandas as pd

from tennis_markov.tabular.results import read_csv

# The dissertation prints five significant digits, and pads some columns with a zero.
_MOST_DIGITS = 5


class Printed:
    def __init__(self, files: list[Path]) -> None:
        in_order = sorted(files, key=lambda path: (not path.stem.startswith("chapter"), path.stem))
        tables = [read_csv(path, as_text=True).assign(chapter=path.stem) for path in in_order]
        self.rows = pd.concat(tables, ignore_index=True).fillna("")
        self._texts = self.rows.set_index(["item", "quantity"])["printed"].to_dict()

    def text(self, item: str, quantity: str) -> str:
        return str(self._texts[item, quantity])

    def value(self, item: str, quantity: str) -> float:
        return float(self.text(item, quantity))

    def slack(self, item: str, quantity: str) -> float:
        return half_a_digit(self.text(item, quantity))

    def column(self, item: str, column: str) -> pd.Series:
        """An item's values of one column of ours, by the last cell that names their row."""
        rows = self.rows[(self.rows["item"] == item) & (self.rows["column"] == column)]
        return rows["printed"].astype(float).set_axis(rows["row"].str.rpartition("=")[2])


def half_a_digit(printed: str) -> float:
    if "/" in printed:
        return 1e-9
    _, digits, exponent = Decimal(printed).as_tuple()
    padded = len(digits) > _MOST_DIGITS and digits[-1] == 0 and "." in printed
    return 0.5 * 10.0 ** (int(exponent) + padded) * (1 + 1e-9)
