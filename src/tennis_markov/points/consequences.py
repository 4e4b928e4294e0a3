"""Put measured effects into the exact chain."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Chance
from tennis_markov.scoring.effects import Effect
from tennis_markov.scoring.formats import BEST_OF_FIVE, Race
from tennis_markov.scoring.probabilities import game_probability, match_probability


@dataclass(frozen=True)
class MeasuredEffect(Effect):
    """Adds to A's chance after a point that he won, and on break point against him."""

    after_a_win: float = 0.0
    on_break_point: float = 0.0

    def situation(
        self, game: Race, a_serves: bool, points: tuple[int, int], server_won: bool | None
    ) -> int:
        return a_serves * (bool(server_won) + 2 * game.is_over(points[0], points[1] + 1))

    def mean_chance(self, p: Chance, situation: int) -> Chance:
        return np.clip(
            p + self.after_a_win * (situation % 2) + self.on_break_point * (situation // 2), 0, 1
        )


def consequences(effects: pd.DataFrame, p: Chance) -> pd.DataFrame:
    """How far each effect moves a hold, and a best-of-five match between equals if only A has it.

    As in chapter 3, an effect adds to his usual chance. The intervals are those of its size.
    """
    sizes, tables = effects.set_index("effect")[["estimate", "low", "high"]].dropna() / 100, []
    for name, field in (("hot hand", "after_a_win"), ("break point", "on_break_point")):
        if name in sizes.index:
            table: dict[str, object] = {"effect": name, "p": np.atleast_1d(p)}
            for suffix, size in zip(("", "_low", "_high"), sizes.loc[name], strict=True):
                effect = MeasuredEffect("hot-hand", 0, **{field: size})
                table |= {f"{k}{suffix}": x for k, x in changes(effect, p).items()}
            tables.append(pd.DataFrame(table))
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame()


def changes(effect: Effect, p: Chance) -> dict[str, Chance]:
    return {
        "hold": game_probability(p, effect=effect) - game_probability(p),
        "match": match_probability(p, p, BEST_OF_FIVE, effect=effect) - 0.5,
    }
