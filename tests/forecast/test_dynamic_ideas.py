"""Each idea of the dynamic model by hand, with the others switched off."""

from math import exp, log
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import tennis_markov as tm
from tennis_markov.draws.entrants import Entrant
from tennis_markov.forecast import league
from tennis_markov.forecast.dynamic import DynamicModel
from tennis_markov.forecast.kalman import Settings
from tennis_markov.forecast.predictors import Profile
from tennis_markov.forecast.questions import Court
from tennis_markov.forecast.skills import CAUSES

OFF = dict.fromkeys(Settings._fields, 0.0) | {"form_weeks": 10.0, "shrink": 1.0}
MONDAY = pd.Timestamp("2021-01-04")
A, B, C = (Entrant(name.lower(), name) for name in "ABC")
ANYWHERE, HARD, CLAY, GRASS = Court(), Court("Hard"), Court("Clay"), Court("Grass")
# A wins 70% on serve and B 60%: a margin of 10, with binomial noise at p(1 − p) = 0.23.
STATISTICS = {"w_svpt": 100, "w_svwon": 70, "l_svpt": 80, "l_svwon": 48}
NOISE = 2300 * (1 / 100 + 1 / 80)


def match(week=0, winner="A", loser="B", **columns):
    return {"date": MONDAY + pd.Timedelta(weeks=week), "winner": winner, "loser": loser, **columns}


def model(rows, week=0, **settings):
    day = None if week is None else MONDAY + pd.Timedelta(weeks=week)
    with patch.object(league, "profiles", return_value=[Profile.of(OFF | settings)]):
        return DynamicModel(tm.read_matches(pd.DataFrame(rows)), day)


def described(fitted, court=ANYWHERE, pair=(A, B)):
    return fitted.describe(fitted.rate(pair, court)[0])


def lead(fitted, court=ANYWHERE, pair=(A, B)):
    first, second = described(fitted, court, pair)["rating"]
    return first - second


def variance(fitted, court=ANYWHERE):
    return described(fitted, court)["rating_sd"][0] ** 2


def serve_level(fitted, court=ANYWHERE, pair=(A, B)):
    a, b = (fitted.rate([player], court)[0] for player in pair)
    return 100 * fitted.form(a, b, tm.BEST_OF_THREE).mean(lambda a, b: (a + b) / 2).item()


def noise_of_games(games):
    return 2300 * 2 / (6.3 * games / 2)


@pytest.mark.parametrize(
    ("columns", "margin", "noise"),
    [
        (STATISTICS, 10, NOISE),
        ({"score": "6-2 6-3"}, 55 * 7 / 17, noise_of_games(17) + 3**2),
        ({"score": "6-0"}, 55, noise_of_games(6) + 3**2),
        ({"score": "7-6 6-7 7-6 6-7 9-7"}, 55 * 2 / 68, noise_of_games(60) + 3**2),
    ],
)
def test_one_match_is_a_conjugate_normal_update(columns, margin, noise):
    fitted = model([match(**columns)], unranked_spread=5, score_noise=3)
    assert lead(fitted) == pytest.approx(margin * 50 / (50 + noise))
    assert variance(fitted) == pytest.approx(25 - 25**2 / (50 + noise))


@pytest.mark.parametrize("ranks", [(10, 50), (90, 3)])
@pytest.mark.parametrize(
    ("columns", "games"), [({}, 24), ({"best_of": 5}, 40), ({"best_of": 1}, 8)]
)
def test_a_bare_win_says_that_the_margin_was_positive(ranks, columns, games):
    row = match(winner_rank=ranks[0], loser_rank=ranks[1], **columns)
    fitted = model([row], ranked_spread=5, rank_slope=4, score_noise=3)
    prior, total = 4 * log(ranks[1] / ranks[0]), 50 + noise_of_games(games)
    margin = stats.truncnorm(-prior / total**0.5, np.inf, prior, total**0.5)
    assert lead(fitted) == pytest.approx(prior + 50 / total * (margin.mean() - prior))
    assert variance(fitted) == pytest.approx(25 - (25 / total) ** 2 * (total - margin.var()))


