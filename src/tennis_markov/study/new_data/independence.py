"""Are points independent?"""

from pathlib import Path

import numpy as np
import pandas as pd

from tennis_markov.download.sources import verified
from tennis_markov.points import effects
from tennis_markov.points.consequences import changes, consequences
from tennis_markov.points.reading import read_points
from tennis_markov.points.sequences import simulate
from tennis_markov.scoring.effects import Effect
from tennis_markov.scoring.formats import BEST_OF_THREE
from tennis_markov.study.labels import seed_for

_BUSIEST = 30
# The stored measurements must not change with the config's seed.
_SEED = 2012
_TRIAL_MATCHES = 20_000
# What is planted: effects in points per hundred, and form's step after each game.
_TRIALS: dict[str, tuple[dict[str, float], float]] = {
    "independent points": ({}, 0.0),
    "a hot hand": ({"hot hand": 3.0}, 0.0),
    "weakness on break point": ({"break point": -3.0}, 0.0),
    "drifting form": ({}, 0.02),
}
_USUAL_SERVER = {"atp": 0.64, "wta": 0.56}


def measure(files: list[Path], tour: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tour's effects, and its busiest players'."""
    record = read_points(map(verified, files))
    fits = effects.fit_models(record.parts)
    points = sum(int(part.counts()[0].sum(dtype=float)) for part in record.parts)
    table = effects.effects_table(fits).assign(
        tour=tour, matches=len(record.matches), points=points
    )
    players = [
        effects.player_effects(fit, record.matches, _BUSIEST).assign(effect=name, tour=tour)
        for fit, (name,) in zip(fits, effects.MODELS[:3], strict=False)
    ]
    return table, pd.concat(players)


def both_tours(tours: pd.DataFrame) -> pd.DataFrame:
    return tours[["tour", *tours.columns.drop("tour")]]


def trials() -> pd.DataFrame:
    """The estimator on simulated matches between unequal players, where the truth is known."""
    tables, models = [], [*effects.MODELS[:2], effects.MODELS[-1]]
    for name, (planted, drift) in _TRIALS.items():
        generator = np.random.default_rng(seed_for(_SEED, "trial", name))
        chances = generator.normal(0.63, 0.06, (_TRIAL_MATCHES, 2))
        shift = np.sum(
            [np.nan_to_num(x) * planted.get(k, 0) / 100 for k, x in effects.VARIABLES.items()],
            axis=0,
        )
        matches = simulate(chances, BEST_OF_THREE, generator, shift, drift)
        table = effects.effects_table(
            effects.fit_models([matches], seed_for(_SEED, name), models), models
        )
        table.insert(0, "simulated", name)
        tables.append(table.assign(planted=table["effect"].map(planted)))
    return pd.concat(tables)


def effect_curves(measured: pd.DataFrame, amplitude: float) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The changes for each tour's usual server, and for every server."""

    def at(p: dict[str, np.ndarray]) -> pd.DataFrame:
        tables = [
            consequences(own, p[tour]).assign(size=tour) for tour, own in measured.groupby("tour")
        ]
        for kind in ("hot-hand", "back-to-the-wall"):
            guessed = {
                "effect": kind.replace("-", " "),
                "p": p["atp"],
                **changes(Effect(kind, amplitude), p["atp"]),
            }
            tables.append(pd.DataFrame(guessed).assign(size="dissertation"))
        table = pd.concat(tables)
        return table[["size", *table.columns.drop("size")]]

    usual = {tour: np.array([p]) for tour, p in _USUAL_SERVER.items()}
    return at(usual), at(dict.fromkeys(_USUAL_SERVER, np.linspace(0.4, 0.8, 41)))
