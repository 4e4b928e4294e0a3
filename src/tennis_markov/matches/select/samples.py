"""Choose matches: the dissertation's sample, events, surfaces and windows."""

import numpy as np
import pandas as pd
import pyarrow as pa

from tennis_markov.core.arrays import Flags, Integers
from tennis_markov.errors import InputError
from tennis_markov.matches import schema
from tennis_markov.matches.parse import words
from tennis_markov.matches.parse.directory import Directory
from tennis_markov.matches.parse.names import fold
from tennis_markov.matches.schema import SIDES
from tennis_markov.matches.select.timeline import YEAR_DAYS

_SAME_EVENT = {"french open": "Roland Garros", "roland garros": "French Open"}


def played(matches: pd.DataFrame) -> pd.DataFrame:
    """Every match but walkovers."""
    return _where(matches, matches["outcome"].array != schema.WALKOVER)


def with_statistics(matches: pd.DataFrame) -> pd.DataFrame:
    counted = _where(matches, matches["winner_serve_points"].notna())
    if counted.empty:
        raise InputError(
            "none of these matches has serve statistics. Tour files have none before 1991, for "
            "Davis Cup before 2016, or for the WTA before 2003; your own need the columns "
            "winner_serve_points, winner_serve_won, loser_serve_points and loser_serve_won"
        )
    return counted


def lower_tier(matches: pd.DataFrame) -> pd.Series:
    """Qualifying matches, and those of Challengers and below."""
    return (matches["level"] == "lower") | matches["round"].isin(schema.QUALIFYING_ROUNDS)


def tour_level(matches: pd.DataFrame) -> pd.Series:
    """Main-draw matches of individual tour events."""
    return ~matches["level"].isin(schema.SIDE_LEVELS) & ~lower_tier(matches)


def dissertation_sample(
    matches: pd.DataFrame, retirements: bool = True, round_robin: bool = False
) -> pd.DataFrame:
    """Tour-level matches, without team events or any event that has a round-robin stage."""
    keep = tour_level(matches)
    if not round_robin:
        keep &= ~matches["event_id"].isin(matches["event_id"][matches["round"] == "RR"].unique())
    if not retirements:
        keep &= matches["outcome"] != schema.RETIRED
    return matches[keep]


def on_surface(matches: pd.DataFrame, surface: str) -> pd.DataFrame:
    chosen = matches[matches["surface"] == words.surface_name(surface)]
    if chosen.empty or not surface.strip():
        present = ", ".join(sorted(set(matches["surface"].unique()) - {""})) or "none"
        raise InputError(f"no matches on {surface!r}; the surfaces in these matches are: {present}")
    return chosen


def is_indoor(matches: pd.DataFrame) -> Flags:
    return np.asarray(matches["indoor"] | (matches["surface"] == "Carpet"))


def on_court(matches: pd.DataFrame, surface: str | None, indoor: bool) -> pd.DataFrame:
    """The matches on a surface, or on all; and only those indoors, if asked."""
    matches = matches if surface is None else on_surface(matches, surface)
    if indoor and not is_indoor(matches).any():
        raise InputError("none of these matches is marked as indoors")
    return matches[is_indoor(matches)] if indoor else matches


def find_event(matches: pd.DataFrame, name: str, season: int | None = None) -> pd.DataFrame:
    """The matches of an event's latest edition, or of its edition in `season`."""
    pool = matches if season is None else matches[matches["season"] == season]
    titles = [title for title in pool["event"].unique() if title]
    by_key = {fold(title): title for title in titles}
    if fold(name) not in by_key:
        name = _held_at(pool, name) or _SAME_EVENT.get(fold(name), name)
    opening = [key for key in by_key if key.startswith(f"{fold(name)} ")]
    if fold(name) not in by_key and len(opening) == 1:
        name = opening[0]
    key = Directory(by_key, by_key.values(), f"{season or ''} event".strip()).find(name)
    editions = pool[pool["event"].isin([title for title in titles if fold(title) == key])]
    latest = editions.sort_values("date", kind="stable")["event_id"].iloc[-1]
    return editions[editions["event_id"] == latest]


def _held_at(matches: pd.DataFrame, place: str) -> str:
    """The name of the event last held there, for files that name events after their sponsors."""
    if "location" not in matches:
        return ""
    places = [x for x in matches["location"].unique() if x and fold(x) == fold(place)]
    held = matches[matches["location"].isin(places) & (matches["event"] != "")]
    titles = sorted(held["event"][held["season"] == held["season"].max()].unique())
    if len(titles) > 1:
        raise InputError(f"{place!r} could be {' or '.join(titles)}")
    return "".join(titles)


def window_through(matches: pd.DataFrame, name: str, season: int) -> pd.DataFrame:
    """Events that start after the previous edition of `name` did, up to and including this one."""
    start = find_event(matches, name, season)["date"].min()
    try:
        previous = find_event(matches, name, season - 1)["date"].min()
    except InputError:
        previous = start - pd.Timedelta(days=YEAR_DAYS)
    return matches[(matches["date"] > previous) & (matches["date"] <= start)]


def number_players(matches: pd.DataFrame) -> tuple[Integers, pd.Series]:
    """Each match's winner and loser as numbers, in two rows; and the names by id, in that order."""

    # Arrow directly, because pandas' overhead would be most of the time to rank a season.
    def both(suffix: str) -> pa.ChunkedArray:
        sides = (pa.chunked_array(pa.array(matches[side + suffix].array)) for side in SIDES)
        return pa.chunked_array(
            [chunk for side in sides for chunk in side.chunks], pa.large_string()
        )

    coded = both("_id").dictionary_encode().combine_chunks()
    numbers, seen_at = (
        coded.indices.to_numpy().astype(np.intp),
        np.empty(len(coded.dictionary), np.intp),
    )
    seen_at[numbers] = np.arange(len(numbers))
    ids, names = (pd.array(x, dtype="str") for x in (coded.dictionary, both("").take(seen_at)))
    return numbers.reshape(2, -1), pd.Series(names, pd.Index(ids, name="player_id"), copy=False)


def player_names(matches: pd.DataFrame) -> pd.Series:
    """Each player's name, by id."""
    return number_players(matches)[1]


def player_directory(matches: pd.DataFrame) -> Directory:
    names = player_names(matches)
    return Directory(names.index, names)


def _where(matches: pd.DataFrame, keep: pd.Series) -> pd.DataFrame:
    return matches if keep.all() else matches[keep]
