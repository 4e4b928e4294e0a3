"""Notice that a name belongs to the tour that was not asked for."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from tennis_markov.download.pins import TOURS
from tennis_markov.errors import InputError
from tennis_markov.matches.parse.directory import Directory
from tennis_markov.matches.select.archive import Archive
from tennis_markov.matches.select.samples import player_directory

_SEASONS_SEARCHED = 3


class OtherTour:
    def __init__(self, archive: Archive, season: int) -> None:
        self._archive, self._season = archive, season
        self._tour = next(tour for tour in TOURS if tour != archive.tour.lower())

    def advice(self, name: str) -> str:
        """A sentence to add to the refusal of a name, if the other tour has it."""
        if not (self._archive.downloads and self._players.fitting(name)):
            return ""
        return f" The {self._tour.upper()} has that name: try --tour {self._tour}."

    @cached_property
    def _players(self) -> Directory:
        seasons = range(self._season - _SEASONS_SEARCHED + 1, self._season + 1)
        try:
            with _quietly():
                return player_directory(Archive(tour=self._tour).load((), seasons))
        except InputError:
            return Directory([], [])


@contextmanager
def _quietly() -> Iterator[None]:
    """What became of the other tour's files is no concern of this question."""
    log = logging.getLogger("tennis_markov")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)
