"""TennisMyLife's files, pinned by commit and checksum."""

import hashlib
import json
import logging
import os
import shutil
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from tennis_markov.errors import InputError

MIRROR_VARIABLE = "TENNIS_MARKOV_MIRROR"
RAW_FOLDER = Path("data/raw")
FIRST_SEASON_WITH_STATISTICS = 1991
_PROBE_SECONDS = 3
_DOWNLOAD_SECONDS = 30
_log = logging.getLogger(__name__)


@cache
def pins() -> dict[str, Any]:
    return json.loads(Path(__file__).with_name("pins.json").read_text(encoding="utf-8"))


def checksum(kind: str, season: int) -> str:
    """The SHA-256 of a season's "matches" or "rankings"."""
    known = pins()[kind]["sha256"]
    if str(season) not in known:
        raise InputError(
            f"no pinned {kind} for {season}: there are {min(known)} to {max(known)}. "
            "For other seasons, pass your own files."
        )
    return known[str(season)]


def location(kind: str, season: int) -> str:
    """The URL or path that a file comes from."""
    if mirror := os.environ.get(MIRROR_VARIABLE):
        return f"{mirror.removeprefix('file://').rstrip('/')}/{kind}/{season}.csv"
    pin = pins()[kind]
    path = quote(f"{pin['repository']}/{pin['commit']}/{pin['folder']}{season}.csv")
    return f"https://raw.githubusercontent.com/{path}"


def answers(kind: str, season: int) -> bool:
    """Whether the source offers this file, judged by one short request."""
    where = location(kind, season)
    if "://" not in where:
        return Path(where).is_file()
    import requests

    try:
        with requests.get(where, timeout=_PROBE_SECONDS, stream=True) as response:
            return bool(response.ok)
    except requests.RequestException:
        return False


def fetch(kind: str, season: int, folder: Path = RAW_FOLDER) -> Path:
    """Download a file unless it is there. Only a file with the right checksum is ever kept."""
    path, expected = folder / kind / f"{season}.csv", checksum(kind, season)
    if path.exists():
        return verified(path)
    import pooch

    where = location(kind, season)
    _log.info("Fetching %s", where)
    pooch.get_logger().setLevel(logging.WARNING)
    downloader = pooch.HTTPDownloader(timeout=_DOWNLOAD_SECONDS) if "://" in where else _copy
    try:
        pooch.retrieve(where, expected, path.name, path.parent, downloader=downloader)
    except (OSError, ValueError) as error:
        cause = str(error) if isinstance(error, OSError) else "its checksum is not the pinned one"
        raise InputError(
            f"could not fetch {where}: {cause}. Nothing was kept. Try again, or set "
            f"{MIRROR_VARIABLE} to a folder or URL that holds an intact {kind}/{season}.csv. "
            "The reproduction also runs without data: snakemake --config source=reference"
        ) from error
    return path


def verified(path: Path) -> Path:
    """Check a downloaded file. A wrong one is moved aside, in case it is the user's own."""
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    if digest == checksum(path.parent.name, int(path.stem)):
        return path
    aside = path.parents[2] / "rejected" / f"{path.parent.name}-{path.stem}-{digest[:8]}.csv"
    aside.parent.mkdir(exist_ok=True)
    shutil.move(path, aside)
    raise InputError(
        f"{path} does not have the pinned checksum, so it was moved to {aside}. Run again to "
        "download it afresh. If it is your own file, pass it with --matches or match_files."
    )


def season_files(seasons: int | Iterable[int]) -> list[Path]:
    """The match files of these seasons, downloaded if need be.

    They are kept in data/raw if the current folder has one, and in the user's cache otherwise.
    """
    seasons = list(seasons) if isinstance(seasons, Iterable) else [seasons]
    for season in seasons:
        checksum("matches", season)
    folder = RAW_FOLDER
    if not folder.is_dir():
        import pooch

        folder = Path(pooch.os_cache("tennis-markov")) / "raw"
    return [fetch("matches", season, folder) for season in seasons]


def _copy(source: str, destination: str, _: object) -> None:
    shutil.copyfile(source, destination)
