"""Fetch pinned files. Only a file with the right checksum is ever kept or used."""

import hashlib
import logging
import os
from pathlib import Path
from urllib.parse import quote

from tennis_markov.cache.files import cache_folder, store
from tennis_markov.download import transfer
from tennis_markov.download.pins import checksum, pins
from tennis_markov.errors import InputError

MIRROR_VARIABLE = "TENNIS_MARKOV_MIRROR"
RAW_FOLDER = Path("data/raw")
_log = logging.getLogger(__name__)


class NotFetchedError(InputError):
    """The source did not give the file. A file that it gave wrong is a plain InputError."""


def mirror() -> str:
    return os.environ.get(MIRROR_VARIABLE, "").removeprefix("file://").rstrip("/")


def download_folder() -> Path:
    """data/raw if the current folder has one, and the user's cache otherwise."""
    return RAW_FOLDER if RAW_FOLDER.is_dir() else cache_folder() / "raw"


def raw_file(collection: str, name: int | str, folder: Path = RAW_FOLDER) -> Path:
    checksum(collection, name)
    return folder / collection / f"{name}.csv"


def location(collection: str, name: int | str) -> str:
    """The URL or path that a file comes from."""
    if mirror():
        return f"{mirror()}/{collection}/{name}.csv"
    pin = pins()[collection]
    path = quote(f"{pin['repository']}/{pin['commit']}/{pin['path'].format(name)}")
    return f"https://raw.githubusercontent.com/{path}"


def answers(collection: str, name: int | str) -> bool:
    return transfer.answers(location(collection, name))


def fetch(collection: str, name: int | str, folder: Path = RAW_FOLDER, progress: str = "") -> Path:
    """Download a file unless it is there, and intact."""
    path, where = raw_file(collection, name, folder), location(collection, name)
    if path.exists():
        data = path.read_bytes()
        if hashlib.sha256(data).hexdigest() == checksum(collection, name):
            return path
        _set_aside(path, data)
    advice = (
        f"Nothing was kept. Try again, or set {MIRROR_VARIABLE} to a folder or URL that holds an "
        f"intact {collection}/{name}.csv. The reproduction also runs without data: "
        "snakemake --config source=reference"
    )
    _log.info("Fetching %s%s", where, progress)
    try:
        data = transfer.get(where)
    except OSError as error:
        raise NotFetchedError(f"could not fetch {where}: {error}. {advice}") from error
    if hashlib.sha256(data).hexdigest() != checksum(collection, name):
        raise InputError(f"could not fetch {where}: its checksum is not the pinned one. {advice}")
    try:
        store(data, path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
    return path


def verified(path: Path) -> Path:
    """A file that was downloaded earlier, fetched again if it has changed since."""
    return fetch(path.parent.name, path.stem, path.parents[1])


def _set_aside(path: Path, data: bytes) -> None:
    """It may be the user's own work, so it is kept."""
    digest = hashlib.sha256(data).hexdigest()[:8]
    aside = path.parents[2] / "rejected" / f"{path.parent.name}-{path.stem}-{digest}.csv"
    store(data, aside)
    path.unlink(missing_ok=True)
    _log.warning(
        "%s does not have the pinned checksum, so it was moved to %s. If it is your own file, "
        "pass it with --matches or match_files.",
        path,
        aside,
    )
