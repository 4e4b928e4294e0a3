"""Every kind of set, against a recursion that shares no code with the library."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tennis_markov as tm
from tennis_markov.scoring.formats import FINAL_SETS, SETS, amended

# Games to win, the level score that brings a tiebreak, and its points.
RULES = {
    "standard": (6, 6, 7),
    "short": (4, 4, 7),
    "fast4": (4, 3, 5),
    "next-gen": (4, 3, 7),
    "pro": (8, 8, 7),
}
FORMATS = [tm.Format(*x) for x in product((1, 3, 5), FINAL_SETS, (False, True), SETS)]
chances = st.floats(0.05, 0.95)


def recursion(p_a, p_b, format, sets=(0, 0), games=(0, 0), a_serves=True):
    """The chance of each (A's sets, B's sets, games to come, margin to come)."""

    def race(target, by_two, chance):
        @cache
        def wins(a, b):
            if max(a, b) >= target and abs(a - b) >= (2 if by_two else 1):
                return float(a > b)
            if a + b > 300:
                return 0.5
            return chance(a + b) * wins(a + 1, b) + (1 - chance(a + b)) * wins(a, b + 1)

        return wins(0, 0)

    @cache
    def game(a_serves):
        return race(4, not format.no_ad, lambda _: p_a if a_serves else 1 - p_b)

    @cache
    def tiebreak(points, a_first):
        def first_serves(played):
            return played in (0, 1, 4, 5) if points == 5 else (played + 1) // 2 % 2 == 0

        return race(points, points != 5, lambda n: p_a if first_serves(n) == a_first else 1 - p_b)

    @cache
    def play(sets, games, a_serves):
        if max(sets) > format.best_of // 2:
            return {(*sets, 0, 0): 1.0}
        target, level, points = RULES[format.set]
        if sum(sets) == format.best_of - 1:
            level, points = {
                "tiebreak": (level, points),
                "tiebreak-10": (level, 10),
                "tiebreak-at-12": (12, 7),
                "advantage": (60, 7),
                "match-tiebreak": (0, 10),
            }[format.final_set]
        at_tiebreak = games == (level, level)
        won, ends = tiebreak(points, a_serves) if at_tiebreak else game(a_serves), Counter()
        for a_wins, chance in ((1, won), (0, 1 - won)):
            after = games[0] + a_wins, games[1] + 1 - a_wins
            state = sets, after
            if at_tiebreak or (max(after) >= target and abs(after[0] - after[1]) >= 2):
                state = (sets[0] + a_wins, sets[1] + 1 - a_wins), (0, 0)
            for (a, b, total, margin), rest in play(*state, not a_serves).items():
                ends[a, b, total + 1, margin + 2 * a_wins - 1] += chance * rest
        return ends

    return play(sets, games, a_serves)


def tally(ends, key):
    totals = Counter()
    for end, chance in ends.items():
        totals[key(*end)] += chance
    return totals


@pytest.mark.parametrize("set", SETS)
@pytest.mark.parametrize(
    "rules",
    [*((3, final, False) for final in FINAL_SETS), (1, "tiebreak", True), (5, "tiebreak", True)],
)
@pytest.mark.parametrize("server", "ab")
def test_exact_values(set, rules, server):
    format, p = tm.Format(*rules, set), (0.66, 0.59)
    ends = recursion(*p, format, a_serves=server == "a")
    wins = tally(ends, lambda a, b, *_: a > b)[True]
    assert tm.match_probability(*p, format, server=server) == pytest.approx(wins, abs=1e-9)
    finals = tm.set_scores(*p, format, server=server)
    assert finals == pytest.approx(tally(ends, lambda a, b, *_: (a, b)), abs=1e-9)
    totals, margins = (f(*p, format, server=server) for f in (tm.total_games, tm.game_margin))
    for games, chance in tally(ends, lambda a, b, total, _: total).items():
        assert totals[games] == pytest.approx(chance, abs=1e-9)
    for margin, chance in tally(ends, lambda *end: end[3]).items():
        assert margins[margin + len(margins) // 2] == pytest.approx(chance, abs=1e-9)


@pytest.mark.parametrize(("set", "first"), [("fast4", "4-3"), ("short", "5-3"), ("pro", "9-8")])
@pytest.mark.parametrize("server", "ab")
def test_from_a_score(set, first, server):
    format = tm.Format(5, set=set)
    ends = recursion(0.7, 0.6, format, (1, 0), (1, 2), server == "a")
    chance = tm.match_probability(0.7, 0.6, format, score=f"{first} 1-2", server=server)
    assert chance == pytest.approx(tally(ends, lambda a, b, *_: a > b)[True])


def test_fast4s_deciding_point():
    format = tm.Format(1, set="fast4")
    assert tm.match_probability(0.7, 0.6, format, score="3-3 4-4", server="b") == pytest.approx(0.4)
    assert tm.point_importance(0.7, 0.6, format, score="3-3 4-4") == 1
    assert tm.match_probability(0.65, 0.65, format) < 0.49
    for impossible in ("5-3", "4-4", "3-3 5-5"):
        with pytest.raises(tm.InputError, match="impossible score"):
            tm.match_probability(0.7, 0.6, format, score=impossible)


@given(st.sampled_from(FORMATS), chances, chances, st.sampled_from(["", "0-0 0-0"]))
def test_every_distribution_sums_to_one(format, p_a, p_b, score):
    finals = tm.set_scores(p_a, p_b, format, score=score)
    sums = [f(p_a, p_b, format, score=score).sum() for f in (tm.total_games, tm.game_margin)]
    assert [sum(finals.values()), *sums] == pytest.approx([1, 1, 1])
    wins = sum(chance for (a, b), chance in finals.items() if a > b)
    assert tm.match_probability(p_a, p_b, format) == pytest.approx(wins)


@pytest.mark.compiled
@pytest.mark.parametrize("set", ["short", "fast4", "next-gen", "pro"])
@pytest.mark.parametrize("effect", [None, tm.Effect("hot-hand"), tm.Effect("importance")])
def test_the_simulator_agrees(set, effect):
    format, n = tm.Format(3, set=set, no_ad=set == "fast4"), 400_000
    played = tm.simulate_matches(0.68, 0.66, format, n, 1, effect=effect).set_scores
    for sets, chance in tm.set_scores(0.68, 0.66, format, effect=effect).items():
        assert played[sets] == pytest.approx(n * chance, abs=4.5 * (n * chance) ** 0.5)


@pytest.mark.compiled
@pytest.mark.parametrize("set", ["fast4", "pro"])
def test_large_arrays_agree_with_floats(set):
    format, (a, b) = tm.Format(5, set=set), np.random.default_rng(0).uniform(0.3, 0.9, (2, 20_000))
    for score in (None, "2-1 15-0"):
        alone = tm.match_probability(float(a[7]), float(b[7]), format, score=score)
        assert tm.match_probability(a, b, format, score=score)[7] == pytest.approx(alone)


@pytest.mark.parametrize("model", ["dynamic", "iid", "gaussian"])
def test_a_forecast_does_not_know_who_will_serve_first(matches, model):
    fitted, format = tm.forecaster(matches, model), tm.Format(3, set="fast4", no_ad=True)
    one, other = (fitted.match(*x, format) for x in (("P01", "P02"), ("P02", "P01")))
    title = fitted.draw(["P01", "P02"], format).set_index("place").at[1, "title"]
    assert [1 - other.probability, title] == pytest.approx([one.probability] * 2, abs=2e-4)
    assert one.total_games[:8].sum() == 0 < one.total_games[8]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ((None, None, False, None), tm.Format(5, "advantage")),
        ((None, None, False, "standard"), tm.Format(5, "advantage")),
        ((3, None, True, None), tm.Format(3, "advantage", True)),
        ((None, "tiebreak", False, None), tm.Format(5)),
        ((None, None, False, "short"), tm.Format(3, set="short")),
        ((5, None, False, "short"), tm.Format(5, set="short")),
        ((None, None, False, "pro"), tm.Format(1, set="pro")),
    ],
)
def test_an_events_format_stands_but_for_what_is_given(given, expected):
    assert amended(tm.Format(5, "advantage"), *given) == expected
