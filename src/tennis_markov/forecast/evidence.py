"""What a forecast may know."""

import logging
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.matches import samples
from tennis_markov.matches.names import Directory, UnknownNameError

_LONGER_THAN_ANY_BREAK = pd.Timedelta(weeks=9)
_log = logging.getLogger(__name__)


@dataclass
class Evidence:
    # The matches asked about: whole seasons or files, or the 52 weeks before `day`.
    window: pd.DataFrame
    # Those and all earlier ones.
    history: pd.DataFrame
    day: pd.Timestamp | None = None
    surface: str | None = None
    # The event to be forecast, if it is in the files. Its results are not evidence.
    event: pd.DataFrame | None = None

    @classmethod
    def before(
        cls,
        matches: pd.DataFrame,
        day: pd.Timestamp,
        surface: str | None = None,
        event: pd.DataFrame | None = None,
    ) -> "Evidence":
        history = samples.before(matches, day)
        window = history[history["date"] >= day - samples.YEAR]
        if window.empty:
            raise InputError(f"there are no matches in the 52 weeks before {day:%Y-%m-%d}")
        if (latest := window["date"].max()) < day - _LONGER_THAN_ANY_BREAK:
            _log.warning("The latest match is from %s, long before the date asked", latest.date())
        return cls(window, history, day, surface, event)

    def fitted_matches(self) -> pd.DataFrame:
        return samples.on_surface(self.window, self.surface) if self.surface else self.window

    @cached_property
    def names(self) -> dict[str, str]:
        return dict(samples.player_names(self.history).to_dict())

    def find(self, name: str) -> str:
        """A player's id. A surname need be unique only among the window's players."""
        try:
            return self._present.find(name)
        except UnknownNameError:
            key = self._everyone.find(name)
        _log.warning("%s has only earlier matches than the ones asked about", self.names[key])
        return key

    @cached_property
    def _present(self) -> Directory:
        return samples.player_directory(self.window)

    @cached_property
    def _everyone(self) -> Directory:
        return Directory(self.names, self.names.values())
