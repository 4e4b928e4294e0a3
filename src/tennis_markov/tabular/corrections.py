"""The user's last word on what a header or a cell means."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags
from tennis_markov.errors import InputError
from tennis_markov.tabular.cells import text
from tennis_markov.tabular.columns import categorical, coded
from tennis_markov.tabular.headers import Layout, declare, header_key
from tennis_markov.tabular.log import Log
from tennis_markov.tabular.sheet import BLANKED, CHANGED

_COLUMNS = ("column", "written", "means")
LAYOUT = declare(_COLUMNS, {name: [name] for name in _COLUMNS})


class Correction(NamedTuple):
    # Its own file and line.
    place: str
    column: str
    written: str
    means: str

    @property
    def is_of_a_header(self) -> bool:
        return header_key(self.column) == "header"


def header_meanings(corrections: Sequence[Correction], layouts: Sequence[Layout]) -> dict[str, str]:
    """What each corrected header means, by its key. Empty is a column to leave out."""
    known = {key for layout in layouts for keys in layout.headers.values() for key in keys}
    meanings = {}
    for place, column, written, means in corrections:
        if header_key(column) == "header":
            if means and header_key(means) not in known:
                raise InputError(f"{place}: {means!r} is not a column; docs/data.md lists them")
            meanings[header_key(written)] = means
    return meanings


def correct(
    table: pd.DataFrame,
    log: Log,
    column: str,
    meanings: Mapping[str, str],
    allowed: Flags,
    reason: str,
) -> tuple[pd.Categorical, set[str]]:
    """The column with its `allowed` rows corrected, and which of the meanings were needed.

    `meanings` are by the text as written, in lower case.
    """
    rows, texts = coded(table[column])
    found = {
        code: key for code, cell in enumerate(texts) if (key := text(cell).casefold()) in meanings
    }
    listed = allowed & np.isin(rows, list(found))
    meant = [meanings[found[code]] if code in found else cell for code, cell in enumerate(texts)]
    changed = listed & np.isin(rows, [code for code in found if meant[code] != text(texts[code])])
    new = np.array([meant[code] for code in rows[changed]], object)
    log.add(table.index[changed][new != ""], column, CHANGED, reason, new[new != ""].tolist())
    log.add(table.index[changed][new == ""], column, BLANKED, f"{reason} no value")
    corrected = categorical(np.where(changed, rows.astype(int) + len(texts), rows), texts + meant)
    return corrected, {found[code] for code in np.unique(rows[listed]).tolist()}
