"""One model on one body of evidence."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from tennis_markov.draws.entrants import Entrant
from tennis_markov.errors import InputError
from tennis_markov.forecast.activity import activity
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.forecast.models import Kind, Model
from tennis_markov.forecast.other_tour import OtherTour
from tennis_markov.forecast.questions import Court, court_of
from tennis_markov.matches.parse.directory import Directory, UnknownNameError
from tennis_markov.players.parameters import OWN

_IDLE_NAMED = 5
_log = logging.getLogger(__name__)


@dataclass
class Informed:
    evidence: Evidence
    kind: Kind
    other_tour: OtherTour
    # By id, as an event lists them. Their names are tried first.
    entrants: Mapping[str, Entrant] = field(default_factory=dict)
    # When the match is to be played, if not on the evidence's own day.
    day: pd.Timestamp | None = None

    @cached_property
    def model(self) -> Model[Any]:
        return self.kind.build(self.evidence, self.day or self.evidence.day)

    @cached_property
    def activity(self) -> pd.DataFrame:
        return activity(self.evidence.history)

    def court(self, surface: str | None, indoor: bool) -> Court:
        return court_of(self.evidence.history, surface, indoor)

    def knows(self, name: str) -> bool:
        return bool(self._entered.fitting(name)) or self.evidence.knows(name)

    def entrant(self, name: str) -> Entrant:
        if isinstance(name, str) and self._entered.fitting(name):
            return self.entrants[self._entered.find(name)]
        try:
            key = self.evidence.find(name)
        except UnknownNameError as error:
            if advice := self.other_tour.advice(name):
                raise InputError(f"no player {name!r} in these matches.{advice}") from error
            raise
        return Entrant(key, self.evidence.names[key])

    @cached_property
    def _entered(self) -> Directory:
        return Directory(self.entrants, (entrant.name for entrant in self.entrants.values()))

    def rate(self, entrants: Sequence[Entrant], court: Court) -> tuple[Any, list[str]]:
        """The model's ratings, with a warning for each that rests on little or on old results."""
        ratings, fits = self.model.rate(entrants, court)
        for fit, count in Counter(fit for fit in fits if fit != OWN).items():
            who = entrants[0].name if len(entrants) == 1 else f"{count} of {len(entrants)} entrants"
            _log.warning("Too few matches to rate %s: %s", who, fit)
        last = self.activity["last_played"][self.activity["inactive"]]
        idle = [entrant for entrant in entrants if entrant.key in last.index]
        for key, name, *_ in idle[:_IDLE_NAMED]:
            _log.warning(
                "%s last played on %s, so the rating is an old one", name, last[key].date()
            )
        if idle[_IDLE_NAMED:]:
            _log.warning("%d more ratings are old: see last_played", len(idle) - _IDLE_NAMED)
        return ratings, fits
