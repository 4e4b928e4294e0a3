"""Compare every printed result with its regenerated value."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.review import claims, conclusions
from tennis_markov.review.comparison import Entry, Tables, judge, locate
from tennis_markov.review.derived import derived
from tennis_markov.review.printed import Printed
from tennis_markov.review.totals import (
    DIFFERS,
    EXACT,
    EXPLAINED,
    NOT_CHECKABLE,
    NOT_RECOMPUTED,
    PROBABLE,
    UNEXPLAINED,
    is_conclusion,
)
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
_OUTCOMES = {True: ("holds", EXACT), False: ("fails", DIFFERS), None: ("unclear", NOT_CHECKABLE)}
_COPIED = "Copied from data/reference/, because this run lacked the raw files."


def scorecard(
    table_files: list[Path], published_files: list[Path], copied: list[str]
) -> pd.DataFrame:
    printed = Printed(published_files)
    tables = {path.stem: read_csv(path) for path in table_files} | {"derived": derived(printed)}
    recovered = tables["recovered_values"].set_index(["table", "row", "column"]).to_dict("index")
    not_recomputed, rows = {Path(name).stem for name in copied}, []
    for entry in printed.rows.to_dict("records"):
        value, tolerance, verdict, remark = _compare(entry, tables)
        found = recovered.get((entry["table"], entry["row"], entry["column"]))
        explanation, cause = "", entry["cause"] if verdict == NOT_CHECKABLE else ""
        if _rests_on(entry) & not_recomputed:
            verdict, tolerance, cause = NOT_RECOMPUTED, "", _COPIED
        elif verdict == DIFFERS:
            explanation, cause = _explain(entry, tables, found)
        judged = {
            "regenerated": value,
            "tolerance": tolerance,
            "verdict": verdict,
            "note": " ".join(filter(None, [remark, cause, entry["note"]])),
            "explanation": explanation,
            "with_recovered_data": f"{found['value']:.7g}" if found else "",
        }
        rows.append(entry | judged)
    return pd.DataFrame(rows)[COLUMNS]


def _rests_on(entry: Entry) -> set[str]:
    """The tables that give it, with no computing in between that would be worth a verdict."""
    measured = conclusions.MEASUREMENTS.get(entry["table"], [])
    return {entry["table"], *measured, *claims.MEASUREMENTS.get(entry["column"], [])}


def _explain(entry: Entry, tables: Tables, recovered: Mapping[str, Any] | None) -> tuple[str, str]:
    """The label that the evidence allows, and the cause. One that fails its check is no cause."""
    if is_conclusion(entry):
        # This is the outcome of a new test, and no difference from a printed result.
        return "", entry["cause"]
    if recovered and _agrees(entry, entry["rule"], tables, recovered["value"]):
        return recovered["status"], recovered["cause"]
    if recovered and _comes_closer(entry, tables, recovered["value"]):
        return PROBABLE, f"{recovered['cause']} That leaves part of the gap."
    if entry["retest"] and _agrees(entry, entry["retest"], tables):
        return PROBABLE, entry["cause"]
    # Arithmetic and the official record have no sampling error, so the value itself is the proof.
    if entry["cause"] and entry["basis"] not in ("data", "simulation"):
        return EXPLAINED, entry["cause"]
    return UNEXPLAINED, ""


def _agrees(entry: Entry, rule: str, tables: Tables, instead: float | None = None) -> bool:
    cell = locate(entry, tables)
    if instead is not None:
        cell = cell._replace(table=cell.table.assign(**{cell.column: instead}))
    return judge(entry["printed"], rule, cell)[0] != DIFFERS


def _comes_closer(entry: Entry, tables: Tables, instead: float) -> bool:
    printed = float(entry["printed"])
    return abs(instead - printed) < abs(float(locate(entry, tables).value) - printed)


def _compare(entry: Entry, tables: Tables) -> tuple[str, str, str, str]:
    """The regenerated value, its tolerance, the verdict, and any remark."""
    if entry["rule"] == "unchecked":
        return "", "", NOT_CHECKABLE, ""
    if entry["rule"] == "claim":
        module = conclusions if is_conclusion(entry) else claims
        holds, evidence = getattr(module, entry["column"])(tables)
        word, verdict = _OUTCOMES[None if holds is None else bool(holds)]
        return f"{word}: {evidence}", "", verdict, ""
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
