"""The files that hold a tour's seasons: pinned ones, and live ones for a season in progress."""

import logging
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from itertools import chain
from numbers import Integral
from pathlib import Path

from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.download import live, sources
from tennis_markov.download.pins import Tier, checksum, is_pinned, is_whole, pins, tour_named
from tennis_markov.download.transfer import UnreachableError
from tennis_markov.errors import InputError

_log = logging.getLogger(__name__)


@explains_wrong_types
def season_files(seasons: int | Iterable[int], tour: str = "atp") -> list[Path]:
    """Download the match files of a tour's seasons, unless they are here already.

    Pinned files are kept in data/raw if the current folder has one, and in the user's cache
    otherwise. A season that the pins do not hold whole comes from the publisher's live files.

    Args:
        seasons: A year, or several.
        tour: "atp" or "wta".

    Returns:
        Paths for `read_matches`.

    Raises:
        InputError: There is no such season, or its file is out of reach or corrupt.

    Source:
        TennisMyLife and Jeff Sackmann; docs/data.md has their terms.

    Example:
        >>> tm.season_files(1950)
        Traceback (most recent call last):
        tennis_markov.errors.InputError: no pinned matches for 1950: there are 1968 to 2026...
    """
    return main_files(tour_named(tour).main, as_seasons(seasons), ())


def as_seasons(seasons: int | Iterable[int]) -> list[int]:
    listed = list(seasons) if isinstance(seasons, Iterable) else [seasons]
    if not all(
        isinstance(x, Integral) or (isinstance(x, str) and len(x) == 4 and x.isdigit())
        for x in listed
    ):
        raise InputError(f"seasons must be years, such as 2024, not {seasons!r}")
    return list(map(int, listed))


def season_on(day: date) -> int:
    """The tour's first events start in the last week of December."""
    return (day + timedelta(days=8)).year


def main_files(tier: Tier, wanted: Sequence[int], helpful: Sequence[int]) -> list[Path]:
    """The files of these seasons. A `helpful` one that is out of reach is only missed."""
    seasons = _existing(tier, [*helpful, *wanted])
    for season in set(wanted) - set(seasons):
        checksum(tier.collection, season)
    fresh, in_play = _live_files(tier, seasons)
    for season in seasons:
        if is_whole(tier.collection, season) or fresh[season]:
            continue
        if is_pinned(tier.collection, season):
            _log.warning("Without the live file, %d is only the part of it that was pinned", season)
        elif season in wanted and not (in_play and season == season_on(date.today())):
            raise InputError(
                f"the season {season} is not pinned, and its live file is out of reach. "
                "Try again, or pass your own copy with --matches."
            )
    pinned = _pinned_files(tier.collection, [x for x in seasons if not fresh.get(x)], wanted)
    by_season = fresh | {season: [path] for season, path in pinned.items()}
    return [path for season in seasons for path in by_season.get(season, ())] + in_play


def lower_files(tier: Tier, seasons: Sequence[int]) -> list[Path]:
    """All that is within reach. Live files only add to the pinned ones, which are sounder."""
    seasons = _existing(tier, seasons)
    fresh, in_play = _live_files(tier, seasons)
    pinned = _pinned_files(tier.collection, seasons, ())
    return [*pinned.values(), *chain(*fresh.values()), *in_play]


def _existing(tier: Tier, seasons: Sequence[int]) -> list[int]:
    first, current = int(min(pins()[tier.collection]["sha256"])), season_on(date.today())
    return [season for season in dict.fromkeys(seasons) if first <= season <= current]


def _live_files(tier: Tier, seasons: Sequence[int]) -> tuple[dict[int, list[Path]], list[Path]]:
    """Those within reach of each season that the pins lack in part, and of the events in play."""
    by_season = {}
    for season in seasons:
        if not is_whole(tier.collection, season):
            paths = (live.season_file(name.format(season)) for name in tier.live_seasons)
            by_season[season] = [path for path in paths if path]
    # At the turn of the year, an event in play may belong to the season that is ending.
    recent = max(by_season, default=0) >= season_on(date.today()) - 1
    in_play = live.in_play_file(tier.in_play) if recent else None
    return by_season, [in_play] if in_play else []


def _pinned_files(
    collection: str, seasons: Sequence[int], wanted: Sequence[int]
) -> dict[int, Path]:
    folder, host_answers = sources.download_folder(), True
    files: dict[int, Path] = {}
    seasons = [season for season in seasons if is_pinned(collection, season)]
    absent = [x for x in seasons if not sources.raw_file(collection, x, folder).exists()]
    for season in sorted(seasons, key=lambda x: x not in wanted):
        if season in absent and not host_answers:
            continue
        done = sum(x in absent for x in files)
        try:
            files[season] = sources.fetch(
                collection, season, folder, f" ({done + 1} of {len(absent)})"
            )
        except sources.NotFetchedError as error:
            if season in wanted:
                raise
            host_answers = not isinstance(error.__cause__, UnreachableError)
    if missed := [str(x) for x in seasons if x not in files]:
        _log.warning(
            "Going on without the %s of %s, which could not be fetched",
            collection,
            ", ".join(missed),
        )
    return files
