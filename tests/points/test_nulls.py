import numpy as np
import pandas as pd
import pytest

import tennis_markov as tm
from tennis_markov.points import drift, effects
from tennis_markov.points.consequences import consequences
from tennis_markov.points.pressure import AD_COURT, BOTH, BREAK_POINT, level_score_effects
from tennis_markov.points.sequences import Sequences, simulate

pytestmark = pytest.mark.compiled
LOVE_GAMES = [1] * 4 + [0] * 4


def played(n, planted=None, drift=0.0, format=tm.BEST_OF_THREE, seed=1):
    generator = np.random.default_rng(seed)
    shift = planted and -0.05 * np.nan_to_num(effects.VARIABLES[planted])
    return [simulate(generator.normal(0.63, 0.05, (n, 2)), format, generator, shift, drift)]


def errors(table, truth=0, column="estimate"):
    return ((table[column] - truth) / table["standard_error"]).abs()


@pytest.mark.parametrize("format", [tm.BEST_OF_THREE, tm.Format(no_ad=True)])
def test_level_scores_show_nothing_under_strong_drift(format):
    assert errors(level_score_effects(played(20_000, drift=0.05, format=format))).max() < 3


def test_level_scores_recover_a_weakness_on_break_point():
    table = level_score_effects(played(20_000, "break point")).set_index("effect")
    assert errors(table, pd.Series({AD_COURT: 0, BREAK_POINT: -5, BOTH: -5})).max() < 3


def test_level_scores_by_hand():
    lose_first, win_first, hold = [0, 1], [1, 0], [1, 1]
    games = [
        *(*lose_first, *lose_first, *win_first, *win_first, *hold),
        *(*lose_first, *win_first, *lose_first, *hold),
    ]
    matches = Sequences(tm.BEST_OF_THREE, np.array(games, np.uint8), np.array([0, len(games)]))
    table, p = level_score_effects([matches]), 11 / 18
    assert table["estimate"].tolist() == pytest.approx(
        [100 * p * (1 - p) * np.log(3), 100 * p * np.log(1 / 2 / 3), 100 * p * np.log(1 / 2)]
    )
    assert table["standard_error"].tolist() == pytest.approx(
        [100 * p * (1 - p) * (4 / 3) ** 0.5, 100 * p * (4 / 3 + 3 / 2) ** 0.5, 100 * p * 1.5**0.5]
    )


def test_drift_is_recovered_and_accounts_for_every_effect():
    table, _, found, (twins,) = drift.measure_effects(real := played(8000, drift=0.03))
    spreads = [np.std(x.serve_won / x.serve_points) for x in (real[0].totals(), twins.totals())]
    assert spreads[1] == pytest.approx(spreads[0], rel=0.05)
    assert found == pytest.approx(0.03, abs=0.004)
    # With the fitted drift's own error, a difference varies by up to 1.7 standard errors.
    assert errors(table, table["under_drift"]).max() < 3 * 1.7
    assert table.set_index("effect").at["break point", "under_drift"] < -1


def test_drift_does_not_account_for_a_true_cold_hand():
    table, _, found, _ = drift.measure_effects(played(4000, "hot hand"))
    assert found < 0.012
    assert errors(table, table["under_drift"])[0] > 20


def test_an_interval_includes_the_noise_of_its_replays():
    matches = played(500)
    once, often = (
        effects.effects_table(effects.fit_models(matches, replays=x))["standard_error"]
        for x in (1, 4)
    )
    assert (once / often).tolist() == pytest.approx([(2 / 1.25) ** 0.5] * len(once))


def test_intervals_are_as_wide_as_the_estimates_vary():
    tables = pd.concat(
        effects.effects_table(
            effects.fit_models(played(60, seed=x), x + 100, effects.MODELS[:1], 1),
            effects.MODELS[:1],
        )
        for x in range(200)
    )
    assert tables["estimate"].std() == pytest.approx(tables["standard_error"].mean(), rel=0.15)
    assert ((tables["low"] < 0) & (tables["high"] > 0)).mean() == pytest.approx(0.95, abs=0.04)


def test_a_hot_hand_that_keeps_the_mean_does_not_help_a_strong_server():
    sizes = {"hot hand": 4, "after a point won": 4, "back to the wall": 0, BREAK_POINT: 0}
    table = pd.DataFrame({"effect": list(sizes), "estimate": list(sizes.values())})
    table = table.assign(low=table["estimate"] - 1, high=table["estimate"] + 1, under_drift=0)
    moved = consequences(table, 0.64).set_index("effect")
    all_after_a_win = tm.game_probability(0.64, effect=tm.Effect("hot-hand", 0.04 / 0.64))
    assert moved.at["hot hand", "hold"] == pytest.approx(
        all_after_a_win - tm.game_probability(0.64)
    )
    assert moved.at["hot hand, mean kept", "match"] < 0
    assert moved.loc["break point", ["hold", "match"]].tolist() == pytest.approx([0, 0])
    assert ((moved["match_low"] < moved["match"]) & (moved["match"] < moved["match_high"])).all()
    assert moved["match_under_drift"].tolist() == pytest.approx([0] * 3)
    # For an even server, the streaks that he gains and loses cancel.
    assert consequences(table, 0.5)["hold"][1] == pytest.approx(0)


def test_totals_count_a_tiebreak_as_a_game_and_its_points_as_served():
    tiebreak = [1, 0, 0, 1, 1, 0, 0]
    won = np.array(LOVE_GAMES * 3 + [1] * 48 + tiebreak, np.uint8)
    totals = Sequences(tm.BEST_OF_THREE, won, np.array([0, len(won)])).totals()
    assert [x.tolist() for x in totals] == [[[39, 40]], [[39, 24]], [[13, 6]]]
