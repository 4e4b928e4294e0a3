"""Files that are written whole or not at all, and are believed only while they are intact."""

import hashlib
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

lazy from platformdirs import user_cache_path

_DIGEST_BYTES = hashlib.sha256().digest_size


def cache_folder() -> Path:
    return user_cache_path("tennis-markov")


def store(data: bytes, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not tempfile's, whose files only their owner may read.
    partial = path.with_name(f".{uuid4().hex}.part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def keep(data: bytes, path: Path, origin: str) -> None:
    """Store the data behind a checksum, if the disk allows. `origin` says what it was made from."""
    with suppress(OSError):
        store(_digest(data, origin) + data, path)


def recall(path: Path, origin: str) -> bytes | None:
    """What `keep` stored; None if it is missing, damaged or of another origin."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    digest, data = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
    return data if digest == _digest(data, origin) else None


def _digest(data: bytes, origin: str) -> bytes:
    digest = hashlib.sha256(origin.encode())
    digest.update(data)
    return digest.digest()
