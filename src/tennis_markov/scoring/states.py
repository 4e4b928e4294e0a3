"""A position in a match, and how a point changes it."""

from typing import NamedTuple

from tennis_markov.scoring.formats import Format


class State(NamedTuple):
    """Each pair has A's count first."""

    sets: tuple[int, int] = (0, 0)
    games: tuple[int, int] = (0, 0)
    points: tuple[int, int] = (0, 0)
    # Whether A served the first point of this game or tiebreak.
    a_opened: bool = True
    # Whether the server won the game's previous point, where an effect needs to know.
    server_won: bool | None = None

    def in_tiebreak(self, format: Format) -> bool:
        level = format.set_rules(sum(self.sets)).games.tiebreak_at
        return self.games == (level, level)

    def a_serves(self, format: Format) -> bool:
        if self.in_tiebreak(format):
            tiebreak = format.set_rules(sum(self.sets)).tiebreak
            return self.a_opened == tiebreak.opener_serves(sum(self.points))
        return self.a_opened

    @property
    def servers_points(self) -> tuple[int, int]:
        """The points of a service game, with the server's first."""
        return self.points if self.a_opened else (self.points[1], self.points[0])


def advance(state: State, a_wins: bool, format: Format, remember: bool = False) -> State:
    """The state after one more point."""

    def scored(pair: tuple[int, int]) -> tuple[int, int]:
        return pair[0] + a_wins, pair[1] + (not a_wins)

    rules = format.set_rules(sum(state.sets))
    in_tiebreak = state.in_tiebreak(format)
    race = rules.tiebreak if in_tiebreak else format.game
    points = scored(state.points)
    if not race.is_over(*points):
        server_won = a_wins == state.a_opened if remember and not in_tiebreak else None
        return State(state.sets, state.games, race.fold(*points), state.a_opened, server_won)
    games = scored(state.games)
    if not rules.games.is_over(*games):
        return State(state.sets, rules.games.fold(*games), a_opened=not state.a_opened)
    return State(scored(state.sets), a_opened=not state.a_opened)
