from itertools import permutations, product

import numpy as np
import pytest
from scipy import stats

import tennis_markov as tm
from tennis_markov.draws import simulation
from tennis_markov.draws.brackets import rebuild_bracket
from tennis_markov.draws.odds import random_draw_odds, rounds_won
from tennis_markov.matches.select.samples import find_event


def strengths(n):
    strength = np.random.default_rng(n).lognormal(size=n)
    return strength[:, None] / (strength[:, None] + strength)


def test_odds_against_every_possible_tournament():
    wins, expected = strengths(8), np.zeros((8, 4))
    for results in product((0, 1), repeat=7):
        queue, chance, rounds = list(range(8)), 1.0, np.zeros(8, int)
        for result in results:
            pair = queue.pop(0), queue.pop(0)
            chance *= wins[pair[result], pair[1 - result]]
            rounds[pair[result]] += 1
            queue.append(pair[result])
        expected[np.arange(8), rounds] += chance
    assert rounds_won(tm.draw_odds(wins)) == pytest.approx(expected)


def test_byes():
    wins = strengths(3)
    odds = tm.draw_odds(wins, [0, None, 1, 2])
    assert odds[0] == pytest.approx([1, 1, wins[1, 2] * wins[0, 1] + wins[2, 1] * wins[0, 2]])
    assert tm.draw_odds(wins, [None, None, None, 0, 1, None, None, 2])[
        :, -1
    ].sum() == pytest.approx(1)


@pytest.mark.compiled
@pytest.mark.parametrize("random", [False, True])
def test_simulation_matches_the_exact_odds(random):
    wins, n = strengths(6), 200_000
    orders = list(permutations(range(6))) if random else [range(6)]
    exact = np.mean(
        [tm.draw_odds(wins, [a, None, *rest, None, b]) for a, *rest, b in orders], axis=0
    )
    places = [0, None, 1, 2, 3, 4, None, 5]
    counts = tm.simulate_draws(wins, places, n, seed=1, random=random, threads=2)
    assert np.array_equal(counts, tm.simulate_draws(wins, places, n, 1, random=random, threads=1))
    for seen, chance in zip(counts, rounds_won(exact), strict=True):
        assert stats.chisquare(seen[chance > 1e-12], n * chance[chance > 1e-12]).pvalue > 1e-4
    if random:
        averaged, error = random_draw_odds(wins, places, 20_000)
        assert (abs(averaged - exact) <= 4 * error + 1e-12).all()


@pytest.mark.compiled
def test_seeds_and_tournaments_are_independent():
    wins = strengths(16)
    p = random_draw_odds(wins, orders=50_000)[0][0, 1]
    first_rounds = [tm.simulate_draws(wins, n=500, seed=s, random=True)[0, 0] for s in range(400)]
    z = (500 * (1 - p) - np.array(first_rounds)) / np.sqrt(500 * p * (1 - p))
    assert 1e-4 < stats.chi2.cdf(z @ z, len(z)) < 1 - 1e-4
    assert abs(np.corrcoef(z[1:], z[:-1])[0, 1]) < 0.2


def test_a_bracket_does_not_depend_on_row_order_or_show_the_winner(matches):
    event = find_event(matches, "aria", 2021)
    bracket = rebuild_bracket(event)
    assert bracket == rebuild_bracket(event.sample(frac=1, random_state=1))
    for size, (_, played) in zip((2, 4, 8, 16), event.groupby("round"), strict=True):
        for winner, loser in zip(played["winner_id"], played["loser_id"], strict=True):
            assert bracket.index(winner) // size == bracket.index(loser) // size
    upset, final = event.copy(), event.index[-1]
    upset.loc[final, ["winner_id", "loser_id"]] = list(event.loc[final, ["loser_id", "winner_id"]])
    assert rebuild_bracket(upset) == bracket
    assert rebuild_bracket(event[1:]).count(None) == 1
    with pytest.raises(tm.InputError, match="Aria Open 2021"):
        rebuild_bracket(event[event["round"] != "QF"].drop(event.index[-2]))


@pytest.mark.parametrize(
    ("wins", "places", "message"),
    [
        (strengths(3), [0, 1, 2], "add the byes"),
        (strengths(2), [0, 0], "once"),
        (np.full((2, 2), 0.7), None, "add up to 1"),
    ],
)
def test_bad_draws(wins, places, message):
    with pytest.raises(tm.InputError, match=message):
        tm.draw_odds(wins, places)


@pytest.mark.compiled
def test_the_kernels_generator_is_numpys():
    peer = np.random.SFC64(1)
    state, words = np.repeat(peer.state["state"]["state"], 64), np.empty(64 * 16, np.uint64)
    simulation._refill(state, words)
    assert np.array_equal(words[5::64], peer.random_raw(16))


@pytest.mark.compiled
def test_at_least_and_exactly_are_both_on_offer():
    wins = strengths(4)
    assert tm.draw_odds(wins, rounds="exactly") == pytest.approx(rounds_won(tm.draw_odds(wins)))
    at_least = tm.simulate_draws(wins, n=100, seed=1, rounds="at least")
    assert np.array_equal(rounds_won(at_least), tm.simulate_draws(wins, n=100, seed=1))
