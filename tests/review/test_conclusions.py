"""Every conclusion, with its evidence moved to where it holds, fails or is unclear."""

import pandas as pd
import pytest
from project_copy import ROOT

from tennis_markov.review import conclusions
from tennis_markov.review.printed import Printed

ROWS = Printed([ROOT / "data/published/new_data.csv"]).rows.query("rule == 'claim'")
TABLE = dict(zip(ROWS["column"], ROWS["table"], strict=True))


def at(estimate, margin=0.001, **more):
    ends = {"low": estimate - margin, "high": estimate + margin}
    return {"estimate": estimate, "correlation": estimate, **ends, **more}


HIGHER = {True: at(0.1), False: at(-0.1), None: at(0)}
LOWER = {True: at(-0.1), False: at(0.1), None: at(0)}
APART = {True: at(0.01, under_null=0.02), None: at(0.01, under_null=0.01)}
SMALL = {True: at(0.04), False: at(-0.06)}
CASES = {
    "points_are_nearly_independent": {True: at(-4, 0.9), False: at(-4, 1.1)},
    "hot_hand_exists": HIGHER,
    "servers_rise_to_break_points": HIGHER,
    "new_balls_matter": APART,
    "first_sets_matter": APART,
    "final_sets_matter": APART,
    "serving_first_is_neutral": {True: at(0.01, 0.03), None: at(0.01, 0.05)},
    "semifinal_odds_predict": {True: at(0.3), False: at(0.2), None: at(0.3, 0.1)},
    "form_varies": {True: at(0, null_low=0.01), None: at(0, null_low=0)},
    # Of 20 tests at 10%, four or more reject with chance 0.13, and five or more with 0.04.
    "fields_are_gaussian": {
        True: {"seasons": 10, "rejected_when_calibrated": 2},
        False: {"seasons": 10, "rejected_when_calibrated": 2.5},
    },
    "consistency_lasts": {True: at(0.6), False: at(0.4), None: at(0.5)},
    "two_years_rank_better": HIGHER,
    "more_seeds_help": LOWER,
    "odds_are_transitive": {True: at(0), False: at(1e-6)},
    "seeding_cost_hewitt": LOWER,
    "rankings_seed_more_fairly": HIGHER,
    "tiers_seed_more_fairly": HIGHER,
    "gaps_foretell_ranks": HIGHER,
    "curves_project_ranks": LOWER,
    "rankings_predict": {True: at(0.6), False: at(0.4), None: at(0.5)},
    "set_scores_are_right": SMALL,
    "few_matches_are_fair": SMALL,
}


@pytest.fixture(scope="module")
def tables():
    return {x.stem: pd.read_csv(x) for x in ROOT.glob("data/reference/tables/*.csv")}


def test_every_conclusion_has_a_case():
    assert set(TABLE) == {*CASES, "five_sets_have_fewer_upsets"}


@pytest.mark.parametrize("name", CASES)
def test_a_conclusion_follows_its_evidence(tables, name):
    for outcome, values in CASES[name].items():
        moved = tables | {TABLE[name]: tables[TABLE[name]].assign(**values)}
        assert getattr(conclusions, name)(moved)[0] == outcome


@pytest.mark.parametrize(("men", "outcome"), [(-0.08, True), (-0.06, None), (0.04, False)])
def test_five_sets_are_judged_against_the_womens_slams(men, outcome):
    rows = pd.DataFrame([at(men, 0.03, tour="atp"), at(-0.02, 0.04, tour="wta")])
    found, said = conclusions.five_sets_have_fewer_upsets(
        {"other_tests": rows.assign(test="upsets at Slams")}
    )
    assert found == outcome and f"is {100 * men + 2:+.1f} ± 5.0" in said.replace("−", "-")


def test_each_follows_up_a_row_that_exists():
    printed = Printed([*ROOT.glob("data/published/chapter*.csv")]).rows["quantity"]
    assert set(ROWS["tests"]) - {""} <= set(printed)
