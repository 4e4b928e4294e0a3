"""The scorecard's rows, with each value labelled, placed under the items that they concern."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from tennis_markov.review.catalogue import label
from tennis_markov.review.comparison import Entry, Tables, locate
from tennis_markov.review.printed import Printed
from tennis_markov.review.report.cells import number
from tennis_markov.review.totals import DIFFERS, tally

Comparison = dict[str, str]
VALUES = {
    "printed": "Printed",
    "regenerated": "Regenerated",
    "simulated": "Simulated here",
    "exact": "Exact",
    "tolerance": "Tolerance",
    "with_recovered_data": "With recovered data",
}
_EXACT = re.compile(r"_?(exact|expected)_?")
# What a table calls the simulated twin of a column named just "exact" or "expected".
_TWINS = {
    "exact": ("mean", "value", "share", "rating", "exponent"),
    "expected": ("wins", "points"),
}


def comparisons(scorecard: pd.DataFrame, published: list[Path], tables: Tables) -> list[Comparison]:
    places = Printed(published).rows[["item", "quantity", "row", "column", "tests"]]
    rows = scorecard.merge(places, on=["item", "quantity"], validate="1:1").to_dict("records")
    return [row | {"simulated": "", "exact": ""} | _labelled(row, tables) for row in rows]


def _labelled(row: Entry, tables: Tables) -> Comparison:
    """A printed simulation is judged against the exact value, which is not our simulated one."""
    if row["basis"] != "simulation" or not row["row"] or not _EXACT.search(row["column"]):
        return {}
    cell = locate(row, tables)
    twins = _TWINS.get(cell.column, [_EXACT.sub("", cell.column)])
    simulated = next((number(cell.beside(name)) for name in twins if name in cell.table), "")
    recovered = row["with_recovered_data"]
    return {
        "regenerated": "",
        "simulated": simulated,
        "exact": number(float(cell.value)),
        "with_recovered_data": recovered and number(float(recovered)),
    }


def belongs(row: Comparison, name: str) -> bool:
    return row["item"] == label(name) or name in row["shown_with"].split()


def in_the_text(rows: list[Comparison], names: Iterable[str]) -> list[dict[str, Any]]:
    """A section for each place whose rows have no figure or table to stand under."""
    names = list(names)
    places: dict[tuple[str, str], list[Comparison]] = {}
    for row in rows:
        if not any(belongs(row, name) for name in names):
            places.setdefault((row["chapter"], row["item"]), []).append(row)
    return [
        {
            "name": "_".join(["text", *re.findall(r"[a-z\d]+", place.lower())]),
            "chapter": chapter,
            "place": place,
            "sources": [name for name in names if any(row["table"] == name for row in own)],
            "compared": block(own),
        }
        for (chapter, place), own in sorted(places.items())
    ]


def block(rows: list[Comparison]) -> dict[str, Any]:
    """A note that rows share is given once, unless it is the cause of a difference."""
    notes = Counter(row["note"] for row in rows if row["note"] and row["verdict"] != DIFFERS)
    return {
        "rows": rows,
        "values": {key: name for key, name in VALUES.items() if any(row[key] for row in rows)},
        "verdicts": tally(rows),
        "shared": [note for note, count in notes.items() if count > 1],
    }
