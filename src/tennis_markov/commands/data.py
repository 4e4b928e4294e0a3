"""From the data options to the matches that a command may use."""

import logging
from argparse import Namespace
from collections.abc import Sequence

import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.matches import samples, vocabulary
from tennis_markov.matches.dates import readings
from tennis_markov.matches.reader import read_matches
from tennis_markov.matches.sources import checksum, pins, season_files

# Further back than this changes the dynamic model's log loss by under 0.0001.
DYNAMIC_WARM_UP = 6
_log = logging.getLogger(__name__)


def load(options: Namespace, seasons: Sequence[int], earlier: int) -> pd.DataFrame:
    """The user's files; or the pinned `seasons`, with `earlier` more before each."""
    if options.matches:
        matches = read_matches(options.matches, date_order=options.date_order)
    elif seasons:
        for season in seasons:
            checksum("matches", season)
        known = pins()["matches"]["sha256"]
        needed = {season - back for season in seasons for back in range(earlier + 1)}
        matches = read_matches(season_files(s for s in sorted(needed) if str(s) in known))
    else:
        raise InputError("say which matches to use, with --season YEAR or --matches FILE")
    if not options.dissertation_sample:
        return matches
    sample = samples.dissertation_sample(matches)
    _log.info(
        "Left out %s matches of team and round-robin events", f"{len(matches) - len(sample):,}"
    )
    if sample.empty:
        raise InputError("--dissertation-sample leaves no matches")
    return sample


def evidence(options: Namespace, dynamic: bool, season: int | None = None) -> Evidence:
    """What the options allow. `season` is a player's own, and overrides --season and --as-of."""
    day = None if season else as_of(options)
    newest = int(max(pins()["matches"]["sha256"]))
    seasons = [season] if season else options.season or ([min(day.year, newest)] if day else [])
    matches = load(options, seasons, DYNAMIC_WARM_UP if dynamic else int(day is not None))
    surface = surface_of(options, matches)
    if day:
        return Evidence.before(matches, day, surface)
    if options.matches and not season:
        return Evidence(matches, matches, surface=surface)
    window = matches[matches["season"].isin(seasons)]
    if window.empty:
        raise InputError(f"there are no matches of {season} in these files")
    return Evidence(window, matches[matches["season"] <= max(seasons)], surface=surface)


def surface_of(options: Namespace, matches: pd.DataFrame) -> str | None:
    if options.surface is None:
        return None
    surface = vocabulary.surface_name(options.surface)
    # The dynamic model can forecast for a standard court that these matches lack.
    if surface not in vocabulary.SURFACES:
        samples.on_surface(matches, surface)
    return surface


def as_of(options: Namespace) -> pd.Timestamp | None:
    if options.as_of is None:
        return None
    try:
        day_first, month_first = readings(options.as_of)
    except ValueError:
        day_first = month_first = None
    chosen = {"day-first": [day_first], "month-first": [month_first]}
    days = set(chosen.get(options.date_order, [day_first, month_first])) - {None}
    if len(days) != 1:
        problem = "is ambiguous" if days else "is not a date"
        raise InputError(f"--as-of {options.as_of} {problem}: write it as YYYY-MM-DD")
    return pd.Timestamp(days.pop())


def describe(given: Evidence) -> str:
    """The evidence in a few words, for a title."""
    seasons = sorted(set(given.window["season"].unique()) - {0})
    period = "–".join(map(str, sorted({*seasons[:1], *seasons[-1:]})))
    if given.day:
        period = f"as of {given.day:%Y-%m-%d}"
    return ", ".join(filter(None, [period, (given.surface or "").lower()])) or "all matches"
