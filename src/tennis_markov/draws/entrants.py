"""A draw, and its players with whatever it says of them."""

from collections.abc import Sequence
from math import nan
from typing import NamedTuple

OPEN_PLACE = "? line"
USUAL_ADVANCE = 2


class Entrant(NamedTuple):
    # His id; for someone with no matches, a key that no player has.
    key: str
    name: str
    rank: float = nan
    age: float = nan
    qualifier: bool = False
    # Whether an event's own list says that he has no rank. Otherwise his last one stands.
    unranked: bool = False
    # Whether he has played in the main draw already.
    has_begun: bool = False

    @property
    def is_open(self) -> bool:
        """Whether this is a place still to be filled, as by a qualifier."""
        return self.key.startswith(OPEN_PLACE)


class Draw(NamedTuple):
    # In order, with None for a bye.
    places: Sequence[Entrant | None]
    # Each place's round-robin group; none in a knockout.
    groups: Sequence[str] = ()
    # How many of each group go on.
    advance: int = USUAL_ADVANCE
    # If the draw is still to be made, its number of seeds. `places` then has the best first.
    seeded: int | None = None

    @property
    def entrants(self) -> list[Entrant]:
        return [entrant for entrant in self.places if entrant]
