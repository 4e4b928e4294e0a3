"""Simulated and exact chances across the whole range of A's serve (Figures 3.3-3.7, 3.12-3.15)."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Chance
from tennis_markov.scoring.effects import Effect
from tennis_markov.scoring.formats import BEST_OF_FIVE, Format
from tennis_markov.scoring.probabilities import game_probability, match_probability
from tennis_markov.scoring.simulation import Simulation, simulate_games, simulate_matches
from tennis_markov.study.labels import seeds

_FORMATS = {"set": Format(best_of=1), "match": BEST_OF_FIVE}
_SPECTRUM = tuple(round(0.1 * i, 1) for i in range(1, 10))
_GRID = np.linspace(0, 1, 201)
_SIMULATED_EVERY = 10


class Curve(NamedTuple):
    contest: str
    opponents: tuple[float, ...] = (0.5,)
    effect: str | None = None
    # Random effects are also shown at a tenth and a hundredth of the trials.
    random: bool = False


CURVES = {
    "game": Curve("game"),
    "set": Curve("set"),
    "match": Curve("match"),
    "set_spectrum": Curve("set", _SPECTRUM),
    "match_spectrum": Curve("match", _SPECTRUM),
    "white_noise": Curve("game", effect="white-noise", random=True),
    "importance_set": Curve("set", _SPECTRUM[1::2], "importance"),
    "importance_match": Curve("match", _SPECTRUM[1::2], "importance"),
    "random_hot_hand": Curve("game", effect="hot-hand", random=True),
    "random_back_to_the_wall": Curve("game", effect="back-to-the-wall", random=True),
    "hot_hand": Curve("game", effect="hot-hand"),
    "back_to_the_wall": Curve("game", effect="back-to-the-wall"),
}


def exact(contest: str, p_a: Chance, p_b: Chance, effect: Effect | None = None) -> Chance:
    if contest == "game":
        return game_probability(p_a, effect=effect)
    return match_probability(p_a, p_b, _FORMATS[contest], effect=effect)


def simulated(
    contest: str, p_a: float, p_b: float, n: int, seed: int, effect: Effect | None = None
) -> Simulation:
    if contest == "game":
        return simulate_games(p_a, n, seed, effect=effect, threads=1)
    return simulate_matches(p_a, p_b, _FORMATS[contest], n, seed, effect=effect, threads=1)


def curve(name: str, trials: int, seed: int, amplitude: float = 0.0) -> pd.DataFrame:
    """Exact values on a fine grid, with simulated ones at every twentieth of the range."""
    contest, opponents, kind, random = CURVES[name]
    effect = Effect(kind, amplitude, random=random) if kind else None
    sizes = [max(trials // 100, 1), max(trials // 10, 2), trials] if random else [trials]
    next_seed, tables = seeds(seed, "curve", name), []
    for p_b in opponents:
        for n in sizes:
            table = pd.DataFrame(
                {"contest": contest, "effect": kind, "p_b": p_b, "trials": n, "p_a": _GRID}
            )
            runs = {
                row: simulated(contest, p_a, p_b, n, next(next_seed), effect)
                for row, p_a in table["p_a"][::_SIMULATED_EVERY].items()
            }
            table["iid"], table["exact"] = (exact(contest, _GRID, p_b, e) for e in (None, effect))
            table["simulated"] = pd.Series({row: run.probability for row, run in runs.items()})
            # From the exact chance, because a share of 0 or 1 would claim to have no error.
            error = np.sqrt(table["exact"] * (1 - table["exact"]) / n)
            tables.append(table.assign(standard_error=error[list(runs)]))
    return pd.concat(tables)
