"""Compare every printed result with its regenerated value."""

from pathlib import Path

import numpy as np
import pandas as pd

from tennis_markov.review import claims
from tennis_markov.review.comparison import Entry, Tables, judge, locate
from tennis_markov.review.derived import derived
from tennis_markov.review.printed import Printed
from tennis_markov.review.totals import DIFFERS, EXACT, NOT_CHECKABLE, NOT_RECOMPUTED
from tennis_markov.tabular.results import read_csv

COLUMNS = [
    "item",
    "quantity",
    "printed",
    "regenerated",
    "tolerance",
    "verdict",
    "note",
    "chapter",
    "table",
]
COLUMNS += ["kind", "basis", "explanation", "with_recovered_data", "shown_with"]
_COPIED = "Copied from data/reference/, because this run lacked the raw files."


def scorecard(
    table_files: list[Path], published_files: list[Path], copied: list[str]
) -> pd.DataFrame:
    printed = Printed(published_files)
    tables = {path.stem: read_csv(path) for path in table_files} | {"derived": derived(printed)}
    recovered = tables["recovered_values"].set_index(["table", "row", "column"])["value"]
    not_recomputed, rows = {Path(name).stem for name in copied}, []
    for entry in printed.rows.to_dict("records"):
        value, tolerance, verdict, remark = _compare(entry, tables)
        cause = entry["cause"] if verdict in (DIFFERS, NOT_CHECKABLE) else ""
        if {entry["table"], *claims.MEASUREMENTS.get(entry["column"], ())} & not_recomputed:
            verdict, tolerance, cause = NOT_RECOMPUTED, "", _COPIED
        other = recovered.get((entry["table"], entry["row"], entry["column"]))
        judged = {
            "regenerated": value,
            "tolerance": tolerance,
            "verdict": verdict,
            "note": " ".join(filter(None, [remark, cause, entry["note"]])),
            "explanation": (entry["explanation"] or "unexplained") if verdict == DIFFERS else "",
            "with_recovered_data": "" if other is None else f"{other:.7g}",
        }
        rows.append(entry | judged)
    return pd.DataFrame(rows)[COLUMNS]


def _compare(entry: Entry, tables: Tables) -> tuple[str, str, str, str]:
    """The regenerated value, its tolerance, the verdict, and any remark."""
    if entry["rule"] == "unchecked":
        return "", "", NOT_CHECKABLE, ""
    if entry["rule"] == "claim":
        holds, evidence = getattr(claims, entry["column"])(tables)
        return f"{'holds' if holds else 'fails'}: {evidence}", "", EXACT if holds else DIFFERS, ""
    if entry["rule"] == "ranks":
        column, names = entry["row"].split("=")
        ours = [
            int(locate({**entry, "row": f"{column}={x}"}, tables).value) for x in names.split("|")
        ]
        both = pd.DataFrame([ours, entry["printed"].split()]).T.astype(int)
        rho, gap = both.corr("spearman").iat[0, 1], np.median(np.abs(both[0] - both[1]))
        remark = f"Spearman's ρ is {rho:.2f}, and the median gap in rank {gap:g}."
        return " ".join(map(str, ours)), "", EXACT if both[0].equals(both[1]) else DIFFERS, remark
    cell = locate(entry, tables)
    verdict, tolerance = judge(entry["printed"], entry["rule"], cell)
    return (
        cell.value if isinstance(cell.value, str) else f"{cell.value:.7g}",
        tolerance,
        verdict,
        "",
    )
