"""Draws that are made by the rules, and the odds before they are made."""

from collections import Counter, defaultdict
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import NAMES

import tennis_markov as tm
from tennis_markov.draws.seeding import seeded_orders

# From the ITF's rulebook: each group's first seed, and its lines.
LINES = {
    16: {3: [5, 12]},
    32: {3: [9, 24], 5: [8, 16, 17, 25]},
    64: {3: [17, 48], 5: [16, 32, 33, 49], 9: [9, 25, 40, 56], 13: [8, 24, 41, 57]},
    128: {
        3: [33, 96],
        5: [32, 64, 65, 97],
        9: [17, 49, 80, 112],
        13: [16, 48, 81, 113],
        17: [9, 24, 41, 56, 73, 88, 105, 120],
        25: [8, 25, 40, 57, 72, 89, 104, 121],
    },
}


def odds_among(n):
    skill = np.linspace(2, 0, n)
    return 1 / (1 + np.exp(skill - skill[:, None]))


@pytest.mark.parametrize("size", LINES)
def test_each_seed_may_take_any_line_of_his_group_and_no_other(size):
    taken = defaultdict(set)
    for seed in range(150):
        for line, player in enumerate(tm.make_draw(range(1, size + 1), seed=seed), start=1):
            taken[player].add(line)
    for first, lines in ({1: [1], 2: [size]} | LINES[size]).items():
        assert all(taken[first + i] == set(lines) for i in range(len(lines)))
    assert len(taken[size // 4 + 1]) > size // 3


@given(st.integers(2, 140), st.floats(0, 1), st.integers(0, 999))
def test_byes_go_to_the_seeds_and_then_evenly(players, share, seed):
    seeded = round(share * players)
    places = tm.make_draw(range(players), seeded, seed)
    byes = places.count(None)
    assert sorted(x for x in places if x is not None) == list(range(players)) and byes < players
    rested = [places[line ^ 1] for line, x in enumerate(places) if x is None]
    assert None not in rested and set(range(min(seeded, byes))) <= set(rested)
    if seeded <= 4 and len(places) >= 8:
        by_quarter = np.equal(places, None).reshape(4, -1).sum(axis=1)
        assert np.ptp(by_quarter) <= 1


def test_the_unseeded_are_drawn_fairly():
    orders = seeded_orders(6, 2, 48_000, np.random.default_rng(0))
    counts = Counter(map(bytes, orders))
    assert len(counts) == 24 and all(abs(n - 2000) < 200 for n in counts.values())


@pytest.mark.parametrize(
    ("entrants", "options", "message"),
    [
        (["A", "B", "A"], {}, "A is listed 2 times"),
        (["A", None], {}, "byes are added"),
        (["A"], {}, "from 2 to 1,024"),
        (["A", "B"], {"seeded": 3}, "seeded must be"),
        (["A", "B"], {"seed": -1}, "seed must be"),
    ],
)
def test_bad_requests(entrants, options, message):
    with pytest.raises(tm.InputError, match=message):
        tm.make_draw(entrants, **options)


@pytest.mark.compiled
@pytest.mark.parametrize(("players", "seeded"), [(4, 0), (6, 2), (7, 4)])
def test_odds_before_the_draw_are_the_mean_over_every_draw(players, seeded):
    layouts = {
        4: list(permutations(range(4))),
        6: [(0, None, *x, None, 1) for x in permutations(range(2, 6))],
        7: [
            (0, None, third, a, b, fourth, c, 1)
            for third, fourth in ((2, 3), (3, 2))
            for a, b, c in permutations(range(4, 7))
        ],
    }
    wins = odds_among(players)
    exact = np.mean([tm.draw_odds(wins, places) for places in layouts[players]], axis=0)
    assert tm.draw_odds(wins, seeded=seeded) == pytest.approx(exact, abs=0.003)


@pytest.fixture
def entrants(tmp_path):
    (path := tmp_path / "entrants.txt").write_text("\n".join(NAMES[13::-1]), "utf-8")
    return path


@pytest.mark.compiled
def test_a_club_makes_a_draw_shows_that_it_was_fair_and_forecasts_it(command, entrants, tour_file):
    assert "make-draw" in command("draw", entrants, "--matches", tour_file, status=1)
    printed = command("make-draw", entrants)
    recipe = printed.splitlines()[0].partition("with ")[2].split()
    assert recipe[:2] == ["--seeded", "4"] and command("make-draw", entrants, *recipe) == printed
    lines = [line for line in printed.splitlines() if not line.startswith("#")]
    assert lines == [x or "bye" for x in tm.make_draw(NAMES[13::-1], 4, int(recipe[-1]))]
    (draw := entrants.with_name("draw.txt")).write_text(printed, "utf-8")
    odds = command("draw", draw, "--matches", tour_file, "--csv").set_index("player")
    assert list(odds.loc[[NAMES[13], NAMES[12]], "QF"]) == [1, 1]
    command("make-draw", entrants, *recipe, "--csv").to_csv(draw, index=False)
    assert command("draw", draw, "--matches", tour_file, "--csv").set_index("player").equals(odds)


def test_seeding_by_a_ranking(command, entrants, tour_file, matches):
    entrants.write_text("New Face\n" + entrants.read_text("utf-8"), "utf-8")
    table = command("make-draw", entrants, "--csv", "--seed-by", "colley", tour_file)
    best = tm.rank(matches, "colley")["player"][:4]
    assert list(table.dropna().sort_values("seed")["player"]) == list(best)
    assert "Placed last, for too few matches to rank: New Face" in command.messages


@pytest.mark.compiled
def test_a_seed_is_worth_having(command, entrants, tour_file):
    odds = [
        command("draw", entrants, "--seeded", n, "--matches", tour_file, "--csv") for n in (0, 2)
    ]
    assert list(odds[1][["QF", "SF", "F", "title"]].sum()) == pytest.approx([8, 4, 2, 1])
    assert [x.set_index("player").at[NAMES[13], "QF"] == 1 for x in odds] == [False, True]
