import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tennis_markov.study.chapter_6.tiers import tier_numbers
from tennis_markov.study.new_data import seeding, slam_fields
from tennis_markov.study.new_data.seeding import Lots, Seeding

pytestmark = pytest.mark.compiled
BEST_FIRST = np.arange(128)
BETTER_ALWAYS_WINS = (1 + np.sign(BEST_FIRST - BEST_FIRST[:, None])) / 2
SEEDINGS = {
    "official": Seeding(BEST_FIRST),
    "none": Seeding(np.zeros(128, int)),
    "sixteen": Seeding(BEST_FIRST, 16),
}


def measures(wins):
    rows = seeding.fairness({"truth": wins}, SEEDINGS, Lots(np.random.default_rng(1)))
    return pd.DataFrame(rows).pivot(index="seeding", columns="measure", values="value")


def test_when_the_better_player_always_wins():
    table = measures(BETTER_ALWAYS_WINS)
    paid = [2000, 1200, *[720] * 2, *[360] * 4, *[180] * 8, *[90] * 16, *[45] * 32, *[10] * 64]
    assert table["title"].tolist() == pytest.approx([1] * 3)
    assert table.at["official", "points"] == pytest.approx(sum(paid[:8]) / sum(paid))
    assert table.at["official", "misplaced points"] == pytest.approx(0)
    assert table.at["none", "misplaced points"] > table.at["sixteen", "misplaced points"] > 0.01
    assert table["order"].sort_values().index.tolist() == ["none", "sixteen", "official"]


def test_the_order_is_the_mean_of_spearmans_rho_over_played_draws():
    rhos = []
    for draw in Lots(np.random.default_rng(1)).draws(SEEDINGS["official"]):
        rounds, alive = np.zeros(128), draw
        while len(alive) > 1:
            alive = alive.reshape(-1, 2).min(axis=1)
            rounds[alive] += 1
        rhos.append(stats.spearmanr(rounds, -BEST_FIRST).statistic)
    assert measures(BETTER_ALWAYS_WINS).at["official", "order"] == pytest.approx(np.mean(rhos))


def test_seeding_changes_nothing_among_near_equals():
    table = measures(0.5 + 1e-5 * (BETTER_ALWAYS_WINS - 0.5))
    assert np.ptp(table, axis=0).max() < 1e-5
    assert table["title"].tolist() == pytest.approx([1 / 128] * 3, abs=1e-5)


def test_players_of_one_pot_take_its_seeds_by_lot():
    draws = Lots(np.random.default_rng(2)).draws(Seeding(BEST_FIRST // 4))
    assert set(draws[:, 0]) == {0, 1, 2, 3}


def test_tiers_are_numbered_from_the_best():
    assert tier_numbers(np.array([0.1, 0.9, 0.5, 0.91, 0.11]), 3).tolist() == [3, 1, 2, 1, 3]


def test_differences_are_paired_by_slam():
    slams = pd.DataFrame(
        {
            "truth": "t",
            "measure": "title",
            "slam": list("abccba"),
            "seeding": ["official"] * 3 + ["none"] * 3,
            "value": [0.2, 0.5, 0.8, 0.7, 0.4, 0.1],
        }
    )
    (row,) = seeding.against_official(slams).itertuples()
    assert (row.estimate, row.low, row.high, row.official) == pytest.approx((-0.1, -0.1, -0.1, 0.5))


def test_on_a_simulated_tour_every_informed_seeding_beats_none(fixed_tour):
    table = seeding.against_official(slam_fields.slam_seedings(fixed_tour, [2003]))
    order = table[table["measure"] == "order"].set_index(["seeding", "truth"])["estimate"]
    assert (table["slams"] == 4).all()
    assert (order["none"] < -0.02).all()
    assert (order.sort_index().drop("none").groupby("truth").min() > order["none"]).all()
    assert order["dynamic", "dynamic"] > max(0, order["dynamic", "later results"])


def test_the_cost_of_a_seeding_is_that_of_meeting_the_first_seed_earlier():
    """With a sure winner in every match, seed 2 reaches the final, and seed 3 half of the time."""
    players = pd.DataFrame({"player": BEST_FIRST.astype(str), "rank": BEST_FIRST + 1.0})
    outcomes = slam_fields.second_or_third(players, "1", "3", Lots(np.random.default_rng(3), 2000))
    final, title, points = outcomes(BETTER_ALWAYS_WINS)
    assert final == pytest.approx([1, 0.5], abs=0.03)
    assert title == pytest.approx([0, 0])
    assert points == pytest.approx(720 + 480 * final)
