"""Keep slow results in the user's cache, in formats that hold only data."""

import hashlib
import io
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from tennis_markov.cache.files import cache_folder, keep, recall

_KEPT = 16
Arrays = list[np.ndarray]


def remembered_table(
    kind: str, inputs: Iterable[bytes], compute: Callable[[], pd.DataFrame]
) -> pd.DataFrame:
    """`compute()`, unless this code has had these inputs before."""
    path = _path(kind, inputs)
    if stored := recall(path, path.name):
        return pd.read_feather(pa.BufferReader(stored))
    table, written = compute(), io.BytesIO()
    table.to_feather(written, compression="uncompressed")
    _add(written.getvalue(), path)
    return table


def remembered_arrays(kind: str, inputs: Iterable[bytes], compute: Callable[[], Arrays]) -> Arrays:
    """As `remembered_table`."""
    path = _path(kind, inputs)
    if stored := recall(path, path.name):
        return list(np.load(io.BytesIO(stored), allow_pickle=False).values())
    arrays, written = compute(), io.BytesIO()
    np.savez(written, *arrays)
    _add(written.getvalue(), path)
    return arrays


def _path(kind: str, inputs: Iterable[bytes]) -> Path:
    key = _code().copy()
    for part in inputs:
        key.update(len(part).to_bytes(8))
        key.update(part)
    return cache_folder() / "results" / kind / key.hexdigest()


def _add(data: bytes, path: Path) -> None:
    """The oldest results of this kind make room."""
    keep(data, path, path.name)
    with suppress(OSError):
        for old in sorted(path.parent.iterdir(), key=lambda x: x.stat().st_mtime)[:-_KEPT]:
            old.unlink()


@cache
def _code() -> hashlib._Hash:
    versions = sys.version, np.__version__, pd.__version__, pa.__version__
    digest = hashlib.sha256(repr(versions).encode())
    package = Path(__file__).parents[1]
    for path in sorted([*package.rglob("*.py"), *package.glob("*/*.json")]):
        digest.update(path.read_bytes())
    return digest
