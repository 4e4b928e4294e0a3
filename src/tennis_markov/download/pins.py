"""The public collections, each file pinned by commit and checksum in pins.json."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

from tennis_markov.core.limits import check_choice
from tennis_markov.errors import InputError

FIRST_SEASON_WITH_STATISTICS = 1991


class Collection(TypedDict):
    supplies: str
    repository: str
    commit: str
    # With {} for a file's name, which is a season in most collections.
    path: str
    sha256: dict[str, str]


class Tier(NamedTuple):
    """A kind of match that has files of its own."""

    collection: str
    # The publisher's files for a season in progress, and for the events in play.
    live_seasons: tuple[str, ...]
    in_play: str


class Tour(NamedTuple):
    main: Tier
    # Its qualifying and Challenger matches, if they have a source.
    lower: Tier | None = None

    @property
    def collection(self) -> str:
        return self.main.collection


TOURS = {
    "atp": Tour(
        Tier("matches", ("{}.csv",), "ongoing_tourneys.csv"),
        Tier(
            "challengers",
            ("{}_challenger.csv", "atp_quali/{}_atp_quali.csv"),
            "challenger_ongoing_tourneys.csv",
        ),
    ),
    "wta": Tour(Tier("wta", ("{}_wta.csv",), "wta_ongoing_tourneys.csv")),
}
# The last season of these was still in progress when they were pinned.
_PARTLY_PINNED = {"matches": 2026, "challengers": 2026, "rankings": 2025}


@cache
def pins() -> dict[str, Collection]:
    return dict(json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8")))


def is_pinned(collection: str, name: int | str) -> bool:
    return str(name) in pins()[collection]["sha256"]


def pinned_name(sha256: str) -> str:
    """Such as "matches/2007", if this is a pinned file's checksum; otherwise nothing."""
    return _by_checksum().get(sha256, "")


@cache
def _by_checksum() -> dict[str, str]:
    return {
        sha256: f"{collection}/{name}"
        for collection, pin in pins().items()
        for name, sha256 in pin["sha256"].items()
    }


def is_whole(collection: str, season: int) -> bool:
    return is_pinned(collection, season) and season != _PARTLY_PINNED.get(collection)


def checksum(collection: str, name: int | str) -> str:
    known = pins()[collection]["sha256"]
    if str(name) not in known:
        raise InputError(
            f"no pinned {collection} for {name}: there are {min(known)} to {max(known)}. "
            "For other seasons, pass your own files."
        )
    return known[str(name)]


def tour_named(name: str) -> Tour:
    check_choice("tour", name.lower(), TOURS)
    return TOURS[name.lower()]


def point_files(tour: str) -> list[str]:
    return [name for name in pins()["points"]["sha256"] if f"_{tour}_" in name]
