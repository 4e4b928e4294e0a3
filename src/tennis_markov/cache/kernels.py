"""Compile a kernel once, and keep it on disk wherever that is possible."""

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import cast

lazy import numba
lazy from numba.core.caching import FunctionCache
lazy from numba.core.serialize import dumps
lazy from numba.extending import register_jitable

from tennis_markov.cache.files import keep, recall

_COMPILE_FROM = 2000
# These loops make no arrays. Without Numba's reference counts, they compile a fifth sooner.
_PLAIN_LOOPS: dict[str, str | bool] = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
}


class _CheckedFiles:
    """Stands in for Numba's own files, which it would run even if they were damaged."""

    def __init__(self, stem: Path, origin: str) -> None:
        self._stem, self._origin = stem, origin

    def load(self, signature: object) -> object:
        stored = recall(self._path(signature), self._origin)
        return pickle.loads(stored) if stored else None

    def save(self, signature: object, machine_code: object) -> None:
        keep(dumps(machine_code), self._path(signature), self._origin)

    def _path(self, signature: object) -> Path:
        return Path(f"{self._stem}.{hashlib.sha256(repr(signature).encode()).hexdigest()[:16]}.nbc")


def cached_kernel[Function: Callable[..., object]](
    **options: str | bool,
) -> Callable[[Function], Function]:
    """`njit(cache=True, nogil=True)`, but a damaged or unwritable cache costs only time."""

    def compile(function: Function) -> Function:
        dispatcher = numba.njit(nogil=True, **options)(function)
        # Numba raises this when it finds no folder to write to.
        with suppress(RuntimeError):
            stored = FunctionCache(function)
            stem = Path(stored.cache_path, stored._impl.filename_base)
            origin = numba.__version__, stored._impl.locator.get_source_stamp()
            stored._cache_file = _CheckedFiles(stem, repr(origin))
            dispatcher._cache = stored
        return cast(Function, dispatcher)

    return compile


@cache
def compiled[Function: Callable[..., object]](function: Function) -> Function:
    """A plain function as a kernel, with the functions of its file that it may call."""
    for callee in function.__globals__.values():
        own = isinstance(callee, FunctionType) and callee.__module__ == function.__module__
        if own and callee is not function:
            register_jitable(**_PLAIN_LOOPS)(callee)
    return cached_kernel(**_PLAIN_LOOPS)(function)


def compiled_if_long[Function: Callable[..., object]](function: Function, rows: float) -> Function:
    """Plain Python goes through a few rows before Numba would have loaded."""
    if rows < _COMPILE_FROM and "numba" not in sys.modules:
        return function
    return compiled(function)
