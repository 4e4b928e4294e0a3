"""Are points independent?"""

from pathlib import Path

import numpy as np
import pandas as pd

from tennis_markov.download.sources import verified
from tennis_markov.points import effects
from tennis_markov.points.consequences import changes, consequences
from tennis_markov.points.drift import measure_effects
from tennis_markov.points.pressure import BOTH, BREAK_POINT, level_score_effects
from tennis_markov.points.reading import read_points
from tennis_markov.points.sequences import simulate
from tennis_markov.scoring.effects import Effect
from tennis_markov.scoring.formats import BEST_OF_THREE
from tennis_markov.study.new_data.chance import fixed_generator
from tennis_markov.study.new_data.stages import stage_tests

_BUSIEST = 30
_TRIAL_MATCHES, _TRIAL_REPLAYS = 20_000, 2
# What is planted: effects in points per hundred, and form's step after each game.
_TRIALS: dict[str, tuple[dict[str, float], float]] = {
    "independent points": ({}, 0.0),
    "a hot hand": ({"hot hand": 3.0}, 0.0),
    "weakness on break point": ({"break point": -3.0}, 0.0),
    "drifting form": ({}, 0.02),
}
_USUAL_SERVER = {"atp": 0.64, "wta": 0.56}


def measure(files: list[Path], tour: str) -> tuple[pd.DataFrame, ...]:
    """The tour's effects, its busiest players', and the tests of a match's stages."""
    record = read_points(map(verified, files))
    table, fits, drift, drifting = measure_effects(record.parts)
    points = sum(int(part.counts()[0].sum(dtype=float)) for part in record.parts)
    players = [
        effects.player_effects(fit, record.matches, _BUSIEST).assign(effect=name, tour=tour)
        for fit, (name,) in zip(fits, effects.MODELS[:3], strict=False)
    ]
    return (
        table.assign(tour=tour, drift=drift, matches=len(record.matches), points=points),
        pd.concat(players),
        stage_tests(record.parts, drifting).assign(tour=tour),
    )


def trials() -> pd.DataFrame:
    """The estimators on simulated matches between unequal players, where the truth is known."""
    tables, models = [], [*effects.MODELS[:2], effects.MODELS[-1]]
    for name, (planted, drift) in _TRIALS.items():
        generator = fixed_generator("trial", name)
        chances = generator.normal(0.63, 0.06, (_TRIAL_MATCHES, 2))
        shift = np.sum(
            [np.nan_to_num(x) * planted.get(k, 0) / 100 for k, x in effects.VARIABLES.items()],
            axis=0,
        )
        matches = [simulate(chances, BEST_OF_THREE, generator, shift, drift)]
        fits = effects.fit_models(matches, models=models, replays=_TRIAL_REPLAYS)
        table = pd.concat([effects.effects_table(fits, models), level_score_effects(matches)])
        table.insert(0, "simulated", name)
        measures = table["effect"].replace(dict.fromkeys([BREAK_POINT, BOTH], "break point"))
        tables.append(table.assign(planted=measures.map(planted)))
    return pd.concat(tables)


def measured_effects(measured: pd.DataFrame, amplitude: float) -> pd.DataFrame:
    """What each tour's effects do to its usual server, beside chapter 3's stress tests."""
    tables = [
        consequences(own, _USUAL_SERVER[tour]).assign(size=tour)
        for tour, own in measured.groupby("tour")
    ]
    p = _USUAL_SERVER["atp"]
    stress_tests = [
        {"size": "dissertation", "effect": kind.replace("-", " "), "p": p}
        | changes(Effect(kind, amplitude), p)
        for kind in ("hot-hand", "back-to-the-wall")
    ]
    table = pd.concat([*tables, pd.DataFrame(stress_tests)])
    return table[["size", *table.columns.drop("size")]]