def test_an_opponents_error_is_not_averaged_away_by_his_other_matches_that_day():
    rows = [match(**STATISTICS), match(winner="C", **STATISTICS), match(winner="D", **STATISTICS)]
    assert variance(model(rows, unranked_spread=5)) == pytest.approx(25 - 25**2 / (100 + NOISE))


def test_two_matches_against_known_opponents_are_a_linear_regression():
    ranked = {"loser_rank": 9, **STATISTICS}
    rows = [match(surface="Clay", **ranked), match(1, surface="Hard", indoor=True, **ranked)]
    fitted = model(rows, 1, unranked_spread=5, clay_spread=3, indoor_spread=4)
    # B's own court skills are in doubt as well, each in one match.
    design, noise = np.array([[1, 1, 0], [1, 0, 1]]), NOISE + np.array([9, 16])
    covariance = np.linalg.inv(np.diag([1 / 25, 1 / 9, 1 / 16]) + design.T / noise @ design)
    mean = covariance @ design.T @ (10 / noise)
    stranger = Entrant("?", "?", rank=9)
    for court, parts in ((HARD, [1, 0, 0]), (CLAY, [1, 1, 0]), (Court("Clay", True), [1, 1, 1])):
        assert lead(fitted, court, (A, stranger)) == pytest.approx(mean @ parts)
        assert variance(fitted, court) == pytest.approx(parts @ covariance @ parts)


@pytest.mark.parametrize(
    ("setting", "columns", "court", "in_a_blend"),
    [
        ("clay_spread", {"surface": "Clay"}, CLAY, 0.33),
        ("grass_spread", {"surface": "Grass"}, GRASS, 0.10),
        ("indoor_spread", {"surface": "Carpet"}, Court("Hard", True), 0),
    ],
)
def test_a_courts_skill_counts_there_alone_and_fades(setting, columns, court, in_a_blend):
    fitted = model([match(**columns, **STATISTICS)], 100, surface_fade=0.3, **{setting: 5})
    kept = exp(-0.3 * 700 / 365)
    assert lead(fitted, court) == pytest.approx(kept * 500 / (50 + NOISE))
    assert variance(fitted, court) == pytest.approx(25 - kept**2 * 625 / (50 + NOISE))
    assert lead(fitted) == pytest.approx(in_a_blend * lead(fitted, court))
    assert [lead(fitted, x) for x in (HARD, CLAY, GRASS) if x != court].count(0) >= 2


def test_form_fades_and_the_lasting_level_drifts():
    fitted = model([match(**STATISTICS)], 5, form_spread=5, form_weeks=8, drift=3)
    kept = exp(-52 * (35 / 365) / 8)
    assert lead(fitted) == pytest.approx(kept * 500 / (50 + NOISE))
    assert variance(fitted) == pytest.approx(25 - kept**2 * 625 / (50 + NOISE) + 9)
    assert variance(model([match()], drift=3)) == 0


@pytest.mark.parametrize(("weeks", "years"), [(26, 182 / 365), (156, 2)])
def test_doubt_grows_with_time_away_for_two_years_at_most(weeks, years):
    assert variance(model([match()], weeks, yearly_drift=3)) == pytest.approx(9 * years)


@pytest.mark.parametrize(("weeks", "away"), [(20, 52 * 140 / 365), (150, 104)])
def test_a_lay_off_counts_only_where_the_lower_tiers_would_show_him(weeks, away):
    def rust(level):
        rows = [match(tourney_level="250"), match(weeks - 1, "C", "D", tourney_level=level)]
        return lead(model(rows, weeks, lay_off=-2), pair=(A, C))

    assert rust("C") == pytest.approx(-2 * log((1 + away) / (1 + 52 * 7 / 365)))
    assert rust("250") == 0


def test_a_challenger_informs_the_next_weeks_tour_matches_but_not_its_own():
    def lead_in_the_final(week):
        start = {"tourney_date": f"{MONDAY:%Y%m%d}", "winner": "A", **STATISTICS}
        lower = start | {"event": "Low", "tourney_level": "C", "round": "R32", "loser": "C"}
        final = start | {"event": "Top", "tourney_level": "250", "round": "F", "loser": "B"}
        final["tourney_date"] = f"{MONDAY + pd.Timedelta(weeks=week):%Y%m%d}"
        fitted = model([lower, final], 2, unranked_spread=5)
        winner, loser = fitted.before_each(fitted.schedule.scored)
        return (winner.strength - loser.strength).item()

    assert lead_in_the_final(0) == 0
    assert lead_in_the_final(1) == pytest.approx(250 / (50 + NOISE))


