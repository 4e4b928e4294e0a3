"""Matches as sequences of points won or lost by the server."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.points import kernel
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.states import State
from tennis_markov.scoring.table import state_table

# A simulated match is cut off here. Only one real match has been longer.
_LONGEST = 700


class Rules(NamedTuple):
    """A format's states. A is whoever served first."""

    following: Integers
    start: int
    situation: Integers
    server: Integers


class Totals(NamedTuple):
    """Each is indexed by match and player."""

    serve_points: Integers
    serve_won: Integers
    games: Integers


class Sequences(NamedTuple):
    """Matches of one format. Match i has the points from `ends[i]` up to `ends[i + 1]`."""

    format: Format
    won: Integers
    ends: Integers

    def walk(self) -> tuple[Integers, Integers]:
        """The state before each point, and after each match."""
        states, last = np.empty(len(self.won), np.uint16), np.empty(len(self.ends) - 1, np.uint16)
        kernel.walk(*rules(self.format)[:2], self.won, self.ends, states, last)
        return states, last

    def counts(self) -> Floats:
        """Points of service games, at [played or won, match, server, cell]."""
        counts: Floats = np.zeros((2, len(self.ends) - 1, 2, kernel.CELLS), "float32")
        kernel.tally(self.walk()[0], self.won, self.ends, *rules(self.format)[2:], counts)
        return counts

    def totals(self) -> Totals:
        following, start, _, server = rules(self.format)
        totals = np.zeros((3, len(self.ends) - 1, 2), np.int64)
        ends_a_game = _ends_a_game(self.format)
        kernel.add_up(following, start, ends_a_game, server, self.won, self.ends, totals)
        return Totals(*totals)

    def where(self, chosen: Flags) -> Sequences:
        lengths = np.diff(self.ends)
        return Sequences(
            self.format, self.won[np.repeat(chosen, lengths)], np.r_[0, np.cumsum(lengths[chosen])]
        )


@cache
def rules(format: Format) -> Rules:
    table = state_table(format)
    situations = np.array([_situation(state, format) for state in table.states], np.int8)
    return Rules(table.following, table.start, situations, table.chance)


@cache
def by_state(format: Format, field: str) -> Integers:
    """Each state's "sets", "games" or "points", with A's first."""
    return np.array([getattr(state, field) for state in state_table(format).states], np.int8)


def opens_a_game(format: Format) -> Flags:
    """By state. A tiebreak counts as a game."""
    return by_state(format, "points").sum(axis=1) == 0


@cache
def _ends_a_game(format: Format) -> Flags:
    """By state, and by whether the server wins the point."""
    return opens_a_game(format)[rules(format).following]


def _situation(state: State, format: Format) -> int:
    if state.in_tiebreak(format):
        return kernel.TIEBREAK
    own, other = state.servers_points
    if format.game.is_over(own, other + 1):
        return kernel.LAST_BREAK_POINT if other - own <= 1 else kernel.BREAK_POINT
    return {(0, 0): kernel.FIRST_POINT, (3, 0): kernel.FORTY_LOVE}.get(
        (own, other), kernel.ORDINARY
    )


def simulate(
    chances: Floats,
    format: Format,
    generator: np.random.Generator,
    shift: Floats | None = None,
    drift: float = 0.0,
) -> Sequences:
    """A match for each row of both servers' chances. By default, the points are independent."""
    won, ends = np.empty(len(chances) * _LONGEST, np.uint8), np.zeros(len(chances) + 1, np.int64)
    shift = np.zeros(kernel.CELLS) if shift is None else shift
    kernel.play(
        *rules(format), np.ascontiguousarray(chances, float), shift, drift, generator, won, ends
    )
    return Sequences(format, won[: ends[-1]], ends)
