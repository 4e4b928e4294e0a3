"""Non-iid effects (§3.3.2, §3.4): a server's chance changes with the situation in his game."""

from dataclasses import dataclass

import numpy as np

from tennis_markov.arrays import Chance
from tennis_markov.errors import InputError
from tennis_markov.scoring.formats import Race

KINDS = ("white-noise", "hot-hand", "back-to-the-wall", "importance")
PLAIN, TRIGGERED, BREAK_POINT, FORTY_LOVE, GAME_POINT, LOVE_FORTY = range(6)


@dataclass(frozen=True)
class Effect:
    """Multiplies the server's chance by 1 ± `amplitude`, clipped to [0, 1].

    "hot-hand" raises it after a point won and "back-to-the-wall" after a point lost; with `random`,
    the change is uniform between −amplitude and +amplitude. "white-noise" makes that random change
    after every point. "importance" raises it on a game's most important point and lowers it on the
    least. `players` is "a", "b" or "both". Tiebreaks and the first point of a game are unchanged.
    """

    kind: str
    amplitude: float = 0.2
    players: str = "a"
    random: bool = False

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"kind must be one of {', '.join(KINDS)}, not {self.kind!r}")
        if not 0 <= self.amplitude <= 1:
            raise InputError(f"amplitude must lie in [0, 1], not {self.amplitude!r}")
        if self.players not in ("a", "b", "both"):
            raise InputError(f"players must be 'a', 'b' or 'both', not {self.players!r}")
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
