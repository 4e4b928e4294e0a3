"""One self-contained page with the findings and every figure and table."""

import base64
import tomllib
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, StrictUndefined

from tennis_markov.review.catalogue import CHAPTERS, chapter_of, label, read_captions
from tennis_markov.review.provenance import provenance
from tennis_markov.review.totals import DIFFERS, VERDICTS
from tennis_markov.tables import read_csv

# Longer tables start folded.
_LONG = 20


def report(
    scorecard: pd.DataFrame,
    product_files: list[Path],
    text_files: list[Path],
    config: dict[str, Any],
    measured_from: str,
    commit: str,
) -> str:
    captions_file, findings_file, template_file = text_files
    captions, files = read_captions(captions_file), {path.stem: path for path in product_files}
    scorecard = scorecard.fillna("")
    items = [
        _item(name, entry, files[name], scorecard) | {"chapter": chapter_of(name, captions)}
        for name, entry in captions.items()
        if name in files
    ]
    in_text = scorecard[~scorecard["item"].isin([item["label"] for item in items])]
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return environment.from_string(template_file.read_text(encoding="utf-8")).render(
        totals=[
            (v, int((scorecard["verdict"] == v).sum()), meaning) for v, meaning in VERDICTS.items()
        ],
        compared=len(scorecard),
        findings=tomllib.loads(findings_file.read_text(encoding="utf-8"))["finding"],
        differences=scorecard[scorecard["verdict"] == DIFFERS].to_dict("records"),
        chapters=CHAPTERS,
        items=items,
        in_text={key: in_text[in_text["chapter"] == key].to_dict("records") for key in CHAPTERS},
        measured_from=measured_from,
        **provenance(config, commit),
    )


def _item(name: str, entry: dict[str, str], path: Path, scorecard: pd.DataFrame) -> dict[str, Any]:
    printed = scorecard[scorecard["item"] == label(name)]
    item: dict[str, Any] = {
        **entry,
        "name": name,
        "label": label(name) if label(name) != name else "",
        "printed": printed.to_dict("records"),
        "verdicts": printed["verdict"].value_counts().to_dict(),
        "image": "",
    }
    if path.suffix == ".png":
        return item | {"image": base64.b64encode(path.read_bytes()).decode()}
    table = read_csv(path)
    rows = [[_cell(value) for value in row] for row in table.itertuples(index=False)]
    numeric = [pd.api.types.is_numeric_dtype(kind) for kind in table.dtypes]
    return item | {
        "columns": list(table),
        "numeric": numeric,
        "rows": rows,
        "long": len(rows) > _LONG,
    }


def _cell(value: Any) -> str:
    if pd.isna(value):
        return ""
    return f"{value:.5g}" if isinstance(value, float) else str(value)
