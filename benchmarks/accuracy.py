"""Each fast path against its exact value, at sizes where a bias of 2e-4 would stand out."""

from functools import partial

import numpy as np

import tennis_markov as tm
from benchmarks.cases import FIVE, P_A, P_B, field
from benchmarks.timing import heading, require, require_share, row
from tennis_markov.draws.odds import random_draw_odds

# 2e-4 is then at least 5.6 standard errors.
SEEDS, EACH = 200, 1_000_000


def run() -> None:
    heading(
        "Path", "Error", "In standard errors", "Variance between seeds", "Neighbouring seeds' r"
    )
    effects = [None, *map(tm.Effect, ("hot-hand", "back-to-the-wall", "importance"))]
    for effect in effects:
        play = partial(tm.simulate_matches, P_A, P_B, FIVE, EACH, effect=effect)
        exact = tm.match_probability(P_A, P_B, FIVE, effect=effect)
        _check(effect.kind if effect else "iid", [play(s).wins for s in range(SEEDS)], exact)
    noise = tm.Effect("white-noise")
    play = partial(tm.simulate_matches, 0.9, 0.88, FIVE, EACH, effect=noise)
    exact = tm.match_probability(0.9, 0.88, FIVE, effect=noise)
    _check("white-noise, clipped", [play(s).wins for s in range(SEEDS)], exact)

    fits = field(2)
    play = partial(tm.simulate_head_to_head, *fits.to_dict("records"), FIVE, EACH)
    _check("Gaussian draws", [play(s).wins for s in range(SEEDS)], tm.win_matrix(fits)[0, 1])

    wins = tm.win_matrix(field(128))
    averaged = random_draw_odds(wins, orders=2_000_000)[0]
    for name, odds in {"fixed": tm.draw_odds(wins), "random": averaged}.items():
        best = odds[:, -1].argmax()
        play = partial(tm.simulate_draws, wins, None, EACH, random=name == "random")
        _check(f"titles, {name} draw", [play(s)[best, -1] for s in range(SEEDS)], odds[best, -1])


def _check(name: str, wins: list[int], exact: float) -> None:
    z = require_share(sum(wins), SEEDS * EACH, exact, name)
    variance = np.var(wins, ddof=1) / (EACH * exact * (1 - exact))
    correlation = np.corrcoef(wins[1:], wins[:-1])[0, 1]
    require(abs(variance - 1) < 4.5 * (2 / SEEDS) ** 0.5, f"{name}: variance between seeds")
    require(abs(correlation) < 4.5 / SEEDS**0.5, f"{name}: correlated seeds")
    error = sum(wins) / (SEEDS * EACH) - exact
    row(name, f"{error:+.0e}", f"{z:+.1f}", f"{variance:.2f} of binomial", f"{correlation:+.2f}")
