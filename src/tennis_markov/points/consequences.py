"""Put measured effects into the exact chain."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Chance
from tennis_markov.points.pressure import BREAK_POINT
from tennis_markov.scoring.effects import PLAIN, Effect
from tennis_markov.scoring.formats import BEST_OF_FIVE, Race
from tennis_markov.scoring.probabilities import game_probability, match_probability

_SIZES = {"estimate": "", "low": "_low", "high": "_high", "under_drift": "_under_drift"}
_AFTER_A_WIN, _AFTER_A_LOSS, _ON_BREAK_POINT = 1, 2, 3


@dataclass(frozen=True)
class MeasuredEffect(Effect):
    """Adds to A's chance on serve, by the last point of the game and on break point."""

    kind: str = "hot-hand"
    after_a_win: float = 0.0
    after_a_loss: float = 0.0
    on_break_point: float = 0.0

    def situation(
        self, game: Race, a_serves: bool, points: tuple[int, int], server_won: bool | None
    ) -> int:
        if not a_serves or server_won is None:
            return PLAIN
        last_point = _AFTER_A_WIN if server_won else _AFTER_A_LOSS
        if game.is_over(points[0], points[1] + 1):
            return _ON_BREAK_POINT + last_point
        return last_point

    def mean_chance(self, p: Chance, situation: int) -> Chance:
        on_break_point, last_point = divmod(situation, _ON_BREAK_POINT)
        change = (0.0, self.after_a_win, self.after_a_loss)[last_point]
        if on_break_point:
            change += self.on_break_point
        return np.clip(p + change, 0, 1)


def consequences(effects: pd.DataFrame, p: float) -> pd.DataFrame:
    """How far each effect moves a hold, and a best-of-five match between equals if only A has it.

    The hot hand is a gap, after a win less after a loss, and what it does depends on where the gap
    lies. It is placed as measured against a game's first point, and so as to keep his mean chance.
    Each end of an interval has every size at that end of its own.
    """
    rows: dict[str, dict[str, Chance]] = {}
    for column, suffix in _SIZES.items():
        for name, sizes in _placed(effects.set_index("effect")[column] / 100, p).items():
            if np.isfinite(list(sizes.values())).all():
                moved = changes(MeasuredEffect(**sizes), p)  # type: ignore[arg-type]
                rows.setdefault(name, {"p": p}).update({k + suffix: x for k, x in moved.items()})
    table = pd.DataFrame.from_dict(rows, orient="index")
    for contest in table.columns.intersection(["hold", "match"]):
        ends = [f"{contest}_low", f"{contest}_high"]
        table[ends] = np.sort(table[ends], axis=1)
    return table.dropna().rename_axis("effect").reset_index()


def _placed(size: pd.Series, p: float) -> dict[str, dict[str, float]]:
    gap = size["hot hand"]
    return {
        "hot hand": {
            "after_a_win": size["after a point won"],
            "after_a_loss": size["back to the wall"],
        },
        "hot hand, mean kept": {"after_a_win": (1 - p) * gap, "after_a_loss": -p * gap},
        "break point": {"on_break_point": size[BREAK_POINT]},
    }


def changes(effect: Effect, p: Chance) -> dict[str, Chance]:
    return {
        "hold": game_probability(p, effect=effect) - game_probability(p),
        "match": match_probability(p, p, BEST_OF_FIVE, effect=effect) - 0.5,
    }
