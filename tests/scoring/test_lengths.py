import numpy as np
import pytest

import tennis_markov as tm
from tennis_markov.scoring.formats import FINAL_SETS
from tennis_markov.scoring.lengths import in_brief
from tennis_markov.scoring.pairs import COMPILE_FROM
from tennis_markov.scoring.scorelines import likelihood
from tennis_markov.scoring.scores import read_position
from tennis_markov.scoring.states import advance
from tennis_markov.scoring.table import state_table

FORMATS = [tm.Format(3, rule) for rule in FINAL_SETS] + [
    tm.Format(5, "advantage"),
    tm.Format(1, no_ad=True),
]
P = np.array([0.68, 0.6])


def played_out(format, score, server, n=20_000):
    """Each match's games, and whether it had a tiebreak, played on the simulator's table."""
    table, position = state_table(format), read_position(score, format, server)
    finished, generator = np.array(position.finished, int).reshape(-1, 2), np.random.default_rng(0)
    in_tiebreak = np.array([x.in_tiebreak(format) and x.games != (0, 0) for x in table.states])
    fresh = np.array([x.points == (0, 0) for x in table.states])
    now = np.full(n, table.states.index(position.state))
    games = np.tile(finished.sum(axis=0) + position.games, (n, 1))
    tiebreak = np.full(n, any(sorted(x) == [6, 7] for x in position.finished))
    while (live := np.flatnonzero(now >= table.start)).size:
        server_of = table.chance[now[live]]
        loses = generator.random(live.size) >= P[server_of]
        tiebreak[live] |= in_tiebreak[now[live]]
        now[live] = table.following[now[live], 1 - loses]
        games[live, server_of ^ loses] += fresh[now[live]]
    return games, tiebreak


@pytest.mark.parametrize("format", FORMATS, ids=str)
@pytest.mark.parametrize(("score", "server"), [("", "a"), ("3-4 30-40", "b"), ("6-6 2-3", "b")])
def test_the_distributions_agree_with_played_matches(format, score, server):
    if format.best_of > 1 and score:
        score = f"6-7 {score}" if "6-6" not in score else f"6-2 {score}"
    games, tiebreak = played_out(format, score, server)
    at = {"score": score, "server": server}
    total, margin = tm.total_games(*P, format, **at), tm.game_margin(*P, format, **at)
    for exact, seen in (
        (total, games.sum(axis=1)),
        (margin, games[:, 0] - games[:, 1] + len(margin) // 2),
    ):
        assert exact.sum() == pytest.approx(1)
        shares = np.bincount(seen, minlength=len(exact)) / len(seen)
        assert np.abs((exact - shares).cumsum()).max() < 0.014
    assert tm.any_tiebreak(*P, format, **at) == pytest.approx(tiebreak.mean(), abs=0.014)


def test_known_lengths():
    assert tm.total_games(1.0, 0.0)[12] == 1
    assert tm.game_margin(1.0, 0.0, tm.BEST_OF_FIVE)[-1] == 1
    assert tm.total_games(0.6, 0.6, tm.Format(3, "match-tiebreak"), score="6-4 5-7 10-8")[23] == 1
    long = tm.total_games(0.5, 0.5, tm.Format(1, "advantage"), score="20-20")
    assert long[[41, 42, 44]] == pytest.approx([0, 0.5, 0.25])


def test_the_brief_agrees_with_the_full_answers():
    total, sets = tm.total_games(*P), tm.set_scores(*P)
    assert in_brief(*P, tm.Format()) == pytest.approx(
        [
            tm.match_probability(*P),
            sets[2, 0] + sets[0, 2],
            total @ np.arange(40),
            tm.any_tiebreak(*P),
        ]
    )


@pytest.mark.compiled
@pytest.mark.parametrize(
    "function", [tm.total_games, tm.game_margin, tm.any_tiebreak, tm.match_probability]
)
@pytest.mark.parametrize("score", ["6-7 3-2 15-40", "6-0 6-0"])
def test_large_arrays_give_what_small_ones_do(function, score):
    a, b = np.random.default_rng(1).random((2, COMPILE_FROM + 7))
    a[-3:], b[-3:] = [0, 1, 1], [0, 1, 0]
    large = function(a, b, score=score)
    assert large[-200:] == pytest.approx(function(a[-200:], b[-200:], score=score), abs=1e-12)


def test_a_scores_likelihood_is_the_sum_over_its_paths():
    format, position = tm.Format(), read_position("6-1 1-0 15-0", tm.Format(), "a")
    # Eight games have gone, so A served first. Each path remembers its first set.
    paths, total = {(read_position("", format).state, None): 1.0}, 0.0
    for _ in range(110):
        earlier, paths = paths, {}
        for (state, first), chance in earlier.items():
            p = P[0] if state.a_serves(format) else 1 - P[1]
            for won, step in ((True, p), (False, 1 - p)):
                after = advance(state, won, format)
                key = after, first or (state.games if sum(after.sets) else None)
                if key == (position.state, (5, 1)):
                    total += chance * step
                elif after.sets in ((0, 0), (1, 0)) and sum(after.games) < (2 if key[1] else 7):
                    paths[key] = paths.get(key, 0) + chance * step
    assert likelihood(*P, format, position)[0] == pytest.approx(total, rel=1e-5)
