import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tennis_markov.errors import InputError
from tennis_markov.review.catalogue import chapter_of, label
from tennis_markov.review.comparison import Cell, judge
from tennis_markov.review.joint import holm, joint_tests

# With 100 trials each, the rivals are 3.04 and 2.96 standard errors ahead, and as far behind.
TABLE = pd.DataFrame({"value": [9, 10.52, 10.48, 7.52, 7.48], "sd": [3, 4, 4, 4, 4]})

ENTRY = {"chapter": "robustness", "title": "", "caption": ""}


def verdict(printed, value, rule):
    return judge(printed, rule, Cell(TABLE.assign(ours=value, n=51, degrees=8), 0, "ours"))[0]


@pytest.mark.parametrize(
    ("rule", "error"),
    [("mean sd", 3 / 51**0.5), ("sd", 3.6), ("count", 6), ("chi-square", 4), ("error sd", 3)],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_close_ends_at_a_fifth_of_a_standard_error(rule, error, sign):
    gaps = (0, 0.0001, 0.199 * error, 0.201 * error)
    found = [verdict(f"{36 + sign * gap:.4f}", 36, rule) for gap in gaps]
    assert found == ["exact", "close", "close", "differs"]


@pytest.mark.parametrize(
    ("rule", "value", "error"),
    [
        ("proportion 400", 0.2, 0.02),
        ("titles 400", 80, 8),
        ("deviation 9", 6, 1.5),
        ("deviation 201", 0.4, 0.02),
        ("estimate 100 sd", 9, 0.3),
        ("exponent 100", -0.5, 0.021715),
    ],
)
def test_sampling_error_ends_at_three_standard_errors(rule, value, error):
    found = [verdict(f"{value + z * error:.6f}", value, rule) for z in (-3.01, -2.99, 2.99, 3.01)]
    assert found == ["differs", "within sampling error", "within sampling error", "differs"]


def test_a_rank_may_be_swapped_with_those_within_three_standard_errors():
    allowed = [x for x in range(1, 6) if verdict(str(x), 3, "rank 100 value sd") != "differs"]
    assert allowed == [2, 3, 4]


@pytest.mark.parametrize(
    ("printed", "rule", "exact", "differing"),
    [
        ("<0.15", "digits", [0.14], [0.15, 0.16]),
        (">20", "digits", [21], [20, 19]),
        ("15-30", "text", ["15-30"], ["0-30", "30-15"]),
        ("1/3", "digits", [1 / 3], [0.3333]),
        ("0.12", "digits", [0.115, 0.125], [0.1149, 0.1251]),
        # A sixth digit of zero is padding.
        ("0.123450", "digits", [0.123454], [0.123456]),
        ("0.123451", "digits", [0.1234514], [0.1234516]),
    ],
)
def test_bounds_words_and_digits(printed, rule, exact, differing):
    assert {verdict(printed, value, rule) for value in exact} == {"exact"}
    assert {verdict(printed, value, rule) for value in differing} == {"differs"}


@pytest.mark.parametrize(("z", "outcome"), [(0.5, "passes"), (2.5, "fails")])
def test_a_table_can_fail_as_a_whole_though_every_cell_passes(tmp_path, z, outcome):
    """Three cells in each table are `z` standard errors of 0.02 out. Two more rows do not count."""
    columns = dict.fromkeys(["Table 4.3", "Equation 6.2", "Table 6.4"], "exact")
    columns |= dict.fromkeys(["Table 4.4", "Table 4.5", "Table 6.2"], "expected")
    columns |= {"Table 6.3": "expected_sd_1"}
    rows = [
        (item, 0.2 + 0.02 * gap, kind, own)
        for item, column in columns.items()
        for gap, kind, own in [
            *((gap, "result", column) for gap in (z, -z, z)),
            (9, "self-check", column),
            (9, "result", f"{column}_sd"),
        ]
    ]
    printed = pd.DataFrame(rows, columns=["item", "printed", "kind", "column"])
    printed = printed.assign(quantity="x", rule="proportion 400", table="ours", row="player=A")
    printed.to_csv(tmp_path / "chapter_4.csv", index=False)
    (tmp_path / "ours.csv").write_text("player,exact,expected,expected_sd_1\nA,0.2,0.2,0.2\n")
    recovered = pd.DataFrame(
        [{"table": "ours", "row": "player=A", "column": "exact", "value": 0.22}]
    )
    tests = joint_tests([tmp_path / "ours.csv"], [tmp_path / "chapter_4.csv"], recovered)
    tests = tests.set_index("item")
    refitted = tests["with_recovered_data"].dropna()
    assert refitted.tolist() == pytest.approx([2 * (z - 1) ** 2 + (z + 1) ** 2] * 3)
    degrees = {item: 2 if item in ("Table 6.2", "Table 6.4") else 3 for item in columns}
    assert tests["degrees"].to_dict() == degrees
    assert list(tests["p_value"]) == pytest.approx(stats.chi2.sf(3 * z**2, tests["degrees"]))
    assert set(tests["verdict"]) == {outcome}


@pytest.mark.parametrize(
    ("name", "printed", "chapter"),
    [
        ("fig_4_12", "Figure 4.12", "chapter_4"),
        ("table_a_1", "Table A.1", "appendix"),
        ("bootstrap", "bootstrap", "robustness"),
    ],
)
def test_a_rules_name_gives_its_label_and_chapter(name, printed, chapter):
    assert label(name) == printed
    assert chapter_of(name, dict.fromkeys([name, "fig_a"], ENTRY)) == chapter


@pytest.mark.parametrize(
    ("captions", "message"),
    [
        ({}, r"add caption, chapter, title under \[fig_mine\] in workflow/report/captions.toml"),
        ({"fig_mine": ENTRY | {"chapter": "4"}}, "chapter of fig_mine is none of chapter_2"),
    ],
)
def test_a_missing_caption_is_named(captions, message):
    with pytest.raises(InputError, match=message):
        chapter_of("fig_mine", captions)


def test_holms_adjustment():
    adjusted = holm(np.array([0.04, 0.01, 0.7, 0.03, 0.6]))
    assert adjusted == pytest.approx([0.12, 0.05, 1, 0.12, 1])
