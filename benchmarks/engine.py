"""Exact probabilities and simulation. Times are per pair, match or tournament."""

import random
from functools import partial

import numpy as np
from tennisim.match import prob_match_outcome
from tennisim.set import prob_set
from tennisim.sim import sim_match

import tennis_markov as tm
from benchmarks import baselines
from benchmarks.cases import FIVE, P_A, P_B, field
from benchmarks.timing import compare, ratio_heading, require, require_share, timed
from tennis_markov.core.arrays import Integers
from tennis_markov.draws.odds import random_draw_odds, seeded_draw_odds
from tennis_markov.draws.seeding import seeded_orders
from tennis_markov.players.parameters import PARAMETERS
from tennis_markov.scoring import equations
from tennis_markov.scoring.lengths import by_total
from tennis_markov.scoring.scores import Position

MILLION = 1_000_000


def run() -> None:
    ratio_heading()
    exact()
    other_sets()
    lengths()
    points()
    tournaments()
    seeded_draws()
    threads()


def exact() -> None:
    a, b = np.random.default_rng(1).uniform(0.5, 0.8, (2, MILLION))
    pairs = list(zip(a[:2000].tolist(), b[:2000].tolist(), strict=True))
    ours, whole, single, peer = timed(
        lambda: tm.match_probability(a, b, FIVE),
        lambda: equations.match(a, b, 5, equations.PLAIN_SET, False),
        lambda: [tm.match_probability(x, y, FIVE) for x, y in pairs],
        # tennisim's prob_match ignores `sets` from 0-0, so compose its parts.
        lambda: [prob_match_outcome(prob_set(x, y, 0, 0), 0, 0, 5)[0] for x, y in pairs],
    )
    require(np.allclose(ours[1], whole[1], 0, 1e-14), "NumPy")
    require(np.allclose([ours[1][: len(pairs)], single[1]], peer[1], 0, 1e-12), "tennisim")
    job, each = "Exact best-of-five, a million pairs", peer[0] / len(pairs)
    compare(job, "whole-array NumPy", ours[0] / MILLION, whole[0] / MILLION)
    compare(job, "tennisim", ours[0] / MILLION, each)
    compare("Exact, one pair per call", "tennisim", single[0] / len(pairs), each)


def other_sets() -> None:
    a, b = np.random.default_rng(3).uniform(0.5, 0.8, (2, MILLION))
    names = ("standard", "short", "fast4", "next-gen", "pro")
    standard, *others = timed(
        *(partial(tm.match_probability, a, b, tm.Format(5, set=x)) for x in names)
    )
    for name, (seconds, _) in zip(names[1:], others, strict=True):
        compare(
            f"Exact best of five {name} sets",
            "standard sets",
            seconds / MILLION,
            standard[0] / MILLION,
        )


def lengths() -> None:
    a, b = np.random.default_rng(2).uniform(0.5, 0.8, (2, MILLION))
    in_play, start = timed(
        lambda: tm.match_probability(a, b, FIVE, score="6-4 3-3 30-40"),
        lambda: tm.match_probability(a, b, FIVE),
    )
    compare("Exact from a score in play", "from 0-0", in_play[0] / MILLION, start[0] / MILLION)
    for format in (tm.BEST_OF_THREE, FIVE):
        ours, whole = timed(
            partial(tm.total_games, a, b, format),
            lambda f=format: np.stack(np.broadcast_arrays(*by_total(a, b, f, Position())), axis=-1),
            rounds=2,
        )
        require(np.allclose(ours[1][::97], whole[1][::97], 0, 1e-13), "NumPy's totals")
        job = f"`total_games`, best of {format.best_of}, a million pairs"
        compare(job, "whole-array NumPy", ours[0] / MILLION, whole[0] / MILLION)


