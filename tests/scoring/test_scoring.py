from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats
from scipy.sparse.linalg import spsolve

import tennis_markov as tm
from tennis_markov.scoring import importance
from tennis_markov.scoring.chain import Chain
from tennis_markov.scoring.effects import KINDS
from tennis_markov.scoring.formats import FINAL_SETS
from tennis_markov.scoring.table import state_table

FORMATS = [tm.Format(*rules) for rules in product((1, 3, 5), FINAL_SETS, (False, True))]
EFFECTS = [tm.Effect(kind, players=who) for kind in KINDS for who in ("a", "both")]
EFFECTS += [tm.Effect("hot-hand", random=True), tm.Effect("back-to-the-wall", 0.3, "b", True)]
FIVE = tm.Format(5)
chances, formats = st.floats(0, 1), st.sampled_from(FORMATS)


def solve_table(p_a, p_b, format, effect=None):
    """A's chance from every state, by linear algebra on the simulator's table."""
    table = state_table(format, effect)
    by_index = [
        effect.mean_chance(p, situation) if effect else p
        for situation in range(6)
        for p in (p_a, p_b)
    ]
    n, p = len(table.states), np.array(by_index, float)[table.chance]
    playing = np.arange(n) >= table.finals
    steps = (np.c_[1 - p, p] * playing[:, None]).ravel()
    moves = sparse.csc_array((steps, (np.repeat(np.arange(n), 2), table.following.ravel())), (n, n))
    won = np.array([state.sets[0] > state.sets[1] for state in table.states]) & ~playing
    return table, spsolve(sparse.eye_array(n, format="csc") - moves, won.astype(float))


def agrees(run, exact):
    return stats.binomtest(run.wins, run.n, exact).pvalue > 1e-4


@pytest.mark.compiled
@pytest.mark.parametrize("format", FORMATS, ids=str)
def test_equations_table_and_simulator_agree(format):
    exact = tm.match_probability(0.68, 0.63, format)
    table, values = solve_table(0.68, 0.63, format)
    assert values[table.start] == pytest.approx(exact, abs=1e-12)
    chain = Chain(0.68, 0.63, format)
    for number in range(table.finals, len(values), 37):
        assert chain.match(table.states[number]) == pytest.approx(values[number], abs=1e-12)
    run = tm.simulate_matches(0.68, 0.63, format, 100_000, seed=1)
    assert agrees(run, exact)
    expected = tm.set_scores(0.68, 0.63, format)
    counts = [run.set_scores[final] for final in expected]
    assert stats.chisquare(counts, run.n * np.array(list(expected.values()))).pvalue > 1e-4


@pytest.mark.compiled
@pytest.mark.parametrize("effect", EFFECTS, ids=str)
@pytest.mark.parametrize(("p_a", "p_b", "no_ad"), [(0.9, 0.86, False), (0.45, 0.52, True)])
def test_effects_are_solved_and_simulated_alike(effect, p_a, p_b, no_ad):
    format = tm.Format(3, no_ad=no_ad)
    exact = tm.match_probability(p_a, p_b, format, effect=effect)
    table, values = solve_table(p_a, p_b, format, effect)
    assert values[table.start] == pytest.approx(exact, abs=1e-12)
    assert agrees(tm.simulate_matches(p_a, p_b, format, 100_000, 2, effect=effect), exact)


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("kind", "hold"),
    [
        ("white-noise", 0.735729),
        ("hot-hand", 0.828232),
        ("back-to-the-wall", 0.843685),
        ("importance", 0.775298),
    ],
)
def test_known_holds(kind, hold):
    assert tm.game_probability(0.6, effect=tm.Effect(kind)) == pytest.approx(hold, abs=5e-7)
    assert agrees(tm.simulate_games(0.6, 300_000, 3, effect=tm.Effect(kind)), hold)


def test_against_the_printed_recursions_in_exact_arithmetic():
    a, b = Fraction(13, 20), Fraction(31, 50)

    def game(p):
        q = 1 - p
        return p**4 * (1 + 4 * q + 10 * q**2) + 20 * (p * q) ** 3 * p**2 / (1 - 2 * p * q)

    def reaching(a_wins, target):
        @cache
        def reach(i, j):
            if min(i, j) < 0 or i + j == 0:
                return int(i == j == 0)
            p = a_wins(i + j - 1)
            return reach(i - 1, j) * p * (j < target) + reach(i, j - 1) * (1 - p) * (i < target)

        return reach

    points = reaching(lambda k: a if k % 4 in (0, 3) else 1 - b, 7)
    tail = a * (1 - b) / (1 - a * b - (1 - a) * (1 - b))
    tiebreak = sum(points(7, j) for j in range(6)) + points(6, 6) * tail
    g_a, g_b = game(a), game(b)
    games = reaching(lambda k: 1 - g_b if k % 2 else g_a, 6)
    from_five_all = g_a * (1 - g_b) + (g_a * g_b + (1 - g_a) * (1 - g_b)) * tiebreak
    one_set = sum(games(6, j) for j in range(5)) + games(5, 5) * from_five_all
    assert tm.game_probability(0.65) == pytest.approx(float(g_a), abs=1e-14)
    assert tm.tiebreak_probability(0.65, 0.62) == pytest.approx(float(tiebreak), abs=1e-14)
    assert tm.set_probability(0.65, 0.62) == pytest.approx(float(one_set), abs=1e-14)
    three_sets = stats.binom.sf(2, 5, float(one_set))
    assert tm.match_probability(0.65, 0.62, FIVE) == pytest.approx(three_sets, abs=1e-14)


