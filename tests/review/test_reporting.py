"""What a reader is told: the scorecard's words and its totals."""

import pandas as pd
import pytest
from project_copy import ROOT

from tennis_markov.review.scorecard import scorecard
from tennis_markov.review.totals import closing_lines

REFERENCE = ROOT / "data/reference"


@pytest.fixture(scope="module")
def card():
    """As from a run that only copied Table 4.1."""
    tables = [*REFERENCE.glob("[tm]*/*.csv"), *REFERENCE.glob("experiments/tournaments/*.csv")]
    tables.append(REFERENCE / "experiments/rankings/2009_season.csv")
    return scorecard(tables, [*ROOT.glob("data/published/*.csv")], ["tables/table_4_1.csv"])


@pytest.fixture(scope="module")
def published():
    files = sorted(ROOT.glob("data/published/*.csv"), key=lambda x: ("chapter" not in x.stem, x))
    return pd.concat([pd.read_csv(x, dtype="str") for x in files], ignore_index=True).fillna("")


def test_each_printed_result_is_scored_in_order_with_its_cause(card, published):
    assert list(card["quantity"]) == list(published["quantity"])
    copied = (published["table"] == "table_4_1") | (published["column"] == "grass_and_clay")
    assert list(card["verdict"] == "not recomputed") == list(copied)
    results = published["rule"] != "claim"
    assert (card["verdict"] == "not checkable")[results].equals(
        (published["rule"] == "unchecked")[results]
    )
    for row, entry in zip(card[~copied].itertuples(), published[~copied].itertuples(), strict=True):
        assert row.note.endswith(entry.note)
        is_a_new_test = (row.chapter, row.kind) == ("new_data", "claim")
        assert bool(row.explanation) == (row.verdict == "differs" and not is_a_new_test)
        if entry.cause:
            has_a_cause = (
                row.verdict in ("differs", "not checkable") and row.explanation != "unexplained"
            )
            assert (entry.cause in row.note) == has_a_cause


def test_a_claims_words_agree_with_its_verdict(card, published):
    claims = card[(published["rule"] == "claim") & (card["verdict"] != "not recomputed")]
    said = claims["regenerated"].str.partition(":")[0]
    assert set(zip(said, claims["verdict"], strict=True)) == {
        ("holds", "exact"),
        ("fails", "differs"),
        ("unclear", "not checkable"),
    }


def test_the_closing_lines_count_the_verdicts_that_occur(tmp_path):
    path = tmp_path / "scorecard.csv"
    rows = ["differs,result,data,4", *["exact,result,simulation,4"] * 2, "close,result,data,4"]
    rows += ["differs,claim,,4", "exact,self-check,data,4", "exact,result,data,new_data"]
    path.write_text("\n".join(["verdict,kind,basis,chapter", *rows]))
    assert closing_lines(path).splitlines()[:3] == [
        "Scorecard of 4 distinct printed results: 2 exact, 1 close, 1 differs.",
        "By kind: 2 statistics of real data (1 agree, 1 differ), 2 simulated values (2 agree).",
        "Apart from these, 1 claims in words: 1 fail.",
    ]