def test_by_default_players_are_rated_for_the_week_after_the_last_match():
    rows, settings = [match(**STATISTICS)], {"form_spread": 5.0}
    default = model(rows, None, **settings)
    assert lead(default) == lead(model(rows, 1, **settings)) < lead(model(rows, **settings))
    # A Sunday belongs to the week that follows it.
    assert lead(model(rows, 6.01 / 7, **settings)) == lead(default)
    assert lead(model(rows, 5.01 / 7, **settings)) == lead(model(rows, **settings))


def test_a_rank_is_the_start_and_keeps_pulling():
    fitted = model([match(winner_rank=1, loser_rank=40)], 30, rank_slope=3, rank_pull=0.7)
    assert lead(fitted) == pytest.approx(3 * log(40))
    fallen = lead(fitted, pair=(A._replace(rank=40), B))
    assert fallen == pytest.approx(3 * log(40) * exp(-0.7 * 210 / 365))


def test_the_unranked_count_as_one_low_rank():
    row = match(winner_rank=5, loser_rank=0)
    for setting, slope in (("rank_slope", 2), ("rank", -2), ("best_rank", -2)):
        assert lead(model([row], unranked=7, **{setting: slope})) == pytest.approx(2 * (7 - log(5)))


def test_the_present_rank_and_the_best_ever():
    rows = [match(winner_rank=2, loser_rank=70), match(1, winner_rank=30, loser_rank=50)]
    assert lead(model(rows, unranked=9, rank=-3)) == pytest.approx(3 * log(50 / 30))
    assert lead(model(rows, unranked=9, best_rank=-3)) == pytest.approx(3 * log(50 / 2))


@pytest.mark.parametrize(("weeks", "years"), [(26, 182 / 365), (156, 2)])
def test_the_young_grow_and_the_old_decline_for_two_idle_years_at_most(weeks, years):
    rows, older = [match(winner_age=17.5, loser_age=31)], weeks * 7 / 365
    assert lead(model(rows, weeks, ageing=0.3)) == pytest.approx(years * 0.3 * 13.5)
    assert lead(model(rows, weeks, youth=0.3)) == pytest.approx(years * 0.3 * (23 - 17.5 - older))


@pytest.mark.parametrize(("ages", "gap"), [((20, 31.5), 11.5), ((12, 60), 27), ((None, 31), 6)])
def test_age_counts_within_the_tours_range(ages, gap):
    fitted = model([match(winner_age=ages[0], loser_age=ages[1])], age=-0.4)
    assert lead(fitted) == pytest.approx(0.4 * gap)


def test_a_qualifiers_first_match_and_his_later_ones():
    rows = [
        match(week, loser=loser, event=event, round=round, winner_entry="Q")
        for week, event in ((0, "Cup"), (9, "Open"))
        for loser, round in (("B", "SF"), ("C", "F"))
    ]
    fitted = model(rows, qualifier=3, qualifier_later=1.25)
    winners, losers = fitted.before_each(np.ones(4, bool))
    assert list(winners.strength - losers.strength) == [3, 1.25, 3, 1.25]
    assert lead(fitted, pair=(A._replace(qualifier=True), B)) == 3


def test_a_schedule_shows_a_specialist():
    rows = [match(i, surface=x) for i, x in enumerate(("Hard", "Grass", "Clay", "Clay"))]
    pair = A, Entrant("?", "?", rank=9)
    played = {HARD: 0.99**3, GRASS: 0.99**2, CLAY: 1.99}
    recent = {HARD: exp(-35 / 30), GRASS: exp(-28 / 30), CLAY: exp(-21 / 30) + exp(-14 / 30)}
    for court, usual in ((HARD, 0.57), (CLAY, 0.33), (GRASS, 0.10)):
        share = (played[court] / usual + 5) / (sum(played.values()) + 5)
        assert lead(model(rows, 5, surface_share=3), court, pair) == pytest.approx(3 * log(share))
        assert lead(model(rows, 5, surface_recent=3), court, pair) == pytest.approx(
            3 * log(1 + recent[court])
        )
    assert lead(model(rows, 5, surface_share=3, surface_recent=3), pair=pair) == 0


