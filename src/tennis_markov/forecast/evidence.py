"""What a forecast or a ranking may know, and the choice of it."""

import logging
from dataclasses import dataclass, replace
from functools import cached_property

import pandas as pd

from tennis_markov.download.pins import FIRST_SEASON_WITH_STATISTICS, is_whole, tour_named
from tennis_markov.download.seasons import season_on
from tennis_markov.errors import InputError
from tennis_markov.matches.parse.directory import Directory, UnknownNameError
from tennis_markov.matches.select import samples, timeline
from tennis_markov.matches.select.archive import Archive

# A tour's forecast learns from its own season and this many before. More do not improve it.
SEASONS_REMEMBERED = 6
_LONGER_THAN_ANY_BREAK = pd.Timedelta(weeks=9)
# Their winter break is shorter than this.
_CHALLENGERS_BREAK = pd.Timedelta(weeks=7)
_log = logging.getLogger(__name__)


@dataclass
class Evidence:
    # The matches asked about: whole seasons or files, or the 52 weeks before `day`.
    window: pd.DataFrame
    # Those and all earlier ones.
    history: pd.DataFrame
    day: pd.Timestamp | None = None

    @classmethod
    def before(cls, matches: pd.DataFrame, day: pd.Timestamp, quiet: bool = False) -> Evidence:
        history = timeline.before(matches, day, quiet)
        window = timeline.past_year(history, day)
        if history.empty:
            raise InputError(f"there are no matches before {day:%Y-%m-%d}")
        if (latest := timeline.last_played(history)) < day - _LONGER_THAN_ANY_BREAK:
            _log.warning("The latest match is from %s, long before the date asked", latest.date())
        return cls(window, history, day)

    def on(self, surface: str | None, indoor: bool) -> pd.DataFrame:
        """The window's matches on such a court."""
        return samples.on_court(self.require_window(), surface, indoor)

    def require_window(self) -> pd.DataFrame:
        """For whatever has no use for earlier matches."""
        if self.window.empty:
            raise InputError(f"there are no matches in the 52 weeks before {self.day:%Y-%m-%d}")
        return self.window

    @cached_property
    def names(self) -> dict[str, str]:
        return dict(samples.player_names(self.history).to_dict())

    @property
    def seasons(self) -> list[int]:
        return sorted(set(self.window["season"].unique()) - {0})

    @property
    def has_statistics(self) -> bool:
        return bool(self.history["winner_serve_points"].notna().any())

    @property
    def period(self) -> str:
        """The evidence in a few words, for a title."""
        if self.day:
            return f"as of {self.day:%Y-%m-%d}"
        seasons = self.seasons
        return "–".join(map(str, sorted({*seasons[:1], *seasons[-1:]}))) or "all matches"

    def find(self, name: str) -> str:
        """A player's id. A surname need be unique only among the window's players."""
        present = isinstance(name, str) and self._present.fitting(name)
        return (self._present if present else self._everyone).find(name)

    def knows(self, name: str) -> bool:
        return bool(self._present.fitting(name) or self._everyone.fitting(name))

    @cached_property
    def _present(self) -> Directory:
        return samples.player_directory(self.window)

    @cached_property
    def _everyone(self) -> Directory:
        return Directory(self.names, self.names.values())


def choose(
    archive: Archive, warm_up: int, day: pd.Timestamp | None = None, season: int | None = None
) -> Evidence:
    """The 52 weeks before `day`; or a player's own `season`; or else all that the archive names.

    `warm_up` earlier seasons are downloaded too, for a model that learns from them.
    """
    if season:
        matches = archive.load([season], range(season - warm_up, season))
        chosen = Evidence(
            matches[matches["season"] == season], matches[matches["season"] <= season]
        )
        if chosen.window.empty:
            raise InputError(f"there are no matches of {season} in these files")
    elif day:
        last = season_on(day)
        first = min(last - warm_up, season_on(day - pd.Timedelta(days=timeline.YEAR_DAYS)))
        matches = archive.load(archive.seasons, range(first, last + 1))
        chosen = Evidence.before(remembered(matches, min([last, *archive.seasons])), day)
    else:
        return whole_seasons(archive, warm_up)
    return settled(archive, chosen)


def remembered(matches: pd.DataFrame, season: int) -> pd.DataFrame:
    kept = is_remembered(matches, season)
    return matches if kept.all() else matches[kept]


def is_remembered(matches: pd.DataFrame, season: int) -> pd.Series:
    """All but a tour's seasons that are too old to inform this one. A league keeps all of its."""
    return (matches["tour"] == "") | (matches["season"] >= season - SEASONS_REMEMBERED)


def settled(archive: Archive, chosen: Evidence) -> Evidence:
    """Say where downloaded matches end, and keep the lower tiers out of the window."""
    chosen.window = archive.asked_about(chosen.window)
    latest = timeline.last_played(chosen.window)
    if archive.downloads and pd.notna(latest):
        unfinished = not is_whole(
            tour_named(archive.tour).collection, season_on(chosen.day or latest)
        )
        _log.log(
            logging.WARNING if unfinished else logging.INFO,
            "The last match used is dated %s",
            latest.date(),
        )
        if archive.lower_tier:
            warn_of_missing_challengers(chosen.history, latest)
    return chosen


def warn_of_missing_challengers(
    history: pd.DataFrame, latest: pd.Timestamp, advice: str = ""
) -> None:
    if pd.isna(latest) or latest.year < FIRST_SEASON_WITH_STATISTICS:
        return
    last = timeline.last_played(history[history["level"] == "lower"])
    if pd.isna(last) or last < latest - _CHALLENGERS_BREAK:
        since = "" if pd.isna(last) else f" since {last:%Y-%m-%d}"
        _log.warning(
            "The Challengers%s are missing, so forecasts are less sure, most of all for players "
            "outside the top 100%s",
            since,
            advice,
        )


def whole_seasons(archive: Archive, warm_up: int, since: int = 0) -> Evidence:
    return settled(archive, _whole_seasons(archive, warm_up, since))


def _whole_seasons(archive: Archive, warm_up: int, since: int = 0) -> Evidence:
    seasons = archive.seasons
    spans = (range(max(season - warm_up, since), season) for season in seasons)
    earlier = sorted({year for span in spans for year in span} - set(seasons))
    matches = archive.load(seasons, earlier)
    if archive.own is not None:
        return Evidence(matches[~matches["season"].isin(earlier)] if earlier else matches, matches)
    window = matches[matches["season"].isin(seasons)]
    if window.empty:
        raise InputError(f"there are no matches of {', '.join(map(str, seasons))} yet")
    return Evidence(window, matches[matches["season"] <= max(seasons)])


def event_named(
    archive: Archive, name: str, warm_up: int, day: pd.Timestamp | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Its latest edition, or that of `day`'s season; and all the matches that may inform it."""
    if day and archive.downloads:
        archive = replace(archive, seasons=sorted({*archive.seasons, season_on(day)}))
    elif archive.is_unnamed:
        recent = choose(archive, 1, today()).window
        archive = replace(archive, seasons=[int(samples.find_event(recent, name)["season"].max())])
    asked = _whole_seasons(archive, max(warm_up, 1))
    pool = asked.window[asked.window["season"] <= season_on(day)] if day else asked.window
    try:
        event = samples.find_event(archive.asked_about(pool), name)
    except UnknownNameError:
        # A Challenger is found too, but only if no tour event has the name.
        event = samples.find_event(pool, name)
    timeline.require_dates(event)
    return event, remembered(asked.history, event["season"].max())


def today() -> pd.Timestamp:
    return pd.Timestamp.today().normalize()
