"""The rules of tennis. Games, tiebreaks, sets and matches are all races to a target."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tennis_markov.core.limits import check_choice, check_flag


class Race(NamedTuple):
    """First to `target`, by `margin`, unless a tiebreak settles it at `tiebreak_at` all."""

    target: int
    margin: int = 2
    tiebreak_at: int | None = None
    # Level scores this far apart are the same position, serving order included.
    period: int = 1

    def is_over(self, a: int, b: int) -> bool:
        if min(a, b) == self.tiebreak_at and a != b:
            return True
        return max(a, b) >= self.target and abs(a - b) >= self.margin

    def is_reachable(self, a: int, b: int) -> bool:
        if self.margin == 1 and min(a, b) >= self.target:
            return False
        if self.tiebreak_at is not None and min(a, b) > self.tiebreak_at:
            return False
        return a == b or not self.is_over(max(a, b) - 1, min(a, b))

    def is_deuce(self, a: int, b: int) -> bool:
        """Level, with no end but two in a row."""
        return self.margin == 2 and self.tiebreak_at is None and a == b >= self.target - 1

    def fold(self, a: int, b: int) -> tuple[int, int]:
        """The lowest score that is the same position."""
        surplus = min(a, b) - (self.target - 1)
        if self.tiebreak_at is not None or surplus < self.period:
            return a, b
        repeats = surplus - surplus % self.period
        return a - repeats, b - repeats


class SetRules(NamedTuple):
    games: Race
    tiebreak: Race


TIEBREAK = Race(7, period=2)
_LONG_TIEBREAK = Race(10, period=2)
SETS = {
    "tiebreak": SetRules(Race(6, tiebreak_at=6), TIEBREAK),
    "advantage": SetRules(Race(6), TIEBREAK),
    "tiebreak-10": SetRules(Race(6, tiebreak_at=6), _LONG_TIEBREAK),
    "tiebreak-at-12": SetRules(Race(6, tiebreak_at=12), TIEBREAK),
    "match-tiebreak": SetRules(Race(1, margin=1, tiebreak_at=0), _LONG_TIEBREAK),
}


def opener_serves(points_played: int) -> bool:
    """Whether the next point of a tiebreak is served by whoever served its first: A BB AA BB."""
    return points_played % 4 in (0, 3)


@dataclass(frozen=True)
class Format:
    """How a match is scored. Every set but the last has a seven-point tiebreak at 6-6.

    Args:
        best_of: 1, 3 or 5 sets.
        final_set: "tiebreak", seven points at 6-6; "advantage", two clear games; "tiebreak-10", ten
            points at 6-6; "tiebreak-at-12", seven points at 12-12; or "match-tiebreak", ten points
            in place of the set.
        no_ad: Whether one point decides at deuce.

    Raises:
        InputError: A value is none of these.

    Example:
        >>> tm.Format(best_of=5) == tm.BEST_OF_FIVE
        True
    """

    best_of: int = 3
    final_set: str = "tiebreak"
    no_ad: bool = False

    def __post_init__(self) -> None:
        check_choice("best_of", self.best_of, (1, 3, 5))
        check_choice("final_set", self.final_set, SETS)
        check_flag("no_ad", self.no_ad)

    @cached_property
    def game(self) -> Race:
        return Race(4, margin=1 if self.no_ad else 2)

    @cached_property
    def sets(self) -> Race:
        return Race(int(self.best_of) // 2 + 1, margin=1)

    def set_rules(self, sets_played: int) -> SetRules:
        return SETS[self.final_set if sets_played == self.best_of - 1 else "tiebreak"]


ONE_SET = Format(best_of=1)
BEST_OF_THREE = Format()
BEST_OF_FIVE = Format(best_of=5)
