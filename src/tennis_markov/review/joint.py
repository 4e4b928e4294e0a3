"""Test each simulated table as a whole, since every cell can pass while the table fails."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from tennis_markov.core.arrays import Floats
from tennis_markov.review.comparison import locate, standard_error
from tennis_markov.review.printed import Printed
from tennis_markov.tabular.results import read_csv

# The column of ours that each table's cells meet, and how many sums bind those cells. Table 6.2's
# deviations are left out, since their errors all but repeat those of its means.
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


def joint_tests(
    table_files: list[Path], published_files: list[Path], recovered: pd.DataFrame
) -> pd.DataFrame:
    tables = {path.stem: read_csv(path) for path in table_files}
    printed, rows = Printed(published_files).rows, []
    printed = printed[printed["kind"] == "result"].merge(
        recovered[["table", "row", "column", "value"]], how="left"
    )
    for item, (column, bound) in _TABLES.items():
        own = printed[(printed["item"] == item) & printed["column"].str.fullmatch(column)]
        cells = [locate(entry, tables) for entry in own.to_dict("records")]
        errors = np.array(list(map(standard_error, own["rule"], cells, strict=True)))
        statistic, with_recovered_data = (
            (((own["printed"].astype(float) - ours) / errors) ** 2).sum(skipna=False)
            for ours in ([cell.value for cell in cells], own["value"])
        )
        rows.append((item, statistic, len(own) - bound, with_recovered_data))
    table = pd.DataFrame(rows, columns=["item", "chi_square", "degrees", "with_recovered_data"])
    table["p_value"] = chdtrc(table["degrees"], table["chi_square"])
    table["adjusted_p"] = holm(table["p_value"].to_numpy())
    table["verdict"] = np.where(table["adjusted_p"] < LEVEL, "fails", "passes")
    table["with_recovered_data"] = table.pop("with_recovered_data")
    return table


def holm(p_values: Floats) -> Floats:
    """Holm's (1979) adjustment, which holds however the tests depend on each other."""
    order = np.argsort(p_values)
    adjusted = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)[np.argsort(order)]
