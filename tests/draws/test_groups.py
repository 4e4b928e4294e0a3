"""Round-robin groups and fixed results, against hand-worked tables and brute force."""

from itertools import combinations, product

import numpy as np
import pytest

import tennis_markov as tm
from tennis_markov.draws.groups import group_odds, standings
from tennis_markov.draws.results import Result, with_results
from tennis_markov.matches.parse.scorelines import read_scoreline

NAMES = "ABCDEFGH"
# Two straight-sets endings and two in three sets, as (sets, sets, games, games).
ENDINGS = np.array([[2, 0, 12, 6], [0, 2, 6, 12], [2, 1, 15, 15], [1, 2, 15, 15]])


def odds_among(n):
    skill = np.random.default_rng(n).normal(size=n)
    return 1 / (1 + np.exp(skill - skill[:, None]))


def result(text):
    line = read_scoreline(text[3:], long_sets=False)
    sets = (line.sets_a, line.sets_b) if line.set else (np.nan, np.nan)
    tally = (*sets, line.games_a, line.games_b)
    return Result(NAMES.index(text[0]), NAMES.index(text[1]), tally, "RET" not in text)


def solved(results, groups=(0, 0, 0, 0), ranks=None):
    wins = odds_among(len(groups))

    def endings(a, b):
        return ENDINGS, np.array([wins[a, b], wins[b, a]] * 2) * [0.6, 0.6, 0.4, 0.4]

    ranks = np.array(ranks or [np.nan] * len(groups))
    results = [result(x) for x in results]
    return group_odds(wins, endings, groups, ranks, results, tm.BEST_OF_THREE, NAMES)


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("circle", "through"),
    [
        # Sets: A 4-3, B 5-3, C 5-2.
        (("6-0 0-6 6-0", "7-6 0-6 7-6", "7-6 7-6"), "BC"),
        # Sets: A 4-2, B 4-2, C 4-2. Games: A 36-20, B 24-26, C 34-30.
        (("6-0 6-0", "6-4 6-4", "7-6 7-6"), "AC"),
        # Sets: A 4-2, B 4-3, C 5-2.
        (("6-4 6-4", "7-6 0-6 7-6", "7-6 7-6"), "AC"),
        # All level, so the two best ranks.
        (("6-4 6-4",) * 3, "BC"),
        # A retirement is two sets and no games, which leaves A 24-14, B 32-26 and C 20-18.
        (("6-4 6-4", "6-4 6-4", "6-0 5-0 RET"), "AB"),
        # A match tiebreak is one game, so each has 25-19, and ranks decide again.
        (("6-0 0-6 [10-0]", "6-0 0-6 [10-8]", "6-0 0-6 10-8"), "BC"),
        # Pro sets. Games: A 26-14, B 20-18, C 24-20.
        (("8-0", "8-4", "8-6"), "AC"),
        # Sets alone: A 4-2, B 4-3, C 5-2.
        (("2-0", "2-1", "2-0"), "AC"),
    ],
)
def test_a_three_way_tie(circle, through):
    """A beat B, B beat C and C beat A, and all three beat D 6-3 6-3."""
    results = [f"{pair} {score}" for pair, score in zip(("AB", "BC", "CA"), circle, strict=True)]
    table = solved([*results, *(f"{x}D 6-3 6-3" for x in "ABC")], ranks=[9, 2, 5, 1])
    assert list(table["F"]) == [x in through for x in "ABCD"]


def test_two_who_are_level_are_parted_by_their_own_match():
    """A and B win two each and C and D one, each time with the better sets to the one who lost."""
    sets = np.array([[0, 2, 2, 0], [1, 0, 2, 2], [1, 0, 0, 2], [2, 0, 1, 0]])[..., None]
    assert list(standings(sets, 6 * sets, np.arange(4.0)[::-1]).ravel()) == [0, 1, 2, 3]


@pytest.mark.compiled
def test_a_group_in_play_is_the_mean_of_its_finished_tables():
    wins, expected = odds_among(4), 0
    played, left = ["AB 6-1 6-1", "CD 6-4 6-4", "BC 7-5 7-5", "DA 6-2 2-6 6-2"], [(0, 2), (1, 3)]
    scores = {"6-3 6-3": 0.6, "7-6 1-6 7-3": 0.4}
    each = [list(product((pair, pair[::-1]), scores)) for pair in left]
    for outcome in product(*each):
        chance = np.prod([wins[pair] * scores[score] for pair, score in outcome])
        more = [f"{NAMES[a]}{NAMES[b]} {score}" for (a, b), score in outcome]
        expected += chance * solved(played + more).to_numpy()
    assert solved(played).to_numpy() == pytest.approx(expected, abs=0.004)


@pytest.mark.compiled
def test_each_winner_meets_the_other_groups_runner_up():
    groups, wins = (0, 0, 0, 1, 1, 1), odds_among(6)
    results = [f"{a}{b} 6-0 6-0" for group in ("ABC", "DEF") for a, b in combinations(group, 2)]
    semifinals = [0, 4, 3, 1]
    knockout = tm.draw_odds(wins[np.ix_(semifinals, semifinals)])
    assert solved(results, groups).to_numpy()[semifinals] == pytest.approx(knockout)
    # The final may repeat a group match.
    assert list(solved([*results, "AE", "BD", "BA"], groups)["title"]) == [0, 1, 0, 0, 0, 0]
    for impossible in ([*results, "AF"], [*results[1:], "AE"]):
        with pytest.raises(tm.InputError, match="do not lead there"):
            solved(impossible, groups)


@pytest.mark.parametrize("results", [[(1, 0)], [(1, 0), (5, 4), (2, 1)], [(6, 3)]])
def test_fixed_results_condition_the_draw(results):
    """Every way that a draw of eight can go is listed, and kept if it has these results."""
    wins, reached = odds_among(8), np.zeros((8, 4))
    for upsets in product((0, 1), repeat=7):
        queue, chance, met = list(range(8)), 1.0, []
        for upset in upsets:
            pair = (queue.pop(0), queue.pop(0))[:: -1 if upset else 1]
            queue, chance, met = [*queue, pair[0]], chance * wins[pair], [*met, pair]
        if set(results) <= set(met):
            rounds = np.bincount([winner for winner, _ in met], minlength=8)
            reached += chance * (rounds[:, None] >= np.arange(4))
    fixed = tm.draw_odds(with_results(wins, range(8), [Result(*x) for x in results], NAMES))
    players = sorted({x for pair in results for x in pair})
    assert fixed[players] == pytest.approx((reached / reached[0, 0])[players])