def test_a_venue_is_an_event_on_a_surface():
    courts = [
        ("Cup", "Hard"),
        ("Cup", "Grass"),
        ("Open", "Clay"),
        ("Open", "Hard"),
        ("Bowl", "Clay"),
    ]
    rows = [
        match(60 * i + j, loser="BC"[j > 0], event=event, surface=surface)
        for i, (event, surface) in enumerate(courts)
        for j in range(i % 3 + 1)
    ]
    fitted = model(rows, venue_experience=3)
    for i, (event, surface) in enumerate(courts):
        court = Court(surface, venue=event)
        assert lead(fitted, court) == pytest.approx(3 * log((i % 3 + 2) / 2))
        assert lead(fitted, court, (A, C)) == pytest.approx(3 * log((i % 3 + 2) / (i % 3 + 1)))
    assert lead(fitted, Court("Clay", venue="Cup")) == 0


def serving(share):
    return {"w_svpt": 100, "w_svwon": share, "l_svpt": 100, "l_svwon": share}


def test_one_match_moves_the_venue_the_surface_and_both_styles():
    """Levels start at 60. A surface leans on 20 matches at the level of all, and that on one."""
    rows = [match(event="Cup", surface="Grass", **serving(80))]
    fitted, strangers = model(rows, 1), [Entrant(x, x, rank=9) for x in "?!"]
    overall = (80 + 60) / 2
    grass, venue = (80 + 20 * overall) / 21, 0.02 * 20
    assert serve_level(fitted, CLAY, strangers) == pytest.approx(overall)
    assert serve_level(fitted, GRASS, strangers) == pytest.approx(grass)
    cup = Court("Grass", venue="Cup")
    assert serve_level(fitted, cup, strangers) == pytest.approx(grass + venue)
    style = 2 * (20 - venue) / (1 + 10)
    ratings = described(fitted)
    assert ratings["serve"] - ratings["return"] == pytest.approx([style, style])
    assert serve_level(fitted, CLAY) == pytest.approx(overall + style)
    pair = A, strangers[0]
    assert lead(model(rows, 1, style=0.3), cup, pair) == pytest.approx(0.3 * style)
    assert lead(model(rows, 1, style_speed=0.3), cup, pair) == pytest.approx(0.3 * style * venue)
    assert lead(model(rows, 1, style_speed=0.3), CLAY, pair) == pytest.approx(
        0.3 * style * (overall - grass)
    )


def test_a_second_match_is_measured_against_what_the_first_taught():
    rows = [match(event="Cup", **serving(80)), match(1, loser="C", event="Cup", **serving(66))]
    fitted, strangers = model(rows, 2), [Entrant(x, x, rank=9) for x in "?!"]
    venue, style = 0.4, 2 * 19.6 / 11
    surprise = 66 - (80 + 20 * 70) / 21 - venue - style / 2
    ratings = described(fitted, pair=(A, C))
    assert ratings["serve"] - ratings["return"] == pytest.approx(
        [style + 2 * 0.98 * surprise / 12, 2 * 0.98 * surprise / 11]
    )
    # The first week's match has faded by 2%.
    overall = (0.98 * 80 + 66 + 60) / (0.98 + 2)
    assert serve_level(fitted, CLAY, strangers) == pytest.approx(overall)
    here, elsewhere = (serve_level(fitted, Court("Hard", venue=x), strangers) for x in ("Cup", ""))
    assert here - elsewhere == pytest.approx(venue + 0.02 * surprise)


def test_matches_at_once_move_a_venue_as_far_as_they_would_in_turn():
    rows = [
        match(0, a, b, event="Cup", **serving(x)) for a, b, x in (("A", "B", 80), ("C", "D", 70))
    ]
    rows += [match(0, "E", "F", event="Cup", **serving(66)), match(0, "G", "H", event="Cup")]
    fitted = model(rows, 1)
    here, elsewhere = (serve_level(fitted, Court("Hard", venue=x)) for x in ("Cup", ""))
    assert here - elsewhere == pytest.approx((1 - 0.98**3) * (72 - 60))


