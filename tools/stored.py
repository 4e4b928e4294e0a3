"""The results in data/reference/, from which the manual takes its numbers."""

from pathlib import Path
from typing import Any

import pandas as pd

from tennis_markov.review.report.findings import findings
from tennis_markov.review.scorecard import scorecard
from tennis_markov.tabular.results import read_csv

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "data/reference"


def scored_files() -> list[Path]:
    folders = ("tables", "measurements", "experiments/tournaments")
    files = [path for folder in folders for path in sorted(REFERENCE.glob(f"{folder}/*.csv"))]
    return [*files, REFERENCE / "experiments/rankings/2009_season.csv"]


def stored_findings() -> Any:
    card = scorecard(scored_files(), sorted(ROOT.glob("data/published/*.csv")), copied=[])
    return findings(
        (ROOT / "workflow/report/findings.md.j2").read_text("utf-8"),
        card.to_dict("records"),
        {path.stem: read_csv(path) for path in scored_files()},
        lambda address, words: f"[{words}]({address})",
    )


def stored_forecasts() -> dict[str, pd.DataFrame]:
    return {path.stem: read_csv(path) for path in REFERENCE.glob("forecast/*.csv")}
