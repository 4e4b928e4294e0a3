"""Rate someone of whom nothing is known as entrants of his kind have really played."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.forecast import form, skills
from tennis_markov.forecast.league import League
from tennis_markov.forecast.rows import QUALIFIED, Rows
from tennis_markov.forecast.skills import Skills
from tennis_markov.scoring.formats import BEST_OF_THREE

# Matches that make an opponent a yardstick, and the latest entrants that stand for their kind.
_ESTABLISHED, _LATEST_OF_A_KIND = 5, 600
_EVEN_MATCHES_ADDED = 2.0
_TRIAL_SHIFTS = np.linspace(-40, 40, 81)
# A kind is refitted when its count changes in one of this many leading binary digits.
_DIGITS = 5


class Typical(NamedTuple):
    strength: float
    variance: float
    style: float


class Strangers:
    def __init__(
        self, rows: Rows, scored: Flags, rated: Callable[[Integers, Integers, League], Skills]
    ) -> None:
        """`rated` gives the players of these rows and sides, as they were rated beforehand."""
        self._rows, self._scored, self._rated = rows, scored, rated
        self._fits: dict[tuple[bool, int, League], Typical] = {}

    @cached_property
    def earlier_matches(self) -> Integers:
        """How many each row's players had played before its batch."""
        starts, players = self._rows.starts, self._rows.players
        batch = np.repeat(np.arange(len(starts) - 1), 2 * np.diff(starts))
        place = pd.Series(batch).groupby(players.ravel()).rank(method="min")
        return np.asarray(place, int).reshape(-1, 2) - 1

    def typical(self, qualifier: bool, stop: int, league: League) -> Typical | None:
        """From the rows before `stop`. A newcomer is never rated above a qualifier."""
        newcomer, qualified = (self._of_kind(kind, stop, league) for kind in (False, True))
        if qualifier:
            return qualified or newcomer
        if not (newcomer and qualified):
            return newcomer
        return qualified._replace(strength=min(newcomer.strength, qualified.strength))

    @cached_property
    def kinds(self) -> dict[bool, tuple[Integers, ...]]:
        """The rows and sides of qualifiers' first matches, and of other players' debuts."""
        scored, earlier = self._scored[:, None], self.earlier_matches
        qualified = self._rows.entry == QUALIFIED
        debut = (earlier == 0) & (earlier[:, ::-1] >= _ESTABLISHED) & ~qualified
        return {True: np.nonzero(scored & qualified), False: np.nonzero(scored & debut)}

    def _of_kind(self, qualifier: bool, stop: int, league: League) -> Typical | None:
        row, side = self.kinds[qualifier]
        count = int(np.searchsorted(row, stop))
        if not count:
            return None
        count -= count % 2 ** max(count.bit_length() - _DIGITS, 0)
        key = qualifier, count, league
        if key not in self._fits:
            latest = slice(max(count - _LATEST_OF_A_KIND, 0), count)
            self._fits[key] = self._fit(row[latest], side[latest], league)
        return self._fits[key]

    def _fit(self, row: Integers, side: Integers, league: League) -> Typical:
        """The strength at which they would have won as often as they did.

        It is held as firmly as their opponents' were. More doubt would flatten the odds, and give
        a stranger chances against the best that real ones do not have.
        """
        own, other = self._rated(row, side, league), self._rated(row, 1 - side, league)
        trials, variance = own.strength.mean() + _TRIAL_SHIFTS, other.variance.mean()
        alike = own._replace(strength=trials[:, None], variance=np.array(variance))
        expected = skills.chance(alike, other, BEST_OF_THREE).sum(axis=1)
        expected += _EVEN_MATCHES_ADDED * form.logistic(_TRIAL_SHIFTS / 5)
        won = (side == 0).sum() + _EVEN_MATCHES_ADDED / 2
        strength = np.interp(won, expected, trials)
        return Typical(float(strength), float(variance), float(own.style.mean()))