def test_a_lead_is_shrunk_and_doubted_and_then_played_out():
    row = match(winner_rank=2, loser_rank=50, **STATISTICS)
    fitted = model([row], 1, rank_slope=2, ranked_spread=3, shrink=0.8, doubt=0.4)
    edge = 0.8 * lead(fitted) / (1 + 0.4**2 * 2 * variance(fitted)) ** 0.5 / 200
    middle = serve_level(fitted) / 100
    wins = fitted.win_matrix(fitted.rate([A, B], ANYWHERE)[0], tm.BEST_OF_FIVE)
    assert wins[0, 1] == pytest.approx(
        tm.match_probability(middle + edge, middle - edge, tm.BEST_OF_FIVE)
    )


def test_serve_and_return_add_up_to_the_rating():
    ratings = described(model([match(**STATISTICS)], unranked_spread=5))
    assert ratings["serve"] + ratings["return"] == pytest.approx(ratings["rating"])


@pytest.mark.parametrize(("earlier", "counts"), [(4, False), (5, True)])
def test_a_debut_counts_as_typical_against_someone_with_five_matches(earlier, counts):
    rows = [match(week) for week in range(earlier)]
    ratings = model([*rows, match(9, "C", "A")], 9).rate([A, Entrant("?", "?")], ANYWHERE)[0]
    assert (ratings.strength[1] > ratings.strength[0]) == counts


@pytest.mark.parametrize("wins", [1, 3, 4])
def test_a_qualifier_is_rated_to_win_as_often_as_qualifiers_did(wins):
    """With two even matches added, which lean on the rating that they were given beforehand."""
    rows = [match(i, f"Member {i}", "A", winner_entry="Q") for i in range(wins)]
    rows += [match(i, "A", f"Member {i}", loser_entry="Q") for i in range(wins, 4)]
    fitted = model(rows, 5, qualifier=-2)
    ratings, fits = fitted.rate([Entrant("?", "?", qualifier=True), A], ANYWHERE)
    edge = ratings.strength[0] - ratings.strength[1]
    chance = tm.match_probability(0.6 + edge / 200, 0.6 - edge / 200)
    assert 4 * chance + 2 / (1 + exp(-(edge + 2) / 5)) == pytest.approx(wins + 1, abs=0.01)
    assert fits == ["as a qualifier", "own"]


def test_age_is_a_cause_until_results_take_its_place():
    def of_age(rows, week):
        fitted = model(rows, week, youth=2, unranked_spread=5)
        a, b = (fitted.rate([x], ANYWHERE)[0] for x in (A, B))
        return (a.causes - b.causes)[0, CAUSES.index("age")]

    young = {"winner_age": 18, "loser_age": 30, **STATISTICS}
    assert of_age([match(**young)], 52) == pytest.approx(364 / 365 * 2 * (5 - 364 / 365))
    assert 0 < of_age([match(**young), match(52, **young)], 52) < 364 / 365 * 2 * 5


def test_a_lay_off_is_remembered_and_fades_with_each_week_of_play():
    weeks_of_a, weeks_of_c = (0, 50, 51, 52), range(53)
    rows = [match(week, tourney_level="250") for week in weeks_of_a]
    rows += [match(week, "C", "D", tourney_level="C") for week in weeks_of_c]
    away, a_week = 0.8**3 * 52 * 350 / 365, 52 * 7 / 365
    rust = lead(model(rows, 53, lay_off=-2), pair=(A, C))
    assert rust == pytest.approx(-2 * log((1 + away) / (1 + a_week)))


def test_a_qualifiers_bonus_is_spent_once_he_has_played():
    fitted = model([match()], qualifier=3, qualifier_later=1.25)
    assert lead(fitted, pair=(A._replace(qualifier=True, has_begun=True), B)) == 1.25


@pytest.mark.parametrize(("best_of", "varies"), [(3, False), (5, True)])
def test_three_and_five_sets_each_have_their_own_spread_of_form(best_of, varies):
    fitted, format = model([match()]), tm.Format(best_of)
    player = fitted.rate([A], ANYWHERE)[0]._replace(spread=np.zeros(1), long_spread=np.full(1, 0.1))
    squared_gap = fitted.form(player, player, format).mean(lambda a, b: (a - b) ** 2).item()
    assert (squared_gap > 1e-4) == varies
