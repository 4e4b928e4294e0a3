"""Non-iid effects (§3.3.2, §3.4): a server's chance changes with the situation in his game."""

from dataclasses import dataclass
from numbers import Real

import numpy as np

from tennis_markov.core.arrays import Chance
from tennis_markov.core.limits import check_choice, check_flag
from tennis_markov.errors import InputError
from tennis_markov.scoring.formats import Race

KINDS = ("white-noise", "hot-hand", "back-to-the-wall", "importance")
PLAIN, TRIGGERED, BREAK_POINT, FORTY_LOVE, GAME_POINT, LOVE_FORTY = range(6)


@dataclass(frozen=True)
class Effect:
    """A departure from independent points, which multiplies the server's chance by 1 ± `amplitude`.

    The chance is clipped to [0, 1]. Tiebreaks and the first point of a game are unchanged.

    Args:
        kind: "hot-hand" raises it after a point won, and "back-to-the-wall" after a point lost.
            "importance" raises it on a game's most important point and lowers it on the least.
            "white-noise" makes a random change after every point.
        amplitude: The relative size of the change.
        players: Whose service games: "a", "b" or "both".
        random: Whether the change is uniform between −amplitude and +amplitude.

    Raises:
        InputError: A value is out of range.

    Source:
        §3.3.2 and §3.4.

    Example:
        >>> round(tm.match_probability(0.6, 0.6, tm.BEST_OF_FIVE, effect=tm.Effect("hot-hand")), 3)
        0.758
    """

    kind: str
    amplitude: float = 0.2
    players: str = "a"
    random: bool = False

    def __post_init__(self) -> None:
        check_choice("kind", self.kind, KINDS)
        if not (isinstance(self.amplitude, Real) and 0 <= self.amplitude <= 1):
            raise InputError(f"amplitude must lie in [0, 1], not {self.amplitude!r}")
        check_choice("players", self.players, ("a", "b", "both"))
        check_flag("random", self.random)
        if self.random and self.kind == "importance":
            raise InputError("the importance effect has no random form")

    @property
    def needs_last_point(self) -> bool:
        return self.kind in ("hot-hand", "back-to-the-wall")

    @property
    def is_noise(self) -> bool:
        return self.random or self.kind == "white-noise"

    def situation(
        self, game: Race, a_serves: bool, points: tuple[int, int], server_won: bool | None
    ) -> int:
        """Classify the next point of a service game. `points` has the server's first."""
        if self.players == ("b" if a_serves else "a") or points == (0, 0):
            return PLAIN
        if self.kind == "white-noise":
            return TRIGGERED
        if self.needs_last_point:
            return TRIGGERED if server_won == (self.kind == "hot-hand") else PLAIN
        lopsided = {(3, 0): FORTY_LOVE, (0, 3): LOVE_FORTY}
        # Without advantages, the deciding point outranks all others for any server.
        close = (
            {(3, 3): TRIGGERED}
            if game.margin == 1
            else {(2, 3): BREAK_POINT, (3, 4): BREAK_POINT, (3, 2): GAME_POINT, (4, 3): GAME_POINT}
        )
        return (lopsided | close).get(points, PLAIN)

    def interval(self, p: Chance, situation: int) -> tuple[Chance, Chance]:
        """The centre and half-width of the server's chance, before clipping."""
        change = p * self.amplitude
        if self.is_noise:
            return p, change * (situation == TRIGGERED)
        # A weak server's most and least important points mirror a strong server's.
        strong = 1.0 * (p >= 0.5)
        direction = (0.0, 1.0, strong, -strong, 1.0 - strong, strong - 1.0)[situation]
        return p + direction * change, 0.0 * p

    def mean_chance(self, p: Chance, situation: int) -> Chance:
        """The server's chance after clipping, averaged over any noise."""
        centre, width = self.interval(p, situation)
        if not self.is_noise:
            return np.minimum(centre, 1.0)
        excess = np.maximum(centre + width - 1.0, 0.0)
        return centre - excess**2 / (4.0 * np.where(excess > 0, width, 1.0))