def points() -> None:
    n, few = 300_000, 2000
    cases = {
        "iid": (None, baselines.IID),
        "hot hand": (tm.Effect("hot-hand"), baselines.HOT_HAND),
        "white noise": (tm.Effect("white-noise"), baselines.WHITE_NOISE),
    }
    for name, (effect, code) in cases.items():
        ours, plain = timed(
            partial(tm.simulate_matches, P_A, P_B, FIVE, n, 1, effect=effect, threads=1),
            partial(baselines.scalar_matches, P_A, P_B, code, n),
        )
        truth = tm.match_probability(P_A, P_B, FIVE, effect=effect)
        for wins in (ours[1].wins, plain[1]):
            require_share(wins, n, truth, name)
        compare(f"Point by point, {name}", "scalar Numba loop", ours[0] / n, plain[0] / n)
        if effect is None:
            random.seed(1)
            (peer,) = timed(lambda: sum(sim_match(P_A, P_B, best_of=5)[0] for _ in range(few)))
            require_share(peer[1], few, truth, "tennisim")
            compare("Point by point, iid", "tennisim", ours[0] / n, peer[0] / few)

    fits = field(2)
    ours, plain = timed(
        lambda: tm.simulate_head_to_head(*fits.to_dict("records"), FIVE, n, 1, threads=1),
        lambda: baselines.scalar_gaussian_matches(*fits[PARAMETERS].to_numpy(), 0.367, n),
    )
    for wins in (ours[1].wins, plain[1]):
        require_share(wins, n, tm.win_matrix(fits)[0, 1], "Gaussian draws")
    compare("Point by point, Gaussian draws", "scalar Numba loop", ours[0] / n, plain[0] / n)


def tournaments() -> None:
    wins, n = tm.win_matrix(field(128)), 100_000
    for name, odds in {"fixed": tm.draw_odds(wins), "random": random_draw_odds(wins)[0]}.items():
        ours, plain = timed(
            partial(tm.simulate_draws, wins, n=n, seed=1, random=name == "random", threads=1),
            partial(baselines.numpy_tournaments, wins, n, name == "random"),
        )
        best = odds[:, -1].argmax()
        for titles in (ours[1][best, -1], plain[1][-1, best]):
            require_share(titles, n, odds[best, -1], f"{name} draw")
        compare(f"128-player tournaments, {name}", "vectorised NumPy", ours[0] / n, plain[0] / n)


def seeded_draws() -> None:
    wins, n = tm.win_matrix(field(128)), 6400
    for seeded in (0, 16, 32):

        def drawn(seeded: int = seeded) -> Integers:
            return seeded_orders(128, seeded, n, np.random.default_rng(1))

        ours, solved, played = timed(
            partial(seeded_draw_odds, wins, seeded, n),
            lambda: baselines.numpy_draw_odds(wins, drawn()),
            lambda: baselines.numpy_play(wins, drawn(), np.random.default_rng(2)),
        )
        titles, errors = (x[:, -1] for x in ours[1])
        require(np.allclose(titles, solved[1], 0, 1e-3), f"{seeded} seeds")
        require_share(played[1][-1, titles.argmax()], n, titles.max(), f"{seeded} seeds, played")
        job = f"Odds before a draw of 128, {seeded} seeds"
        compare(job, "vectorised NumPy, solving each draw", ours[0] / n, solved[0] / n)
        # It takes this many times as many played tournaments to be as accurate.
        more = (titles * (1 - titles) / n).sum() / (errors**2).sum()
        compare(job, "vectorised NumPy, playing to equal error", ours[0] / n, played[0] * more / n)


def threads() -> None:
    wins, pair, n = tm.win_matrix(field(128)), field(2).to_dict("records"), 3 * MILLION
    jobs = {
        "matches": partial(tm.simulate_matches, P_A, P_B, FIVE),
        "Gaussian matches": partial(tm.simulate_head_to_head, *pair),
        "tournaments": partial(tm.simulate_draws, wins, random=True),
    }
    for name, job in jobs.items():
        two, one = timed(*(partial(job, n=n, seed=1, threads=count) for count in (2, 1)))
        require(np.array_equal(one[1], two[1]), f"{name} on two threads")
        compare(f"Two threads, {name}", "one thread", two[0] / n, one[0] / n)
