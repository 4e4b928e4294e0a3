"""The course of one match: the chance of winning before each point, and what hung on it."""

import numpy as np
import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.matches.parse.names import fold
from tennis_markov.points.reading import Record
from tennis_markov.scoring.chain import Chain
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.states import State
from tennis_markov.scoring.table import state_table

_CALLS = ("0", "15", "30", "40", "AD")


def find_match(record: Record, words: str | None) -> int:
    """The place in `record` of the first match whose id, players or event have these words."""
    # The files run an event's words together, so a word may be part of a longer one.
    wanted, rows = fold(words or "").split(), record.matches.to_numpy().tolist()
    fits = record.matches[[all(x in fold(" ".join(row)) for x in wanted) for row in rows]]
    if fits.empty:
        raise InputError(f"no match has {words!r} in its id, date, event or players")
    return int(record.matches.index.get_loc(fits.index.min()))


def course(record: Record, place: int) -> pd.DataFrame:
    """For the first server. Both get the match's mean chance on serve, so it starts even."""
    sizes = np.cumsum([0, *(len(part.ends) - 1 for part in record.parts)])
    part = int(np.searchsorted(sizes, place, side="right")) - 1
    match = record.parts[part].where(np.arange(sizes[part], sizes[part + 1]) == place)
    table, p = state_table(match.format), float(np.clip(match.won.mean(), 0.05, 0.95))
    chain, numbers = Chain(p, p, match.format), np.concatenate(match.walk())
    states = [table.states[number] for number in numbers]

    def chance(number: int) -> float:
        state = table.states[number]
        return float(chain.match(state) if number >= table.start else state.sets[0] > state.sets[1])

    names = record.matches.iloc[place]
    return pd.DataFrame(
        {
            "point": np.arange(len(numbers)),
            "probability": list(map(chance, numbers)),
            "importance": [abs(chance(a) - chance(b)) for a, b in table.following[numbers]],
            "set": [sum(state.sets) for state in states],
            "score": [_called(state, match.format) for state in states],
            "player": names["first_server"] or "First server",
            "opponent": names["second_server"] or "Second server",
        }
    )


def _called(state: State, format: Format) -> str:
    points = state.points if state.in_tiebreak(format) else [_CALLS[x] for x in state.points]
    return "{}-{}, {}-{}".format(*state.games, *points)
