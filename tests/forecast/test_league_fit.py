import json

import numpy as np
import pytest
from made_up import tour
from scipy import optimize, special, stats

import tennis_markov as tm
from tennis_markov.forecast import form, kalman, league, tuning
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.predictors import PREDICTORS, Profile


def record_of(log_odds, best_of, straight, serve=0.62):
    return league.Record(
        log_odds, best_of, straight, best_of == 0, np.full(len(best_of), 100 * serve)
    )


@pytest.mark.parametrize("shift", [-2, 0.3, 2])
def test_the_slope_is_the_mode_under_a_prior_at_one(shift):
    z = np.random.default_rng(1).normal(shift, 1, 80)

    def loss(slope):
        return -special.log_expit(slope * z).sum() + ((slope - 1) / 0.25) ** 2 / 2

    peer = optimize.minimize_scalar(loss, bounds=(0.1, 9), options={"xatol": 1e-9})
    assert league.fit_slope(z) == pytest.approx((peer.x, peer.fun), abs=1e-5)


def test_refits_come_after_a_tenth_more_matches_and_at_least_ten():
    due = [seen for _, seen in league.refits(np.arange(150))]
    assert due == [*range(10, 111, 10), 121, 133, 146]


@pytest.mark.parametrize("best_of", [3, 5])
@pytest.mark.parametrize("n", [200, 4000])
@pytest.mark.parametrize("serve", [0.55, 0.7])
def test_the_spread_of_form_is_found_from_straight_sets(best_of, n, serve):
    edges = stats.norm.ppf((np.arange(2000) + 0.5) / 2000, 0.05, 0.12) / 2
    finals = tm.set_scores(serve + edges, serve - edges, tm.Format(best_of))
    straight = sum(x.mean() for sets, x in finals.items() if 0 in sets)
    chance = sum(x.mean() for (a, b), x in finals.items() if a > b)
    # Favourites win their share, in the later half of the matches as in the whole.
    z = np.where(np.arange(n) < n * chance, 1, -1) * special.logit(chance)
    record = record_of(np.tile(z, (3, 2)), np.full(2 * n, best_of), np.full(2 * n, straight), serve)
    profile, slope, short, long, _ = league.fit_league(record, 2 * n)
    assert (profile, slope) == pytest.approx((0, 1), abs=0.02)
    # Five sets lean on what three have shown, and not the other way round.
    assert short == (long if best_of == 3 else 0.08)
    assert long**2 == pytest.approx((n * 0.12**2 + 200 * 0.08**2) / (n + 200), rel=0.04)


@pytest.mark.parametrize(("gain", "width"), [(0.7, 0), (1.4, 1)])
def test_a_wider_league_must_gain_a_unit_of_likelihood_on_the_later_matches(gain, width):
    def fall_in_loss(z):
        return 10 * np.log(2) - league.fit_slope(np.full(10, z))[1]

    log_odds = np.zeros((3, 30))
    log_odds[1, 10:20] = optimize.brentq(lambda z: fall_in_loss(z) - gain, 0, 5)
    log_odds[2, :10] = log_odds[2, 20:] = 3
    record = record_of(log_odds, np.full(30, 3), np.full(30, np.nan))
    assert league.fit_league(record, 20)[:3:2] == (width, 0.08)


@pytest.mark.compiled
def test_tuning_fits_the_seasons_from_1993_to_2018(read):
    matches = read(tour((1992, 1993, 2018, 2019)))
    fit = json.loads(tuning.fit_settings(matches, read(tour((2018,), seed=2))))
    own = matches[matches["season"].isin([1993, 2018])]
    lead = np.log(own["loser_rank"] / own["winner_rank"])
    peer = optimize.minimize_scalar(lambda slope: -special.log_expit(slope * lead).mean())
    assert fit["rank_slope"] == pytest.approx(peer.x, abs=6e-5)
    # The model has ranks among its inputs, so at its best it must beat them.
    model = DynamicModel(matches[matches["season"] <= 2018])
    scored = (model.schedule.matches["season"] >= 1993).to_numpy()
    tuned = Profile.of(fit["dynamic"]["tour"])
    assert 0.2 < -special.log_expit(model.log_odds(tuned, scored)).mean() < peer.fun - 0.02
    assert (
        "lay_off" not in fit["dynamic"]["tour"] and fit["dynamic"]["wta"] != fit["dynamic"]["tour"]
    )