@given(chances, chances, formats)
def test_identities(a, b, format):
    p = tm.match_probability(a, b, format)
    assert 0 <= p <= 1
    assert p + tm.match_probability(b, a, format) == pytest.approx(1, abs=1e-9)
    for server in "ab":
        from_score = tm.match_probability(a, b, format, score="0-0", server=server)
        assert from_score == pytest.approx(p, abs=1e-9)
    assert tm.match_probability(min(a + 0.01, 1), b, format) >= p - 1e-12


@pytest.mark.parametrize("format", [FIVE, tm.Format(3, "tiebreak-at-12", True)], ids=str)
def test_compiled_arrays_equal_floats(format):
    a, b = np.linspace(0, 1, 161)[:, None], np.linspace(0, 1, 161)
    large = tm.match_probability(a, b, format)
    assert np.array_equal(large[::8, ::8], tm.match_probability(a[::8], b[::8], format))
    assert large[100, 90] == tm.match_probability(a[100, 0], b[90], format)
    in_play = tm.match_probability(a, b, format, score="6-4 3-3 30-40")
    assert in_play[100, 90] == tm.match_probability(a[100, 0], b[90], format, score="6-4 3-3 30-40")
    assert tm.game_probability(np.full(30_000, 0.6))[-1] == tm.game_probability(0.6)
    assert tm.tiebreak_probability(a, b)[3, 9] == tm.tiebreak_probability(a[3, 0], b[9])


@pytest.mark.compiled
@pytest.mark.parametrize("final_set", FINAL_SETS)
@pytest.mark.parametrize(("a", "b", "p"), [(0, 0, 0.5), (1, 1, 0.5), (1, 0, 1), (0, 1, 0)])
def test_certain_servers(final_set, a, b, p):
    format = tm.Format(3, final_set)
    assert tm.match_probability(a, b, format) == p
    assert agrees(tm.simulate_matches(a, b, format, 2000, seed=1), p)


@pytest.mark.compiled
def test_endless_and_nearly_endless_matches():
    assert tm.match_probability(1, 1, FIVE, score="6-4 6-4") == 0.5
    assert tm.match_probability(1, 1, FIVE, score="6-4 6-4 1-0", server="a") == 1
    long = tm.Format(1, "advantage")
    assert tm.match_probability(1 - 1e-6, 1 - 2e-6, long) == pytest.approx(16 / 17, abs=1e-4)
    run = tm.simulate_matches(0.99, 0.985, long, 20_000, seed=1)
    assert agrees(run, tm.match_probability(0.99, 0.985, long))


@pytest.mark.parametrize(
    ("score", "rules", "expected"),
    [
        ("6-4 5-0 40-0", (), lambda p: p > 0.9999),
        ("6-4 7-6(5)", (), lambda p: p == 1),
        ("4-6 6-7", (), lambda p: p == 0),
        ("6-4 4-6 6-6 6-6", (), lambda p: p == pytest.approx(0.28 / 0.46)),
        ("6-4 4-6 6-6 14-14", (), lambda p: p == pytest.approx(0.28 / 0.46)),
        (
            "6-4 4-6 9-8",
            (3, "match-tiebreak"),
            lambda p: p == pytest.approx(0.7 + 0.3 * 0.28 / 0.46),
        ),
        ("6-4 4-6 [10-8]", (3, "match-tiebreak"), lambda p: p == 1),
        ("6-4 4-6 70-68", (3, "advantage"), lambda p: p == 1),
        ("30-40", (), lambda p: p == tm.match_probability(0.7, 0.6, score="0-0 40-AD")),
    ],
)
def test_scores(score, rules, expected):
    assert expected(tm.match_probability(0.7, 0.6, tm.Format(*rules), score=score))


def test_the_next_point_averages_to_the_present_chance():
    def at(score, server="a"):
        return tm.match_probability(0.65, 0.62, FIVE, score=score, server=server)

    won, lost = at("6-4 3-3 40-40"), at("6-4 3-4", "b")
    assert at("6-4 3-3 30-40") == pytest.approx(0.65 * won + 0.35 * lost)
    assert tm.point_importance(0.65, 0.62, FIVE, score="6-4 3-3 30-40") == pytest.approx(won - lost)
    assert at("6-6 0-0") == pytest.approx(0.65 * at("6-6 1-0", "b") + 0.35 * at("6-6 0-1", "b"))


