"""Test each simulated table as a whole, since every cell can pass while the table fails."""

from pathlib import Path

import pandas as pd
from scipy.special import chdtrc

from tennis_markov.review.comparison import locate, standard_error
from tennis_markov.review.printed import Printed
from tennis_markov.tabular.results import read_csv

# The columns of ours that each table's independent cells meet, and how many sums bind those cells.
_TABLES = {
    "Table 4.3": ("exact", 0),
    "Table 4.4": ("expected", 0),
    "Table 4.5": ("expected", 0),
    "Table 6.2": ("expected", 1),
    "Table 6.3": (r"expected_sd_\d", 0),
    "Equation 6.2": ("exact", 0),
    "Table 6.4": ("exact", 1),
}
LEVEL = 0.05


def joint_tests(table_files: list[Path], published_files: list[Path]) -> pd.DataFrame:
    tables, printed = (
        {path.stem: read_csv(path) for path in table_files},
        Printed(published_files).rows,
    )
    rows = []
    for item, (column, bound) in _TABLES.items():
        own = (
            (printed["item"] == item)
            & (printed["kind"] == "result")
            & printed["column"].str.fullmatch(column)
        )
        cells = [(entry, locate(entry, tables)) for entry in printed[own].to_dict("records")]
        statistic = sum(
            ((float(x["printed"]) - float(cell.value)) / standard_error(x["rule"], cell)) ** 2
            for x, cell in cells
        )
        rows.append((item, statistic, len(cells) - bound, chdtrc(len(cells) - bound, statistic)))
    table = pd.DataFrame(rows, columns=["item", "chi_square", "degrees", "p_value"])
    return table.assign(verdict=["fails" if p < LEVEL else "passes" for p in table["p_value"]])
