"""Each effect beside what drifting form alone would give.

Drift is the simplest rival to every effect. A server in a bad patch loses points in runs and faces
more break points, so he seems streaky and nervous though the score never touches him.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.points.effects import MODELS, Fit, effects_table, fit_models, own_chances
from tennis_markov.points.pressure import level_score_effects
from tennis_markov.points.sequences import Sequences, simulate
from tennis_markov.scoring.formats import Format

# Drift shows in this effect, and a true hot hand does not.
SIGN_OF_DRIFT = "each of the last two points"
_TRIAL_DRIFT, _MOST_DRIFT = 0.025, 0.1
_SIMULATED_MATCHES, _MOST_COPIES = 30_000, 500


class Measured(NamedTuple):
    effects: pd.DataFrame
    fits: list[Fit]
    # The deviation of a server's step in form from one game to the next.
    drift: float
    # The same pairings played again, several times over, with that drift and no other effect.
    drifting: list[Sequences]


def measure_effects(parts: Sequence[Sequences], seed: int = 0) -> Measured:
    fits, generator = fit_models(parts, seed), np.random.default_rng([seed, 1])
    real = _all_effects(parts, fits)
    chances = own_chances(parts)
    copies = min(-(-_SIMULATED_MATCHES // sum(len(own) for _, own in chances)), _MOST_COPIES)

    games = np.concatenate([part.totals().games.sum(axis=1) for part in parts]).mean()

    def played_with(drift: float) -> list[Sequences]:
        return [
            simulate(np.tile(own, (copies, 1)), format, generator, drift=drift)
            for format, own in _leaving_room(chances, drift**2 * games / 3)
        ]

    trial_fits = fit_models(played_with(_TRIAL_DRIFT), seed, MODELS[-1:], replays=1)
    drift = _drift_for(real, effects_table(trial_fits, MODELS[-1:]))
    drifting = played_with(drift)
    rival = _all_effects(drifting, fit_models(drifting, seed, replays=1))
    return Measured(real.assign(under_drift=rival["estimate"]), fits, drift, drifting)


def _leaving_room(
    chances: list[tuple[Format, Floats]], variance: float
) -> list[tuple[Format, Floats]]:
    """A random walk's mean has this variance. The servers start closer together by as much."""
    every = np.concatenate([own for _, own in chances])
    kept = np.sqrt(max(1 - variance / max(every.var(), 1e-9), 0))
    return [(format, every.mean() + kept * (own - every.mean())) for format, own in chances]


def _all_effects(parts: Sequence[Sequences], fits: list[Fit]) -> pd.DataFrame:
    return pd.concat([effects_table(fits), level_score_effects(parts)], ignore_index=True)


def _drift_for(real: pd.DataFrame, trial: pd.DataFrame) -> float:
    """The sign of drift grows with the variance of the step."""
    wanted, found = (x.set_index("effect").at[SIGN_OF_DRIFT, "estimate"] for x in (real, trial))
    if not (wanted > 0 and found > 0):
        return 0.0
    return min(_TRIAL_DRIFT * float(np.sqrt(wanted / found)), _MOST_DRIFT)
