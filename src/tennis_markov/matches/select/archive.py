"""Where a question's matches come from: a tour's seasons, the user's own files, or both."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path

import pandas as pd

from tennis_markov.cache.results import remembered_table
from tennis_markov.core.signatures import explains_wrong_types
from tennis_markov.download.pins import Tier, tour_named
from tennis_markov.download.seasons import as_seasons, lower_files, main_files
from tennis_markov.errors import InputError
from tennis_markov.matches.reader import read_matches
from tennis_markov.matches.schema import is_tidy, with_tally
from tennis_markov.matches.select import samples
from tennis_markov.tabular.reading import Sources, listed

_log = logging.getLogger(__name__)


@explains_wrong_types
def read_seasons(seasons: int | Iterable[int], tour: str = "atp") -> pd.DataFrame:
    """Download and read a tour's seasons as the commands do, with qualifying and Challengers.

    Args:
        seasons: A year, or several.
        tour: "atp" or "wta". Only the ATP's lower tiers have a source.

    Returns:
        A table as from `read_matches`.

    Raises:
        InputError: There is no such season, or its file is out of reach or corrupt.

    Source:
        TennisMyLife and Jeff Sackmann; docs/data.md has their terms.

    Example:
        >>> tm.read_seasons(1950)
        Traceback (most recent call last):
        tennis_markov.errors.InputError: no pinned matches for 1950: there are 1968 to 2026...
    """
    wanted = as_seasons(seasons)
    if not wanted:
        raise InputError("name at least one season")
    return Archive(None, wanted, tour, lower_tiers=True).load(wanted)


@dataclass
class Archive:
    own: Sources | None = None
    seasons: Sequence[int] = ()
    tour: str = "atp"
    date_order: str | None = None
    dissertation_sample: bool = False
    # Whether downloads include qualifying and Challengers, to learn from.
    lower_tiers: bool = False
    corrections: Sources | None = None
    encoding: str | None = None
    _loaded: dict[tuple[int, ...], pd.DataFrame] = field(default_factory=dict)

    def __post_init__(self) -> None:
        tour_named(self.tour)
        self.own = None if self.own is None else listed(self.own)

    @property
    def downloads(self) -> bool:
        return self.own is None or bool(self.seasons)

    @property
    def is_unnamed(self) -> bool:
        """Whether neither a season nor a file was given."""
        return self.own is None and not self.seasons

    @property
    def lower_tier(self) -> Tier | None:
        wanted = self.lower_tiers and self.downloads and not self.dissertation_sample
        return tour_named(self.tour).lower if wanted else None

    def asked_about(self, matches: pd.DataFrame) -> pd.DataFrame:
        """Without the tiers that were added only to learn from."""
        return matches[~samples.lower_tier(matches)] if self.lower_tier else matches

    def load(self, wanted: Sequence[int], helpful: Sequence[int] = ()) -> pd.DataFrame:
        """The user's matches, with these seasons of the tour unless there are only the former."""
        key = tuple(sorted({*wanted, *helpful})) if self.downloads else ()
        if self.own is None and not key:
            raise InputError("say which matches to use, with --season YEAR or --matches FILE")
        if key not in self._loaded:
            self._loaded[key] = self._sample(self._read(self._files(wanted, helpful)))
        return self._loaded[key]

    def _files(self, wanted: Sequence[int], helpful: Sequence[int]) -> list[Path]:
        if not self.downloads:
            return []
        files = main_files(tour_named(self.tour).main, wanted, helpful)
        if self.lower_tier:
            files += lower_files(self.lower_tier, sorted({*wanted, *helpful}))
        return files

    def _read(self, downloads: list[Path]) -> pd.DataFrame:
        sources = [*downloads, *listed([] if self.own is None else self.own)]
        if len(sources) == 1 and is_tidy(sources[0]) and self.corrections is None:
            return sources[0]
        read = partial(
            read_matches,
            sources,
            corrections=self.corrections,
            encoding=self.encoding,
            date_order=self.date_order,
            partial_statistics=self.dissertation_sample,
        )
        # The user's own matches are never copied to the cache.
        if self.own is not None or self.corrections is not None:
            return read()
        inputs = chain([bytes([self.dissertation_sample])], map(Path.read_bytes, downloads))
        matches = with_tally(remembered_table("matches", inputs, read))
        return matches.assign(tour=pd.Series(self.tour.lower(), matches.index, "category"))

    def _sample(self, matches: pd.DataFrame) -> pd.DataFrame:
        if not self.dissertation_sample:
            return matches
        sample = samples.dissertation_sample(matches)
        _log.info(
            "Left out %s matches of team and round-robin events", f"{len(matches) - len(sample):,}"
        )
        if sample.empty:
            raise InputError("--dissertation-sample leaves no matches")
        return sample
