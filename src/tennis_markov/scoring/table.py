"""Compile a format to a table of states, which is all that the simulator knows of tennis."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tennis_markov.scoring.effects import PLAIN, Effect
from tennis_markov.scoring.formats import Format
from tennis_markov.scoring.states import State, advance


class StateTable(NamedTuple):
    """States are numbered with the final ones first; those lead to themselves."""

    states: list[State]
    finals: int
    # The state that follows when the server loses, and wins, the point.
    following: NDArray[np.uint16]
    # Whose chance applies: twice the effect's situation, plus one when B serves.
    chance: NDArray[np.uint8]

    @property
    def start(self) -> int:
        return self.finals

    def after_runs(self, points: int) -> NDArray[np.uint16]:
        """Where each state leads for each pattern of `points` results, the first in the top bit.

        A run stops once another chance applies, as at a change of server: later results go unused.
        """
        reached = np.arange(len(self.states), dtype=np.uint16)[:, None]
        for _ in range(points):
            running = self.chance[reached] == self.chance[:, None]
            onward = np.where(running[..., None], self.following[reached], reached[..., None])
            reached = onward.reshape(len(self.states), -1)
        return reached


@lru_cache(maxsize=32)
def state_table(format: Format, effect: Effect | None = None, one_game: bool = False) -> StateTable:
    """With `one_game`, the contest is A's first service game, scored as if it were a set."""
    target = 1 if one_game else format.sets.target
    finals = [State((target, lost)) for lost in range(target)]
    finals += [State((lost, target)) for lost in reversed(range(target))]
    states = [*finals, State()]
    numbers = {state: number for number, state in enumerate(states)}
    remember = effect is not None and effect.needs_last_point

    def number_of(state: State) -> int:
        if one_game and state.games != (0, 0):
            state = State(state.games)
        elif max(state.sets) == target:
            state = State(state.sets)
        number = numbers.setdefault(state, len(states))
        if number == len(states):
            states.append(state)
        return number

    following = [(number, number) for number in range(len(finals))]
    chance = [0] * len(finals)
    while len(following) < len(states):
        state = states[len(following)]
        a_serves = state.a_serves(format)
        situation = PLAIN
        if effect is not None and not state.in_tiebreak(format):
            points = state.servers_points
            situation = effect.situation(format.game, a_serves, points, state.server_won)
        chance.append(2 * situation + (not a_serves))
        lost = number_of(advance(state, not a_serves, format, remember))
        following.append((lost, number_of(advance(state, a_serves, format, remember))))
    return StateTable(
        states, len(finals), np.array(following, np.uint16), np.array(chance, np.uint8)
    )
