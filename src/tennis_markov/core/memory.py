"""Keep a large job's peak memory down."""

import ctypes
import sys


def return_freed_memory() -> None:
    """On Linux, what NumPy has freed stays with the process, where Arrow cannot reuse it."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