def test_each_match_counts_at_its_own_odds_and_length():
    edges = stats.norm.ppf((np.arange(2000) + 0.5) / 2000, 0, 0.08) / 2
    rows = []
    for best_of, lead, scored in ((3, 0.01, True), (5, 0.06, True), (3, -0.03, False)):
        finals = tm.set_scores(0.62 + lead + edges, 0.62 - lead - edges, tm.Format(best_of))
        straight = sum(x.mean() for sets, x in finals.items() if 0 in sets) if scored else np.nan
        chance = sum(x.mean() for (a, b), x in finals.items() if a > b)
        signs = np.where(np.arange(1000) < 1000 * chance, 1, -1)
        rows += [(sign * special.logit(chance), best_of, straight) for sign in signs]
    z, best_of, straight = map(np.array, zip(*rows * 2, strict=True))
    record = record_of(np.tile(z, (3, 1)), best_of, straight)
    assert league.fit_league(record, len(z))[2:4] == pytest.approx((0.08, 0.08), abs=0.002)


@pytest.mark.compiled
def test_an_idea_that_the_matches_cannot_use_is_worth_nothing(read):
    losses = tuning.weigh_ideas(read(tour((2005,)))).set_index("idea")["log_loss_without"]
    # This tour has no lower tiers and no indoor courts.
    assert losses["time away from the tour"] == pytest.approx(losses["indoor skill"], abs=1e-3)
    assert losses.between(0.2, np.log(2)).all()


@pytest.mark.parametrize("serve", [0.56, 0.67])
def test_without_statistics_the_tiebreaks_show_the_level_of_serving(serve):
    n, days = 12_000, form.varying(np.array(serve), np.array(0.0), np.array(0.08))
    _, straight, _, tiebreak = days.in_brief(tm.Format())
    draws = np.random.default_rng(0).random((2, n))
    record = league.Record(
        np.zeros((1, n)),
        np.full(n, 3),
        1.0 * (draws[0] < straight),
        draws[1] < tiebreak,
        np.full(n, np.nan),
    )
    assert 0.6 + league.fit_league(record, n).serve_shift == pytest.approx(serve, abs=0.012)
    assert league.fit_league(record._replace(serve=np.full(n, 60.0)), n).serve_shift == 0


def test_recent_scores_count_most():
    def long_spread(straight):
        z = np.tile([0.4, 0.4, 0.4, -0.4, -0.4], (1, 800))
        record = record_of(z, np.full(4000, 5), np.r_[np.zeros(2000), straight])
        return league.fit_league(record, 4000).long_spread

    often, seldom = (np.arange(1000) % 10 < tenths for tenths in (5, 3))
    assert long_spread(np.r_[often, seldom]) < long_spread(np.r_[seldom, often]) - 0.01


@pytest.mark.compiled
def test_a_predictor_carries_over_only_if_it_works_in_later_seasons(read):
    def gain(later_share):
        """Qualifiers win nine in ten until 2010, and then this share."""
        table = tour(range(2003, 2019))
        share = np.where(table["tourney_date"].astype(int) < 20110000, 0.9, later_share)
        won = np.random.default_rng(1).random(len(table)) < share
        table = table.assign(
            winner_entry=np.where(won, "Q", ""), loser_entry=np.where(won, "", "Q")
        )
        values = kalman.Settings()._asdict() | {x.name: 0.0 for x in PREDICTORS}
        return tuning._Training(read(table)).carry_over(values)["qualifier"]

    assert gain(0.5) < 0 < gain(0.9)
