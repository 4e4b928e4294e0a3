"""The tests on match files, each on simulated matches with a known answer."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import tennis_markov as tm
from tennis_markov.study.new_data import (
    chance,
    dated_ranks,
    events,
    model_checks,
    normality,
    prediction,
    replication,
    tables,
    traits,
)
from tennis_markov.study.new_data.dated_ranks import Ranked

pytestmark = pytest.mark.compiled


def with_counts(matches, chances, seed=0):
    generator = np.random.default_rng(seed)
    won, points = chance.replayed_counts(chances, matches["best_of"].to_numpy(), generator)
    columns = ["winner_serve_won", "loser_serve_won", "winner_serve_points", "loser_serve_points"]
    return matches.assign(**dict(zip(columns, np.c_[won, points].T, strict=True)))


def test_the_simulated_tour_is_made_of_whole_knockouts(fixed_tour):
    sizes = fixed_tour.groupby(["level", "event_id"], observed=True).size()
    assert (sizes["grand-slam"] == 127).all() and (sizes["500"] == 63).all()
    assert (2 * fixed_tour["winner_sets"] - 1 == fixed_tour["best_of"]).all()
    assert (fixed_tour["winner_score"] >= 6 * fixed_tour["winner_sets"]).all()
    assert tm.fit_field(fixed_tour)["serve_mean"] == pytest.approx(0.63, abs=0.015)
    # The official rank is the order of the year's points.
    points = tm.rank(fixed_tour[fixed_tour["season"] == 2003], "win-percentage")
    ranks = fixed_tour[fixed_tour["season"] == 2004].groupby("winner_id")["winner_rank"].first()
    both = points.set_index("player_id")["rank"].dropna().align(ranks, "inner")
    assert stats.spearmanr(*both).statistic > 0.7


def normality_of(form, seed):
    generator, best_of = np.random.default_rng(seed), np.full(2500, 3)
    counts = chance.replayed_counts(0.63 + form(generator, (2500, 2)), best_of, generator)
    return normality.normality(*(x.astype(float) for x in counts), best_of, generator)


def test_gaussian_form_fails_the_plain_test_of_normality_but_not_the_calibrated_one():
    seasons = pd.DataFrame(normality_of(lambda g, n: g.normal(0, 0.07, n), x) for x in range(10))
    assert seasons["rejected_under_null"].mean() > 0.4 and seasons["p_value"].median() < 0.2
    assert 0.25 < seasons["calibrated_p"].mean() < 0.8
    gains = seasons[["beta_binomial_gain", "gain_under_null"]].mean()
    assert gains.iloc[0] == pytest.approx(gains.iloc[1], abs=0.005)


def test_form_with_two_peaks_fails_the_calibrated_test():
    assert normality_of(lambda g, n: g.choice([-0.08, 0.08], n), 0)["calibrated_p"] == 1 / 200


def test_the_likelihood_gain_is_scipys():
    generator = np.random.default_rng(4)
    points = generator.integers(20, 120, 20_000)
    won = stats.betabinom.rvs(points, 9, 4, random_state=generator)
    fit = stats.norm((won / points).mean(), (won / points).std(ddof=1))
    gaussian = fit.cdf((won + 0.5) / points) - fit.cdf((won - 0.5) / points)
    truth = np.mean(stats.betabinom.logpmf(won, points, 9, 4) - np.log(gaussian))
    assert truth > 0.01
    assert normality.beta_binomial_gain(won, points) == pytest.approx(truth, abs=3e-4)


def test_a_planted_rise_in_serving_is_found(fixed_tour):
    level = 0.6 + 0.01 * (fixed_tour["season"].to_numpy() - 2001)
    fields = replication.seasons(with_counts(fixed_tour, np.c_[level, level]), "atp")
    seasons, summary = replication.whole_seasons(fields), replication.summary(fields).iloc[0]
    assert summary["rise_low"] < 0.1 < summary["rise_high"] < 0.14
    assert summary["gaussian_rejected"] == (seasons["p_value"] < 0.1).sum()
    assert summary["rejected_when_calibrated"] <= 2 and summary["beta_binomial_fits_better"] == 4
    expected = 1.96 * seasons["serve_sd"] / seasons["n"] ** 0.5
    assert (seasons["mean_margin"] / expected).mean() == pytest.approx(1, abs=0.3)
    # Matches of five sets and of three mix two spreads, which events then share.
    assert 0.5**0.5 < (seasons["sd_margin"] / expected).mean() < 2
    assert replication.by_surface(fields)["serve_mean"].tolist() == seasons["serve_mean"].tolist()


@pytest.mark.parametrize(("spreads", "lasts"), [((0.05, 0.05), False), ((0.0, 0.1), True)])
def test_consistency_lasts_only_if_players_differ_in_it(fixed_tour, spreads, lasts):
    number = np.column_stack([fixed_tour[x].str[1:].astype(int) for x in ("winner", "loser")])
    form = np.random.default_rng(5).normal(0.6 + 0.03 * (number % 3), np.take(spreads, number % 2))
    table = traits.lasting_traits(with_counts(fixed_tour, form), "atp").set_index("trait")
    assert table.at["serve_mean", "low"] > 0.5
    assert (
        (table.at["serve_sd", "low"] > 0.6)
        if lasts
        else abs(table.at["serve_sd", "correlation"]) < 0.2
    )
    assert table["under_null"].abs().max() < 0.25


def test_naive_ratings_by_hand():
    year = pd.DataFrame(
        {
            "date": pd.to_datetime(["2020-01-01", "2020-12-31"]),
            **{"winner_id": ["a", "b"], "winner_score": [12.0, 13], "winner_age": [20.0, 31]},
            **{"loser_id": ["b", "x"], "loser_score": [4.0, 11], "loser_age": [30.0, 25]},
        }
    )
    ratings = dated_ranks.naive_ratings(year, pd.Index(["a", "b", "c"]))
    assert ratings["matches won"].tolist() == [1, 0.5, 0]
    assert ratings["games won"].tolist() == [12 / 16, 17 / 40, 0]
    assert ratings["youth"].tolist() == [-21, -31, -np.inf]


def test_with_fixed_skills_informed_rankings_predict_and_others_do_not(fixed_tour):
    history = list(dated_ranks.dated_ranks(fixed_tour))
    assert len(history) == 14
    assert all(x.coming["date"].min() >= x.day for x in history)
    picks = {(x[0], x[1]): x[3] for x in prediction.picking(history, 128)}
    slopes = {x[1]: x[3] for x in prediction.moving(history, 128)}
    for method in ("tournament", "matrix", "games won"):
        assert picks["winners picked", method] > 0.58 and slopes[method] > 0.3
    for method in ("youth", "shuffled"):
        assert picks["winners picked, less the official rank's", method] < -0.05
        assert abs(slopes[method]) < 0.06


def test_a_ranking_uses_no_match_from_its_date_on(fixed_tour):
    first = next(dated_ranks.dated_ranks(fixed_tour))
    spoilt = fixed_tour.copy()
    spoilt.loc[spoilt["date"] >= first.day, ["winner_serve_won", "winner_score"]] = 1.0
    pd.testing.assert_frame_equal(
        next(dated_ranks.dated_ranks(spoilt)).ranks[128], first.ranks[128]
    )


def test_curves_project_a_steady_climb_exactly_and_the_last_rank_does_not():
    history = [
        Ranked(day, {16: pd.DataFrame({"matrix": [16 - step]}, ["a"])}, None, None, None)
        for step, day in enumerate(pd.date_range("2001", periods=15, freq="200D"))
    ]
    found = [(name, n, estimate) for name, n, estimate, *_ in prediction.projecting(history)]
    assert found == [(f"{x} trend", 4, pytest.approx(-1)) for x in ("spline", "polynomial")]


def test_cycles_are_counted_once_each():
    wins = np.full((4, 4), 0.3)
    wins[[0, 1, 2, 0, 1, 2], [1, 2, 0, 3, 3, 3]] = 0.7
    assert prediction.share_of_cycles(wins) == 1 / 4
    assert prediction.share_of_cycles(np.triu(np.ones((4, 4)), 1)) == 0


def test_the_gaussian_model_invents_form_that_is_not_there(fixed_tour):
    table = model_checks.model_checks(fixed_tour, "simulated").set_index(["model", "group"])
    assert table.at[("gaussian", "best of 3"), "low"] > 0.1
    assert abs(table.at[("iid", "best of 3"), "estimate"]) < 0.05
    assert table.at[("gaussian", "5 to 9 matches"), "observed"] < 0.4
    assert table["estimate"].tolist() == pytest.approx(table["forecast"] - table["observed"])


def test_fewer_upsets_at_slams_are_found_at_like_ranks(fixed_tour):
    generator, at_slam = np.random.default_rng(6), fixed_tour["level"] == "grand-slam"
    # Slams have the more lopsided pairings, which must not pass for an effect.
    ratio = generator.uniform(1, 10, len(at_slam)) + 3 * at_slam
    upset = generator.random(len(ratio)) < 0.5 - 0.025 * ratio - 0.1 * at_slam
    ranks = {"winner_rank": np.where(upset, ratio, 1), "loser_rank": np.where(upset, 1, ratio)}
    assert events.upsets_at_slams(fixed_tour.assign(**ranks)).estimate == pytest.approx(
        -0.1, abs=0.03
    )


def test_two_years_are_worse_when_the_players_change(fixed_tour):
    # From 2003, each name stands for another player.
    swapped, later = fixed_tour.copy(), fixed_tour["season"] >= 2003
    for side in ("winner_id", "loser_id"):
        swapped.loc[later, side] = "P" + (
            299 - swapped.loc[later, side].str[1:].astype(int)
        ).astype(str)
    changed, same = (events.two_year_ranking(x[x["season"] > 2001]) for x in (swapped, fixed_tour))
    assert changed.estimate < 0 < same.estimate


def test_serving_picks_the_semifinals_that_it_is_made_to(fixed_tour):
    slam = fixed_tour[fixed_tour["event_id"] == "2002 Week 27"].copy()
    wins = slam["winner_id"].value_counts()
    for side in ("winner", "loser"):
        slam[f"{side}_serve_points"] = 1e6
        slam[f"{side}_serve_won"] = 1e4 * (55 + slam[f"{side}_id"].map(wins).fillna(0))
    assert events.semifinal_picks(slam.assign(winner_rank=2, loser_rank=1))[:2] == (3, 1)
    first, second, others = 0.62, 0.61, 0.60

    def beats(a, b):
        return tm.match_probability(a, b, tm.BEST_OF_FIVE)

    in_the_final = beats(second, others) * beats(first, second)
    in_the_final += beats(others, second) * beats(first, others)
    _, estimate, low, high = events.champions_chance(slam)
    assert estimate == pytest.approx(beats(first, others) * in_the_final)
    assert low < estimate < high < low + 0.02


def test_the_null_stands_beside_each_tour():
    tours = pd.DataFrame(
        {
            "test": list("ababba"),
            "tour": np.repeat(["atp", "wta", "simulated"], 2),
            "estimate": [1, 2, 3, 4, 5, 6],
        }
    )
    table = tables.beside_the_null(tours.assign(low=0, high=9), ["test"])
    assert table[["estimate", "under_null"]].to_numpy().tolist() == [[1, 6], [2, 5], [3, 6], [4, 5]]
