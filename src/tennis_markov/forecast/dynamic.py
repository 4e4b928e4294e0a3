"""The dynamic model: drifting serve and return skills, played out through the Markov chain."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.arrays import Chance, Floats
from tennis_markov.errors import InputError
from tennis_markov.forecast import kalman
from tennis_markov.forecast.fitted import fitted
from tennis_markov.forecast.kalman import Rows, Settings
from tennis_markov.forecast.schedule import Schedule, days, surface_codes
from tennis_markov.matches import vocabulary
from tennis_markov.matches.samples import YEAR, week_start
from tennis_markov.players.parameters import FIELD, OWN
from tennis_markov.scoring.probabilities import match_probability

# p(1 − p) for a tour server, in squared points per hundred.
_POINT_VARIANCE = 2300.0
# For a match without statistics: tour averages that turn its games into points.
_MARGIN_PER_GAME_SHARE, _POINTS_PER_GAME, _TYPICAL_WIN = 55.0, 6.3, (12, 8)
_AGES = (15, 42)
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
        self._rows, self._venues, self._visits = _rows(self.schedule)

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
        rows, ids = self._rows, pd.Index(list(entrants))
        today = rows.day[-1] + 7 if day is None else days(week_start(pd.Series([day])))[0]
        today = max(today, rows.day[-1])
        known = self._latest(today).reindex(ids)
        court: dict[str, Any] = {
            "surface": kalman.NO_SURFACE,
            "indoor": False,
            "venue": len(self._venues),
        }
        if event is not None:
            known = _entry_list(event).reindex(ids).combine_first(known).reindex(ids)
            surface, court["indoor"] = surface or event["surface"].iloc[0], _indoor(event)[0]
        if surface:
            court["surface"] = int(surface_codes(pd.Series([surface]))[0])
        if (
            event is not None
            and (place := (event["event"].iloc[0], court["surface"])) in self._venues
        ):
            court["venue"] = self._venues.get_loc(place)

        number = self.schedule.names.index.get_indexer(ids)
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
        strength, style, level = kalman.run(self.settings, _extended(rows, asked, len(ids)))

        recent = np.flatnonzero(rows.day >= rows.day[-1] - YEAR.days)
        unknown = newcomer & known["log_rank"].isna().to_numpy()
        table = {
            "player": list(entrants.values()),
            "strength": np.where(unknown, 0, strength[-len(ids) :, 0] - strength[recent].mean()),
            "style": np.where(unknown, style[recent].mean(), style[-len(ids) :, 0]),
            "level": level[-1],
            "fit": np.select([unknown, newcomer], [FIELD, "from rank"], OWN),
        }
        return pd.DataFrame(table, index=ids.rename("player_id"))

    def pair(self, a: Rating, b: Rating) -> tuple[Chance, Chance]:
        """Both serve chances for two ratings, which may come from different models' seasons."""
        strengths, styles = (a["strength"], b["strength"]), (a["style"], b["style"])
        return serve_chances(strengths, styles, (a["level"] + b["level"]) / 2, self.settings)

    def _latest(self, today: float) -> pd.DataFrame:
        """Each player's last known rank, and his age today."""
        rows = self._rows
        age = (rows.age + (today - rows.day[:, None]) / 365).clip(*_AGES)
        seen = pd.DataFrame({"log_rank": rows.log_rank.ravel(), "age": age.ravel()})
        latest = seen.groupby(rows.players.ravel()).last().assign(qualifier=0.0)
        return latest.set_axis(self.schedule.names.index)


def _rows(schedule: Schedule) -> tuple[Rows, pd.MultiIndex, pd.Index]:
    matches, points = schedule.matches, schedule.both("serve_points")
    shares = 100 * schedule.both("serve_won") / points
    margin, variance = shares[:, 0] - shares[:, 1], _POINT_VARIANCE * (1 / points).sum(axis=1)
    uncounted = np.flatnonzero(np.isnan(margin))
    codes, scores = pd.factorize(matches["score"].iloc[uncounted])
    games = np.array([vocabulary.games(x) for x in scores.tolist()], float).reshape(-1, 2)
    won, lost = np.where(games.any(axis=1, keepdims=True), games, _TYPICAL_WIN)[codes].T
    margin[uncounted] = _MARGIN_PER_GAME_SHARE * (won - lost) / (won + lost)
    variance[uncounted] = 4 * _POINT_VARIANCE / (_POINTS_PER_GAME * (won + lost))

    event, titles = pd.factorize(matches["event"])
    venue, keys = pd.factorize(event * 3 + schedule.surface)
    venues = pd.MultiIndex.from_arrays([titles[keys // 3], keys % 3])
    visit, visits = pd.factorize((schedule.players * (len(venues) + 1) + venue[:, None]).ravel())
    rows = Rows(
        starts=schedule.starts,
        day=schedule.day,
        surface=schedule.surface,
        indoor=_indoor(matches),
        venue=venue,
        players=schedule.players,
        visit=visit.reshape(-1, 2),
        log_rank=np.log(schedule.both("rank").clip(1)),
        age=schedule.both("age").clip(*_AGES),
        qualifier=np.column_stack(
            [matches[f"{side}_entry"] == "Q" for side in ("winner", "loser")]
        ),
        margin=margin,
        margin_variance=variance,
        serve=shares.mean(axis=1),
    )
    # Fresh arrays all have one Numba type, so the filter is compiled once.
    return Rows(*(np.array(column, order="C") for column in rows)), venues, pd.Index(visits)


def _indoor(matches: pd.DataFrame) -> np.ndarray:
    return np.asarray(matches["indoor"] | (matches["surface"] == "Carpet"))


def _entry_list(event: pd.DataFrame) -> pd.DataFrame:
    sides = pd.concat(
        pd.DataFrame(
            {
                "log_rank": np.log(event[f"{side}_rank"].clip(1)),
                "age": event[f"{side}_age"].clip(*_AGES),
                "qualifier": 1.0 * (event[f"{side}_entry"] == "Q"),
                "round": event["round"],
            }
        ).set_axis(event[f"{side}_id"])
        for side in ("winner", "loser")
    ).sort_values("round", kind="stable")
    return sides[~sides.index.duplicated()].drop(columns="round")


def _extended(rows: Rows, values: dict[str, Any], count: int) -> Rows:
    """`rows` with one more batch."""

    def longer(old: np.ndarray, value: Any) -> np.ndarray:
        new = np.empty((count, *old.shape[1:]), old.dtype)
        new.T[...] = value
        return np.concatenate([old, new])

    columns = {name: longer(getattr(rows, name), value) for name, value in values.items()}
    return Rows(starts=np.r_[rows.starts, rows.starts[-1] + count], **columns)
