"""The dynamic model: drifting serve and return skills, played out through the Markov chain."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.arrays import Chance, Floats
from tennis_markov.errors import InputError
from tennis_markov.forecast import kalman
from tennis_markov.forecast.fitted import fitted
from tennis_markov.forecast.kalman import Settings
from tennis_markov.forecast.rows import AGES, entry_list, extended, is_indoor, match_rows
from tennis_markov.forecast.schedule import Schedule, days, surface_codes
from tennis_markov.matches.samples import YEAR, week_start
from tennis_markov.players.parameters import FIELD, OWN
from tennis_markov.scoring.probabilities import match_probability

Rating = Mapping[str, Any]


def serve_chances(
    strengths: tuple[Any, Any], styles: tuple[Any, Any], level: Any, settings: Settings
) -> tuple[Chance, Chance]:
    """Both players' chances on serve. Shrinking the edge allows for what is not known of them."""
    middle = level + (styles[0] + styles[1]) / 2
    edge = settings.shrink * (strengths[0] - strengths[1]) / 2
    return np.clip((middle + edge) / 100, 0.02, 0.98), np.clip((middle - edge) / 100, 0.02, 0.98)


class DynamicModel:
    def __init__(self, matches: pd.DataFrame, settings: Settings | None = None) -> None:
        self.schedule = Schedule(matches)
        if not len(self.schedule.day):
            raise InputError("there are no earlier matches to learn from")
        self.settings = settings or Settings(**fitted()["dynamic"])
        self._rows, self._venues, self._visits = match_rows(self.schedule)

    def forecasts(self, chosen: np.ndarray, settings: Settings | None = None) -> Floats:
        """The winner's chance in the chosen matches of the schedule, each from earlier ones."""
        settings = settings or self.settings
        strength, style, level = kalman.run(settings, self._rows)
        p_a, p_b = serve_chances(tuple(strength.T), tuple(style.T), level, settings)
        chances = np.empty(len(chosen))
        for format, has_format in self.schedule.formats.items():
            rows = chosen & has_format
            chances[rows] = match_probability(np.asarray(p_a)[rows], np.asarray(p_b)[rows], format)
        return chances[chosen]

    def ratings(
        self,
        entrants: Mapping[str, str],
        day: pd.Timestamp | None = None,
        surface: str | None = None,
        event: pd.DataFrame | None = None,
    ) -> pd.DataFrame:
        """The entrants' ratings on `day`, by default the week after the last match, by id.

        `event` holds the matches of an event to come. Only its court and its entrants' ranks, ages
        and entries are read. Entrants of whom nothing is known get the field's mean rating.
        """
        rows, count = self._rows, len(entrants)
        # The field is the last year's players, rated on the same court and weighted by matches.
        appearances = np.bincount(rows.players[rows.day >= rows.day[-1] - YEAR.days].ravel())
        field = np.flatnonzero(appearances)
        ids = pd.Index([*entrants, *self.schedule.names.index[field]])
        today = rows.day[-1] + 7 if day is None else days(week_start(pd.Series([day])))[0]
        today = max(today, rows.day[-1])
        known = self._latest(today)
        court: dict[str, Any] = {
            "surface": kalman.NO_SURFACE,
            "indoor": False,
            "venue": len(self._venues),
        }
        if event is not None:
            known = entry_list(event).combine_first(known)
            surface, court["indoor"] = surface or event["surface"].iloc[0], is_indoor(event)[0]
        if surface:
            court["surface"] = int(surface_codes(pd.Series([surface]))[0])
        if (
            event is not None
            and (place := (event["event"].iloc[0], court["surface"])) in self._venues
        ):
            court["venue"] = self._venues.get_loc(place)

        known, number = known.reindex(ids), self.schedule.names.index.get_indexer(ids)
        newcomer = number < 0
        number[newcomer] = len(self.schedule.names) + np.arange(newcomer.sum())
        visit = self._visits.get_indexer(number * (len(self._venues) + 1) + court["venue"])
        # Each entrant is rated by a row in which he meets himself and nothing is learned.
        asked = court | dict.fromkeys(["margin", "margin_variance", "serve"], np.nan)
        asked |= {
            "day": today,
            "players": number,
            "visit": np.where(visit < 0, len(self._visits), visit),
        }
        asked |= {name: known[name].to_numpy(float) for name in ("log_rank", "age")}
        asked["qualifier"] = known["qualifier"].eq(1).to_numpy()
        strength, style, level = kalman.run(self.settings, extended(rows, asked, len(ids)))

        rated = np.c_[strength[-len(ids) :, 0], style[-len(ids) :, 0]]
        average = np.average(rated[count:], axis=0, weights=appearances[field])
        unknown = newcomer & known["log_rank"].isna().to_numpy()
        rated[unknown] = average
        table = {
            "player": list(entrants.values()),
            "strength": rated[:count, 0] - average[0],
            "style": rated[:count, 1],
            "level": level[-1],
            "fit": np.select([unknown, newcomer], [FIELD, "from rank"], OWN)[:count],
        }
        return pd.DataFrame(table, index=ids[:count].rename("player_id"))

    def pair(self, a: Rating, b: Rating) -> tuple[Chance, Chance]:
        """Both serve chances for two ratings, which may come from different models' seasons."""
        strengths, styles = (a["strength"], b["strength"]), (a["style"], b["style"])
        return serve_chances(strengths, styles, (a["level"] + b["level"]) / 2, self.settings)

    def _latest(self, today: float) -> pd.DataFrame:
        """Each player's last known rank, and his age today."""
        rows = self._rows
        age = (rows.age + (today - rows.day[:, None]) / 365).clip(*AGES)
        seen = pd.DataFrame({"log_rank": rows.log_rank.ravel(), "age": age.ravel()})
        latest = seen.groupby(rows.players.ravel()).last().assign(qualifier=0.0)
        return latest.set_axis(self.schedule.names.index)
