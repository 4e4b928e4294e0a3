import pandas as pd
import pytest
from project_copy import ROOT

import tennis_markov as tm
from tennis_markov.review.comparison import Cell, judge
from tennis_markov.review.scorecard import scorecard
from tennis_markov.study.chapter_6.rankings import window_rankings

NADAL, SPREAD = ("§6.2.1", "Rafael Nadal rating"), ("Figure 4.6", "big server standard deviation")
RANKED = pd.DataFrame({"value": [9.0, 8.9, 5.0], "sd": 10.0, "n": 100})


@pytest.mark.parametrize(
    ("printed", "value", "rule", "verdict"),
    [
        # The mean of 100 values with a deviation of 10 has a standard error of 1.
        ("7.14", 7.142, "mean sd", "exact"),
        ("7.14", 7.33, "mean sd", "close"),
        ("7.14", 7.35, "mean sd", "differs"),
        ("330", 327.0, "count", "close"),
        ("330", 326.0, "count", "differs"),
        ("1489", 1488.48, "digits", "differs"),
        ("11/40", 0.275, "digits", "exact"),
        ("<0.15", 0.16, "digits", "differs"),
        ("30-40", "40-30", "text", "differs"),
        ("128", 100.0, "titles 1000", "within sampling error"),
        ("129", 100.0, "titles 1000", "differs"),
        ("0.51", 0.5, "proportion 30000", "differs"),
        ("9.9", 9.0, "estimate 1000 sd", "within sampling error"),
        # Three standard errors of a deviation from 51 batches are 30% of it.
        ("1.29", 1.0, "deviation 51", "within sampling error"),
        ("1.31", 1.0, "deviation 51", "differs"),
        ("2", 1, "rank 1000 value sd", "within sampling error"),
        ("3", 1, "rank 1000 value sd", "differs"),
    ],
)
def test_verdicts(printed, value, rule, verdict):
    assert judge(printed, rule, Cell(RANKED.assign(ours=value), 0, "ours"))[0] == verdict


@pytest.mark.compiled
def test_chapter_6_standard_errors_match_the_spread_between_seeds():
    fits = pd.DataFrame({"serve_mean": [0.72, 0.68, 0.66, 0.6], "player": list("abcd")}).assign(
        serve_sd=0.08, return_mean=0.38, return_sd=0.08, field_return=0.37
    )
    fits = fits.assign(window="w", date="", atp_rank=1, ranks_from="")
    runs = [
        window_rankings(fits, "w", 4, 5, "tiebreak", 400, 400, seed)[0][:1] for seed in range(60)
    ]
    runs = pd.concat(runs)
    for estimate, error in (
        ("points", "expected_sd"),
        ("sd", "sd_error"),
        ("value", "value_error"),
    ):
        assert runs[estimate].std() == pytest.approx(runs[error].iloc[0] / 20, rel=0.3)


def scored(tmp_path, name="", old="", new=""):
    """The scorecard of the reference tables, with one file changed."""
    reference = ROOT / "data/reference"
    tables = [*reference.glob("[tm]*/*.csv"), *reference.glob("experiments/tournaments/*.csv")]
    files = (
        [*tables, reference / "experiments/rankings/2009_season.csv"],
        [*ROOT.glob("data/published/*.csv")],
    )
    for group in files:
        for place, path in enumerate(group):
            if path.name == name:
                assert old in path.read_text("utf-8")
                group[place] = tmp_path / name
                group[place].write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    return scorecard(*files, copied=[])


def test_a_claim_that_fails_differs(tmp_path):
    before, after = scored(tmp_path), scored(tmp_path, "table_4_1.csv", "Grass", "Carpet")
    changed = before["verdict"] != after["verdict"]
    assert (list(before["verdict"][changed]), list(after["verdict"][changed])) == (
        ["exact"],
        ["differs"],
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("table_5_3.csv", "Roger Federer", "Someone Else", "no row player=Roger Federer"),
        ("table_5_3.csv", "rating", "score", "no table or column 'rating'"),
        ("chapter_5.csv", "table_5_3", "table_5_9", "no table or column 'table_5_9'"),
    ],
)
def test_a_printed_row_that_names_nothing_is_an_error(tmp_path, name, old, new, message):
    with pytest.raises(tm.InputError, match=message):
        scored(tmp_path, name, old, new)


@pytest.mark.parametrize(
    ("change", "item", "quantity", "label"),
    [
        ((), *NADAL, "explained"),
        (("recovered_values.csv", ",explained,", ",probable,"), *NADAL, "probable"),
        (("recovered_values.csv", ",0.5468", ",0.5525"), *NADAL, "probable"),
        (("recovered_values.csv", ",0.5468", ",0.5968"), *NADAL, "unexplained"),
        ((), *SPREAD, "probable"),
        (("chapter_4.csv", "deviation 100,", "deviation 900,"), *SPREAD, "unexplained"),
        ((), "§5.1", "A's new rating", "explained"),
    ],
)
def test_a_cause_is_labelled_by_its_check(tmp_path, change, item, quantity, label):
    card = scored(tmp_path, *change).set_index(["item", "quantity"])
    assert card.at[(item, quantity), "explanation"] == label
