"""Take anyone's model through the matches, without ever showing it a result too soon."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Protocol, runtime_checkable

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Floats
from tennis_markov.errors import InputError
from tennis_markov.forecast.schedule import Schedule

_SETTING = ["event", "level", "round", "surface", "indoor"]


@runtime_checkable
class OutsideModel(Protocol):
    def predict(self, card: pd.DataFrame) -> Sequence[float] | Floats | pd.Series:
        """Player A's chance in each row."""

    def update(self, results: pd.DataFrame) -> object:
        """Learn from the last card's matches, in its order, as `read_matches` gives them."""


def winners_chances(name: str, model: OutsideModel, schedule: Schedule, rows: Flags) -> Floats:
    """The model meets each batch up to the last of these rows: its card, and then its results."""
    dates = schedule.dates
    lots = np.column_stack([_lot(schedule.matches[f"{x}_id"], dates) for x in ("winner", "loser")])
    winner_is_a = lots[:, 0] < lots[:, 1]
    # A file's own order within a day could show who won, as when it is sorted by winner.
    batch = np.repeat(np.arange(len(schedule.starts) - 1), np.diff(schedule.starts))
    order = np.lexsort((lots.max(axis=1), lots.min(axis=1), batch))
    cards = _cards(schedule, winner_is_a).iloc[order]
    results = schedule.matches.iloc[order]
    cards.attrs = results.attrs = {}

    of_a, last = np.full(len(rows), np.nan), np.flatnonzero(rows)[-1]
    for first, stop in pairwise(schedule.starts):
        if first > last:
            break
        # Copies, since a slice would lead back to the later matches.
        card = cards.iloc[first:stop].copy().reset_index(drop=True)
        of_a[order[first:stop]] = _checked(name, model.predict(card), stop - first, dates[first])
        model.update(results.iloc[first:stop].copy().reset_index(drop=True))
    return np.where(winner_is_a, of_a, 1 - of_a)[rows]


def _lot(ids: pd.Series, dates: np.ndarray) -> np.ndarray:
    """A number for a player and a day that looks random, and owes nothing to the result."""
    table = pd.DataFrame({"id": ids.array, "date": dates})
    return np.asarray(pd.util.hash_pandas_object(table, index=False))


def _cards(schedule: Schedule, winner_is_a: Flags) -> pd.DataFrame:
    matches, columns = schedule.matches, {}
    for detail in ("", "_id", "_rank", "_age"):
        winner, loser = matches[f"winner{detail}"], matches[f"loser{detail}"]
        columns[f"player_a{detail}"] = winner.where(winner_is_a, loser).array
        columns[f"player_b{detail}"] = loser.where(winner_is_a, winner).array
    setting = {name: matches[name].array for name in _SETTING}
    return pd.DataFrame(columns | {"date": schedule.dates, **setting, "best_of": schedule.best_of})


def _checked(name: str, answer: object, matches: int, date: np.datetime64) -> Floats:
    try:
        chances = np.asarray(answer, float)
    except TypeError, ValueError:
        chances = np.array([])
    if chances.shape != (matches,) or not ((chances >= 0) & (chances <= 1)).all():
        raise InputError(
            f"the model {name!r} must give a chance from 0 to 1 for each of the {matches} rows of "
            f"the card of {pd.Timestamp(date):%Y-%m-%d}, and gave {answer!r:.80}"
        )
    return chances
