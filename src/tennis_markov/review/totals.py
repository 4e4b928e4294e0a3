"""The scorecard's verdicts, and their totals."""

import csv
from collections import Counter
from pathlib import Path

EXACT, SAMPLING, CLOSE = "exact", "within sampling error", "close"
DIFFERS, NOT_CHECKABLE, NOT_RECOMPUTED = "differs", "not checkable", "not recomputed"
VERDICTS = {
    EXACT: "equal to every printed digit; for a claim in words, it holds",
    SAMPLING: "within three standard errors, at the dissertation's sample size, of the exact value",
    CLOSE: "within the stated tolerance for that kind of quantity",
    DIFFERS: "outside the tolerance; the note gives the cause, or says unexplained",
    NOT_CHECKABLE: "an input, or the data to check it are not available",
    NOT_RECOMPUTED: "a measurement copied from data/reference/, for lack of raw files",
}


def closing_lines(scorecard: Path) -> str:
    with scorecard.open(encoding="utf-8", newline="") as file:
        totals = Counter(row["verdict"] for row in csv.DictReader(file))
    counts = ", ".join(f"{totals[verdict]} {verdict}" for verdict in VERDICTS if totals[verdict])
    return (
        f"Scorecard of {totals.total()} printed results: {counts}.\n"
        f"Start with {scorecard.with_name('report.html')}; every comparison is in {scorecard}."
    )
