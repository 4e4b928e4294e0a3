"""Names of the study's samples, and the seeds that follow from names."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import count

SEASON = "Season"


def window_labels(seasons: Sequence[int], events: Sequence[str]) -> list[str]:
    """The end of the first season; then each event, and the end, of every later one."""
    later = [f"{season} {name}" for season in seasons[1:] for name in [*events, SEASON]]
    return [f"{seasons[0]} {SEASON}", *later]


def pooled_label(seasons: Sequence[int]) -> str:
    return f"{seasons[0]}-{seasons[-1]} Seasons"


def window_name(window: str) -> str:
    """A window in words. Its bare label, "2008 Wimbledon", would read as that event alone."""
    years, name = window.split(" ", 1)
    if name in (SEASON, f"{SEASON}s"):
        return f"{years.replace('-', '–')} {name.lower()}"
    return f"Year to {name} {years}"


def seed_for(seed: int, *names: object) -> int:
    """A seed of its own for each experiment, so that none depends on which others ran."""
    digest = hashlib.sha256(repr((seed, *map(str, names))).encode()).digest()
    return int.from_bytes(digest[:8])


def seeds(seed: int, *names: object) -> Iterator[int]:
    return count(seed_for(seed, *names))
