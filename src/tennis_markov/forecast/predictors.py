"""What is known of a player besides his results. Each predictor is declared here, once.

Learning, asking, tuning, the table of ideas and a forecast's causes all read `PREDICTORS`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tennis_markov.core.arrays import Floats
from tennis_markov.forecast.careers import Careers
from tennis_markov.forecast.kalman import TYPICAL_AGE, TYPICAL_LOG_RANK, Settings
from tennis_markov.forecast.rows import NO_SURFACE, QUALIFIED, QUALIFIED_EARLIER, USUAL_MIX, Rows

# Matches in the tour's usual mix that are added to each player's schedule.
_SCHEDULE_PRIOR = 5


@dataclass
class Facts:
    rows: Rows
    careers: Careers
    _values: dict[str, Floats] = field(default_factory=dict)

    def of(self, predictor: Predictor) -> Floats:
        """Worked out once, however many profiles use it."""
        if predictor.name not in self._values:
            self._values[predictor.name] = predictor.value(self)
        return self._values[predictor.name]


class Predictor(NamedTuple):
    # Its weight has this name in fitted.json.
    name: str
    # The cause that it counts towards, when a forecast is explained.
    cause: str
    words: str
    # For each row and side. NaN stands for having no rank, whose worth each profile sets.
    value: Callable[[Facts], Floats]


def _age(facts: Facts) -> Floats:
    return np.nan_to_num(facts.rows.age - TYPICAL_AGE)


def _rank(facts: Facts) -> Floats:
    return facts.rows.log_rank - TYPICAL_LOG_RANK


def _best_rank(facts: Facts) -> Floats:
    best = facts.careers.best_log_rank
    return np.where(np.isinf(best), np.nan, best - TYPICAL_LOG_RANK)


def _just_qualified(facts: Facts) -> Floats:
    return (facts.rows.entry == QUALIFIED).astype(float)


def _qualified_earlier(facts: Facts) -> Floats:
    return (facts.rows.entry == QUALIFIED_EARLIER).astype(float)


def _surface_share(facts: Facts) -> Floats:
    """Players enter the events that suit them, so a schedule shows a specialist early."""
    played = facts.careers.on_surface
    here = _on_this_surface(facts.rows, played / USUAL_MIX)
    share = (here + _SCHEDULE_PRIOR) / (played @ np.ones(3) + _SCHEDULE_PRIOR)
    return np.where(facts.rows.has_surface[:, None], np.log(share), 0.0)


def _surface_recent(facts: Facts) -> Floats:
    return np.log1p(_on_this_surface(facts.rows, facts.careers.recently))


def _venue_experience(facts: Facts) -> Floats:
    return np.log1p(facts.careers.visits)


def _style(facts: Facts) -> Floats:
    return facts.careers.style


def _style_speed(facts: Facts) -> Floats:
    return facts.careers.style * facts.careers.speed[:, None]


def _lay_off(facts: Facts) -> Floats:
    """Without the lower tiers on record, a player who dropped to them would look idle."""
    return np.where(facts.rows.all_tiers[:, None], np.log1p(facts.careers.weeks_away), 0.0)


def _on_this_surface(rows: Rows, by_surface: Floats) -> Floats:
    here = by_surface[np.arange(len(rows.surface)), :, rows.surface % NO_SURFACE]
    return np.where(rows.has_surface[:, None], here, 0.0)


PREDICTORS = (
    Predictor("age", "age", "age itself, beside growth", _age),
    Predictor("rank", "ranking", "official rank itself, beside its pull", _rank),
    Predictor("best_rank", "ranking", "best rank so far", _best_rank),
    Predictor("qualifier", "qualifying", "a qualifier's first match", _just_qualified),
    Predictor("qualifier_later", "qualifying", "a qualifier's later matches", _qualified_earlier),
    Predictor("surface_share", "surface", "share of the schedule on the surface", _surface_share),
    Predictor("surface_recent", "surface", "recent matches on the surface", _surface_recent),
    Predictor("venue_experience", "venue", "earlier matches at the venue", _venue_experience),
    Predictor("style", "style of play", "a game that leans on the serve", _style),
    Predictor("style_speed", "style of play", "leaning on the serve on a fast court", _style_speed),
    Predictor("lay_off", "lay-off", "time away from the tour", _lay_off),
)


class Profile(NamedTuple):
    """The filter's settings, and the weight of each predictor in use."""

    settings: Settings
    weights: Mapping[str, float]

    @classmethod
    def of(cls, values: Mapping[str, float]) -> Profile:
        settings = Settings(**{x: values[x] for x in Settings._fields if x in values})
        return cls(settings, {x.name: values[x.name] for x in PREDICTORS if values.get(x.name)})

    def effects(self, facts: Facts) -> dict[Predictor, Floats]:
        """What each predictor adds to each player's strength."""
        unranked = self.settings.unranked - TYPICAL_LOG_RANK
        values = {x: facts.of(x) for x in PREDICTORS if x.name in self.weights}
        return {
            x: self.weights[x.name] * np.where(np.isnan(value), unranked, value)
            for x, value in values.items()
        }

    def known(self, facts: Facts) -> Floats:
        return sum(self.effects(facts).values(), np.zeros(facts.rows.players.shape))
