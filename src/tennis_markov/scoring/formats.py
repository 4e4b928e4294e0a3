"""The rules of tennis. Games, tiebreaks, sets and matches are all races to a target."""

from collections.abc import Callable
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
    # In a tiebreak, who serves each point in turn. A served the first.
    serving: str = "ABBA"

    def opener_serves(self, points_played: int) -> bool:
        return self.serving[points_played % len(self.serving)] == "A"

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
    "standard": SetRules(Race(6, tiebreak_at=6), TIEBREAK),
    "short": SetRules(Race(4, tiebreak_at=4), TIEBREAK),
    "fast4": SetRules(Race(4, margin=1, tiebreak_at=3), Race(5, margin=1, serving="AABBAABBB")),
    "next-gen": SetRules(Race(4, margin=1, tiebreak_at=3), TIEBREAK),
    "pro": SetRules(Race(8, tiebreak_at=8), TIEBREAK),
}
# Each makes the last set's rules from those of the other sets.
FINAL_SETS: dict[str, Callable[[SetRules], SetRules]] = {
    "tiebreak": lambda usual: usual,
    "advantage": lambda usual: SetRules(Race(usual.games.target), TIEBREAK),
    "tiebreak-10": lambda usual: SetRules(usual.games, _LONG_TIEBREAK),
    "tiebreak-at-12": lambda usual: SetRules(Race(usual.games.target, tiebreak_at=12), TIEBREAK),
    "match-tiebreak": lambda _: SetRules(Race(1, margin=1, tiebreak_at=0), _LONG_TIEBREAK),
}


@dataclass(frozen=True)
class Format:
    """How a match is scored.

    Args:
        best_of: 1, 3 or 5 sets.
        final_set: "tiebreak", like the other sets; "advantage", two clear games; "tiebreak-10", a
            tiebreak to ten points; "tiebreak-at-12", seven points at 12-12; or "match-tiebreak",
            ten points in place of the set.
        no_ad: Whether one point decides at deuce, as is usual in Fast4 and Next Gen sets.
        set: "standard", to six games with a seven-point tiebreak at 6-6; "short", to four with one
            at 4-4; "pro", to eight with one at 8-8; "next-gen", to four with one at 3-3; or
            "fast4", to four with a tiebreak to five points at 3-3.

    Raises:
        InputError: A value is none of these.

    Example:
        >>> tm.Format(best_of=5) == tm.BEST_OF_FIVE
        True
        >>> print(tm.Format(best_of=5, set="next-gen", no_ad=True))
        best of 5 next-gen sets, no-ad
    """

    best_of: int = 3
    final_set: str = "tiebreak"
    no_ad: bool = False
    set: str = "standard"

    def __post_init__(self) -> None:
        check_choice("best_of", self.best_of, (1, 3, 5))
        check_choice("final_set", self.final_set, FINAL_SETS)
        check_flag("no_ad", self.no_ad)
        check_choice("set", self.set, SETS)

    def __str__(self) -> str:
        words = f"best of {self.best_of}"
        if self.set != "standard":
            words = f"one {self.set} set" if self.best_of == 1 else f"{words} {self.set} sets"
        if self.final_set != "tiebreak":
            words += f" ({self.final_set} final set)"
        return f"{words}, no-ad" if self.no_ad else words

    @cached_property
    def game(self) -> Race:
        return Race(4, margin=1 if self.no_ad else 2)

    @cached_property
    def sets(self) -> Race:
        return Race(int(self.best_of) // 2 + 1, margin=1)

    @cached_property
    def usual_set(self) -> SetRules:
        return SETS[self.set]

    @cached_property
    def last_set(self) -> SetRules:
        return FINAL_SETS[self.final_set](self.usual_set)

    @cached_property
    def first_serve_matters(self) -> bool:
        """Only a tiebreak that one point can decide gives the players unequal turns to serve."""
        return self.usual_set.tiebreak.margin == 1

    def set_rules(self, sets_played: int) -> SetRules:
        return self.last_set if sets_played == self.best_of - 1 else self.usual_set


ONE_SET = Format(best_of=1)
BEST_OF_THREE = Format()
BEST_OF_FIVE = Format(best_of=5)


def amended(
    own: Format, best_of: int | None, final_set: str | None, no_ad: bool, set: str | None
) -> Format:
    """An event's or a league's format, but for what is given. Another kind of set starts afresh."""
    if set not in (None, own.set):
        # A pro set is a whole match.
        own = Format(best_of=1 if set == "pro" else 3, set=str(set))
    return Format(best_of or own.best_of, final_set or own.final_set, no_ad or own.no_ad, own.set)
