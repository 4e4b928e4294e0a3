"""A match as a mixture of Markov chains, one for each way that the players' form may fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from operator import add
from typing import NamedTuple

import numpy as np

from tennis_markov.core.arrays import Chance, Floats, Integers
from tennis_markov.scoring.chain import Chain
from tennis_markov.scoring.formats import Format, SetRules
from tennis_markov.scoring.lengths import in_brief
from tennis_markov.scoring.pairs import for_each_pair
from tennis_markov.scoring.probabilities import before_the_toss
from tennis_markov.scoring.scorelines import final_tallies, likelihood
from tennis_markov.scoring.scores import Position, openings

_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(7)
_WEIGHTS /= _WEIGHTS.sum()
_LEAST_CHANCE = 0.02
# A forecast of certainty that fails would otherwise score infinity.
SUREST = 1e-6
_SUREST_LOG_ODDS = np.log((1 - SUREST) / SUREST)
_SECANT_STEPS = 8
_NOTHING: tuple[int, ...] = (0, 0, 0, 0)
# A score that no day could give leaves the days as they were.
_LEAST_LIKELIHOOD = 1e-250


class Form(NamedTuple):
    """Both players' chances on serve. The last axis lists the possible days."""

    p_a: Floats
    p_b: Floats
    weights: Floats

    def expected(self, function: Callable[..., Sequence[Chance]], *arguments: Hashable) -> Floats:
        """The mean over the days of each of a scoring function's results."""
        values = for_each_pair(function, self.p_a, self.p_b, *arguments)
        return (self.weights[..., None, :] @ values)[..., 0, :]

    def in_brief(self, format: Format) -> Floats:
        """A's chance, that of straight sets, the mean games, and the chance of a tiebreak."""
        return self.expected(in_brief, format)

    def given(self, position: Position, format: Format) -> Form:
        """By Bayes' rule: the days on which this score is likelier count for more."""
        fit = for_each_pair(likelihood, self.p_a, self.p_b, format, position)[..., 0]
        weights = self.weights * (fit + _LEAST_LIKELIHOOD)
        return self._replace(weights=weights / weights.sum(axis=-1, keepdims=True))

    def endings(self, format: Format) -> tuple[Integers, Floats]:
        """For one pair: each final (A's sets, B's sets, A's games, B's games), and its chance."""
        chain, starts = Chain(self.p_a, self.p_b, format), openings(format)
        chances: dict[tuple[int, ...], float] = defaultdict(float)
        for start in starts:
            for ending, chance in final_tallies(chain, start, _one_set, _added, _NOTHING).items():
                chances[ending] += (chance * self.weights).sum() / len(starts)
        return np.array(list(chances)), np.array(list(chances.values()))

    def mean(self, function: Callable[[Floats, Floats], Floats]) -> Floats:
        return (function(self.p_a, self.p_b) * self.weights).sum(axis=-1)


def _one_set(games: tuple[int, int], _: SetRules) -> tuple[int, ...]:
    return int(games[0] > games[1]), int(games[1] > games[0]), *games


def _added(so_far: tuple[int, ...], more: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(add, so_far, more, strict=True))


def log_odds(chance: Floats) -> Floats:
    chance = np.clip(chance, SUREST, 1 - SUREST)
    return np.log(chance / (1 - chance))


def logistic(z: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.clip(z, -_SUREST_LOG_ODDS, _SUREST_LOG_ODDS)))


def serve_chances(middle: Floats, lead: Floats) -> tuple[Floats, Floats]:
    """Two chances with this mean and this difference."""
    a, b = (np.clip(middle + x / 2, _LEAST_CHANCE, 1 - _LEAST_CHANCE) for x in (lead, -lead))
    return a, b


def varying(middle: Floats, lead: Floats, spread: Floats) -> Form:
    """The difference between the two chances is normal, with this mean and deviation."""
    middle, lead, spread = (np.asarray(x)[..., None] for x in (middle, lead, spread))
    return Form(*serve_chances(middle, lead + spread * _NODES), _WEIGHTS)


def with_chance(chance: Floats, middle: Floats, spread: Floats, format: Format) -> Form:
    """The varying form at which A has this chance of the match."""

    def excess(lead: Floats) -> Floats:
        form = varying(middle, lead, spread)
        return log_odds(form.mean(lambda a, b: before_the_toss(a, b, format))) - wanted

    wanted = log_odds(chance)
    last, last_excess = 0 * wanted, -wanted
    lead = np.tanh(wanted / 12) * 7 * np.hypot(0.075, spread)
    for _ in range(_SECANT_STEPS):
        now = excess(lead)
        change = now - last_excess
        step = now * (lead - last) / np.where(np.abs(change) > 1e-14, change, np.inf)
        last, last_excess, lead = lead, now, lead - step.clip(-0.1, 0.1)
    return varying(middle, lead, spread)
