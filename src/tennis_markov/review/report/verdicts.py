"""What the scorecard adds to the reproduction's report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tennis_markov.review.catalogue import CHAPTERS, label
from tennis_markov.review.report.comparisons import belongs, block, comparisons, in_the_text
from tennis_markov.review.report.differences import conclusions, differences
from tennis_markov.review.report.findings import findings
from tennis_markov.review.report.links import Item, from_markdown
from tennis_markov.review.totals import counted, is_conclusion, tally
from tennis_markov.tabular.results import read_csv


def verdicts_for(
    items: dict[str, Item],
    scorecard: Path,
    table_files: Sequence[Path],
    published_files: Sequence[Path],
    article_text: str,
) -> dict[str, Any]:
    """Gives each item its comparisons, and returns the rest of what the scorecard adds."""
    tables = {path.stem: read_csv(path) for path in table_files}
    card = read_csv(scorecard, as_text=True).fillna("")
    rows: list[Any] = comparisons(card, list(published_files), tables)
    tested = conclusions(rows)
    for row in rows:
        row["follow_ups"] = [x for x in tested if x["tests"] == row["quantity"]]
    printed = [row for row in rows if not is_conclusion(row)]
    for name, item in items.items():
        item["compared"] = block([row for row in printed if belongs(row, name)])
    sections = in_the_text(printed, items)
    shown_in = {x["name"]: x["compared"]["rows"] for x in [*sections, *items.values()]}
    for name, own in shown_in.items():
        for row in own:
            # Its own table or figure comes before any other that shows it too.
            if "home" not in row or row["item"] == label(name):
                row["home"] = name
    article = findings(article_text, rows, tables, _in_the_manual)
    results = counted(rows, "result")
    return {
        "headline": from_markdown(article.headline, items),
        "article": from_markdown(article.body, items),
        "bars": {
            chapter: totals
            for chapter in CHAPTERS
            if (totals := tally(row for row in results if row["chapter"] == chapter))
        },
        "scorecard": scorecard,
        "everything": block(rows),
        "in_text": sections,
        "differences": differences(rows, tables),
        "conclusions": tested,
        "homes": {row["quantity"]: row["home"] for row in printed},
        "joint": {row["item"]: row for row in tables["joint_tests"].to_dict("records")},
        "recovered": {row["item"]: row for row in tables["recovered_data"].to_dict("records")},
    }


def _in_the_manual(address: str, words: str) -> str:
    """The report may travel without the manual, so it only names the page."""
    return f"{words} (docs/{address.partition('#')[0]})"