@pytest.mark.parametrize(
    "score",
    [
        "8-3",
        "7-4",
        "7-7",
        "3-3 2-2",
        "6-4 6-4 1-0",
        "3-3 AD-30",
        "3-3 AD-AD",
        "6-6 9-3",
        "x",
        "1-0 0-0 0-0",
    ],
)
def test_impossible_scores_are_named(score):
    with pytest.raises(ValueError, match=f"impossible score '{score}'"):
        tm.match_probability(0.6, 0.6, score=score)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tm.match_probability(1.2, 0.5), "p_a.*1.2"),
        (lambda: tm.set_probability(0.5, [0.2, -0.1]), "p_b.*-0.1"),
        (lambda: tm.game_probability(float("nan")), "p .*nan"),
        (lambda: tm.simulate_matches(0.5, 7), "p_b.*7"),
        (lambda: tm.simulate_matches(0.5, 0.5, n=10**12), "10,000,000,000"),
        (lambda: tm.Format(4), "best_of.*4"),
        (lambda: tm.match_probability(0.6, 0.6, 5), "Format"),
        (lambda: tm.match_probability(0.6, 0.6, tm.Format(no_ad=True), score="AD-40"), "AD-40"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(tm.InputError, match=message):
        call()


def test_importance():
    p, swings = 0.6, importance.points_in_game(0.6)
    deuce = p**2 / (1 - 2 * p * (1 - p))
    assert swings[2, 2] == pytest.approx(p + (1 - p) * deuce - p * deuce)
    assert (max(swings, key=swings.get), min(swings, key=swings.get)) == ((2, 3), (3, 0))
    assert importance.games_in_set(0.6, 0.7)[6, 6] == 1
    assert importance.sets_in_match(0.6, 0.6, FIVE)[0, 0] == pytest.approx(6 / 16)
    # Morris: importance multiplies up through the levels.
    chained = (
        swings[1, 2]
        * importance.games_in_set(p, 0.7)[2, 2]
        * importance.sets_in_match(p, 0.7)[0, 0]
    )
    assert tm.point_importance(p, 0.7, score="2-2 15-30") == pytest.approx(chained)


@pytest.mark.compiled
def test_threads_do_not_change_a_result():
    runs = [tm.simulate_matches(0.65, 0.62, n=70_001, seed=5, threads=k) for k in (1, 2, 3)]
    assert runs[0] == runs[1] == runs[2]
    assert runs[0].n == 70_001


@pytest.mark.compiled
@pytest.mark.parametrize("n", [50, 40_000])
def test_neighbouring_seeds_are_independent(n):
    p = tm.game_probability(0.6)
    wins = np.array([tm.simulate_games(0.6, n, seed).wins for seed in range(400)])
    z = (wins - n * p) / np.sqrt(n * p * (1 - p))
    assert 1e-4 < stats.chi2.cdf(z @ z, len(z)) < 1 - 1e-4
    assert abs(np.corrcoef(z[1:], z[:-1])[0, 1]) < 4 / np.sqrt(len(z))


def test_a_tiebreak_is_served_one_two_two():
    """From 6-5 with A to serve the twelfth point, he also serves the thirteenth."""
    a, b = 0.9, 0.6
    deuce = a * (1 - b) / (a * (1 - b) + (1 - a) * b)
    assert tm.tiebreak_probability(a, b, score="6-5") == pytest.approx(a + (1 - a) * deuce)
    # At 5-5 the server has one point, and at 6-4 too; at 5-4 he has two.
    at_five_all = a * ((1 - b) + b * deuce) + (1 - a) * (1 - b) * deuce
    assert tm.tiebreak_probability(a, b, score="5-5") == pytest.approx(at_five_all)
    at_six_four = a + (1 - a) * ((1 - b) + b * deuce)
    assert tm.tiebreak_probability(a, b, score="5-4") == pytest.approx(
        a * at_six_four + (1 - a) * at_five_all
    )


@pytest.mark.parametrize("p", [0.35, 0.65])
def test_the_importance_effect_acts_on_the_games_own_extremes(p):
    swings = importance.points_in_game(p)
    most, least = max(swings, key=swings.get), min(swings, key=swings.get)

    def hold(a, b):
        if max(a, b) >= 4 and abs(a - b) >= 2:
            return float(a > b)
        chance = p * (1 + 0.2 * (((a, b) == most) - ((a, b) == least)))
        if (a, b) == (3, 3):
            up, down = (p * (1 + 0.2 * (x == most)) for x in ((3, 2), (2, 3)))
            return p * up / (p * up + (1 - p) * (1 - down))
        return chance * hold(a + 1, b) + (1 - chance) * hold(a, b + 1)

    assert tm.game_probability(p, effect=tm.Effect("importance")) == pytest.approx(hold(0, 0))
