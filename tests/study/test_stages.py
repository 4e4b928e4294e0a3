import numpy as np
import pytest

import tennis_markov as tm
from tennis_markov.points.sequences import Sequences
from tennis_markov.scoring.states import State, advance
from tennis_markov.study.new_data.stages import stage_tests

pytestmark = pytest.mark.compiled
PLANTED = {
    "new balls": lambda state, game: game >= 7 and (game - 7) % 9 < 2,
    "first set": lambda state, game: sum(state.sets) == 0,
    "final set": lambda state, game: sum(state.sets) == 2,
    "serving first": lambda state, game: sum(state.sets) == 0 and state.a_opened,
}


def played(helps, seed, n=250):
    """Point by point in plain Python. The server gains 0.1 wherever `helps` says."""
    generator, won, ends, format = np.random.default_rng(seed), [], [0], tm.BEST_OF_THREE
    for _ in range(n):
        state, game = State(), 0
        while max(state.sets) < 2:
            won.append(generator.random() < 0.6 + 0.1 * helps(state, game))
            state = advance(state, won[-1] == state.a_serves(format), format)
            game += state.points == (0, 0)
        ends.append(len(won))
    return [Sequences(format, np.array(won, np.uint8), np.array(ends))]


@pytest.fixture(scope="module")
def plain():
    return played(lambda *_: False, 0)


@pytest.mark.parametrize("test", PLANTED)
def test_a_planted_stage_is_found(plain, test):
    row = stage_tests(played(PLANTED[test], 1), plain).set_index("test").loc[test]
    truth = tm.set_probability(0.7, 0.6) - 0.5 if test == "serving first" else 0.1
    margin = row["high"] - row["estimate"]
    assert abs(row["estimate"] - truth) < 1.5 * margin < truth
    assert abs(row["under_null"]) < 1.5 * margin
