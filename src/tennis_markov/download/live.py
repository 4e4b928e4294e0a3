"""The publisher's files for seasons in progress. They change, so they are cached, never pinned."""

import csv
import hashlib
import logging
import time
from datetime import date
from pathlib import Path

from tennis_markov.cache.files import cache_folder, keep, recall, store
from tennis_markov.download import sources, transfer

_PUBLISHER = "https://stats.tennismylife.org/data"
_HOUR = 3600
_SEASON_HOURS, _IN_PLAY_HOURS = 6, 1
_log = logging.getLogger(__name__)


def season_file(name: str) -> Path | None:
    """A fresh copy; or an old one, if the publisher gives no whole file; or None."""
    return _live_file(name, _SEASON_HOURS, only_grows=True)


def in_play_file(name: str) -> Path | None:
    """As `season_file`, for a file that loses each event when it ends."""
    return _live_file(name, _IN_PLAY_HOURS, only_grows=False)


def _live_file(name: str, fresh_hours: float, only_grows: bool) -> Path | None:
    folder = f"{sources.mirror()}/live" if sources.mirror() else _PUBLISHER
    # A mirror's files must never pass for the publisher's.
    origin = hashlib.sha256(sources.mirror().encode()).hexdigest()[:8]
    path = cache_folder() / "live" / origin / name
    old = _intact_copy(path)
    if old and 0 <= _hours_old(path) < fresh_hours:
        return path
    _log.info("Fetching %s/%s", folder, name)
    try:
        new = transfer.get(f"{folder}/{name}")
        _check_whole(new, old if only_grows else b"")
        store(new, path)
        keep(hashlib.sha256(new).digest(), _checksum_file(path), path.name)
    except OSError as error:
        if not old:
            _log.warning("Could not fetch the live file %s: %s", name, error)
            return None
        _log.warning("Could not refresh %s: %s. Using the copy of %s", name, error, _age(path))
    return path


def _intact_copy(path: Path) -> bytes:
    """The cached file, or nothing if it has changed since it came."""
    data = path.read_bytes() if path.is_file() else b""
    intact = recall(_checksum_file(path), path.name) == hashlib.sha256(data).digest()
    return data if intact else b""


def _checksum_file(path: Path) -> Path:
    return path.with_suffix(".checksum")


def _check_whole(new: bytes, old: bytes) -> None:
    """A host need not say how long a reply is, so one that is cut short can look complete."""
    lines, old_lines = new.rstrip().splitlines(), old.rstrip().splitlines()
    if not lines or b"winner_name" not in lines[0]:
        raise OSError("it is not a match file")
    ends_inside_a_row = _width(lines[-1]) < _width(lines[0]) and not new.endswith(b"\n")
    lost_its_end = len(set(lines)) < len(set(old_lines)) and old_lines[-1] not in lines
    if ends_inside_a_row or lost_its_end:
        raise OSError("the reply was cut short")


def _width(line: bytes) -> int:
    return len(next(csv.reader([line.decode("latin-1")])))


def _hours_old(path: Path) -> float:
    return (time.time() - path.stat().st_mtime) / _HOUR


def _age(path: Path) -> str:
    hours = _hours_old(path)
    span = f"{hours:.0f} hours" if hours < 48 else f"{hours / 24:.0f} days"
    return f"{date.fromtimestamp(path.stat().st_mtime)}, {span} old"
