"""The scorecard's verdicts, and their totals."""

import csv
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

EXACT, SAMPLING, CLOSE = "exact", "within sampling error", "close"
DIFFERS, NOT_CHECKABLE, NOT_RECOMPUTED = "differs", "not checkable", "not recomputed"
EXPLAINED, PROBABLE, UNEXPLAINED = "explained", "probable", "unexplained"
VERDICTS = {
    EXACT: "equal to every printed digit; for a claim in words, it holds",
    SAMPLING: "a simulated value within three standard errors, at the dissertation's sample size, "
    "of the exact one",
    CLOSE: "a measured value within a fifth of its standard error",
    DIFFERS: "outside that tolerance, with its cause explained, probable or unexplained; "
    "for a claim in words, it fails",
    NOT_CHECKABLE: "an input, or the data are not available or cannot say",
    NOT_RECOMPUTED: "a measurement copied from data/reference/, for lack of raw files",
}
AGREEING = (EXACT, SAMPLING, CLOSE)
BASES = {
    "data": "statistics of real data",
    "look-up": "look-ups of ranks and results",
    "simulation": "simulated values",
    "worked example": "worked examples",
}
Row = Mapping[str, str]


def counted(rows: Iterable[Row], kind: str) -> list[Row]:
    """The dissertation's own rows of a kind. The new-data chapter reproduces none of them."""
    return [row for row in rows if row["kind"] == kind and row["chapter"] != "new_data"]


def is_conclusion(row: Row) -> bool:
    """Whether it is a claim that was tested on new data."""
    return (row["chapter"], row["kind"]) == ("new_data", "claim")


def tally(rows: Iterable[Row]) -> dict[str, int]:
    totals = Counter(row["verdict"] for row in rows)
    return {verdict: totals[verdict] for verdict in VERDICTS if totals[verdict]}


def headlines(rows: list[Row]) -> list[str]:
    """A sentence each on the distinct results, on where they come from, and on the claims."""
    results, claims = counted(rows, "result"), counted(rows, "claim")
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in tally(results).items())
    sources = ", ".join(
        f"{len(own)} {words} ({_agreement(own, 'agree', 'differ')})"
        for basis, words in BASES.items()
        if (own := [row for row in results if row["basis"] == basis])
    )
    return [
        f"{len(results)} distinct printed results: {verdicts}.",
        f"By kind: {sources}.",
        f"Apart from these, {len(claims)} claims in words: {_agreement(claims, 'hold', 'fail')}.",
    ]


def _agreement(rows: list[Row], agree: str, differ: str) -> str:
    words = dict.fromkeys(AGREEING, agree) | {DIFFERS: differ}
    totals: Counter[str] = Counter()
    for verdict, count in tally(rows).items():
        totals[words.get(verdict, verdict)] += count
    return ", ".join(f"{count} {word}" for word, count in totals.items())


def closing_lines(scorecard: Path) -> str:
    with scorecard.open(encoding="utf-8", newline="") as file:
        lines = "\n".join(headlines(list(csv.DictReader(file))))
    return (
        f"Scorecard of {lines}\n"
        f"Start with {scorecard.with_name('report.html')}; every comparison is in {scorecard}."
    )
