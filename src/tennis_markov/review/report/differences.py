"""All that fails, in brief; and what became of each conclusion."""

from typing import Any, NamedTuple

from tennis_markov.review.comparison import Tables
from tennis_markov.review.report.cells import p_value
from tennis_markov.review.totals import DIFFERS, UNEXPLAINED, Row, is_conclusion

_ANSWERS = {"holds": "survives", "fails": "fails", "unclear": "cannot say"}


class Difference(NamedTuple):
    """Rows of one place that have one cause."""

    place: str
    explanation: str
    cause: str
    rows: list[Row]
    # The place's own test, if it fails as a whole table.
    whole: str = ""


def differences(card: list[Row], tables: Tables) -> list[Difference]:
    """Without repeats, or the conclusions, which are no printed results."""
    groups: dict[tuple[str, str, str], list[Row]] = {}
    for row in card:
        if row["verdict"] == DIFFERS and row["explanation"] and row["kind"] != "repeat":
            groups.setdefault((row["item"], row["explanation"], row["note"]), []).append(row)
    found = [Difference(*key, rows) for key, rows in groups.items()]
    for test in tables["joint_tests"].query("verdict == 'fails'").itertuples():
        whole = (
            f"as a whole (χ² {test.chi_square:.1f} on {test.degrees}, {p_value(test.adjusted_p)})"
        )
        own = [place for place, x in enumerate(found) if x.place == test.item]
        if own:
            found[own[0]] = found[own[0]]._replace(whole=whole)
        else:
            found.append(Difference(test.item, UNEXPLAINED, "", [], whole))
    return found


def conclusions(card: list[Row]) -> list[dict[str, Any]]:
    """The claims that were tested on new data, each with its `answer` and its `evidence`."""
    found: list[dict[str, Any]] = []
    for row in card:
        if is_conclusion(row):
            outcome, _, evidence = row["regenerated"].partition(": ")
            name = f"conclusion_{len(found) + 1}"
            found.append({**row, "answer": _ANSWERS[outcome], "evidence": evidence, "name": name})
    return found
