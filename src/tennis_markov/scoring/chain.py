"""The Markov chain, solved from any state: points within games, games within sets."""

from collections import defaultdict
from collections.abc import Callable

from tennis_markov.core.arrays import Chance
from tennis_markov.scoring.effects import Effect
from tennis_markov.scoring.equations import first_of
from tennis_markov.scoring.formats import Format, Race, SetRules
from tennis_markov.scoring.states import State

Counts = tuple[int, int]
Reached = dict[Counts, Chance]
# The chances of winning and of losing the next step, from a score and the last step's result.
Step = Callable[[int, int, bool | None], tuple[Chance, Chance]]
# Whether A wins a set, whether he opens the next, and the chance of that.
SetResults = list[tuple[bool, bool, Chance]]


class Solved:
    """The chance of winning a race from any score, by the recursion of equation 3.17."""

    def __init__(self, race: Race, step: Step, remember: bool = False) -> None:
        self._race, self._step, self._remember = race, step, remember
        self._known: dict[tuple[int, int, bool | None], Chance] = {}

    def __call__(self, a: int = 0, b: int = 0, won_last: bool | None = None) -> Chance:
        key = (a, b, won_last if self._remember else None)
        if key not in self._known:
            self._known[key] = self._solve(*key)
        return self._known[key]

    def onward(self, start: Reached, steps: int) -> tuple[Reached, Reached]:
        """The chance of each final score within so many steps, and of each unfinished one then."""
        ended: Reached = {}
        for remaining in range(steps, -1, -1):
            ended |= {x: chance for x, chance in start.items() if self._race.is_over(*x)}
            start = {x: chance for x, chance in start.items() if x not in ended}
            if not (remaining and start):
                break
            earlier, start = start, defaultdict(float)
            for (a, b), reached in earlier.items():
                p, q = self._step(a, b, None)
                start[a + 1, b] += reached * p
                start[a, b + 1] += reached * q
        return ended, start

    def chance_of(self, score: Counts) -> Chance:
        """The chance of coming to this score from the start."""
        ended, unfinished = self.onward({(0, 0): 1.0}, sum(score))
        return (ended | unfinished).get(score, 0.0)

    def _solve(self, a: int, b: int, won_last: bool | None) -> Chance:
        if self._race.is_over(a, b):
            return float(a > b)
        if self._race.is_deuce(a, b):
            return self._from_deuce(self._race.fold(a, b)[0], won_last)
        p, q = self._step(a, b, won_last)
        return p * self(a + 1, b, True) + q * self(a, b + 1, False)

    def _from_deuce(self, level: int, won_last: bool | None) -> Chance:
        """Equation 3.22, extended to a deuce that differs with who won the point before it."""
        p, q = self._step(level, level, won_last)
        convert, waste = self._step(level + 1, level, True)
        save, concede = self._step(level, level + 1, False)
        if not self._remember:
            return first_of(p * convert, q * concede)
        other_p, other_q = self._step(level, level, not won_last)
        cross, cross_back = (p * waste, other_q * save) if won_last else (q * save, other_p * waste)
        other_win, other_lose = other_p * convert, other_q * concede
        leave_other = other_win + other_lose + cross_back
        return first_of(
            p * convert * leave_other + cross * other_win,
            q * concede * leave_other + cross * other_lose,
        )


class Chain:
    """One pair of servers (or arrays of pairs) under one format."""

    def __init__(
        self, p_a: Chance, p_b: Chance, format: Format, effect: Effect | None = None
    ) -> None:
        self.format = format
        self._serve = {True: p_a, False: p_b}
        self._games = {
            a_serves: _service_game(p, a_serves, format.game, effect)
            for a_serves, p in self._serve.items()
        }
        self._sets: dict[tuple[SetRules, bool], Solved] = {}

    def game(self, a_serves: bool) -> Solved:
        """The server's chance of holding, by points with the server's first."""
        return self._games[a_serves][0]

    def tiebreak(self, race: Race, a_opens: bool) -> Solved:
        p_a, p_b = self._serve[True], self._serve[False]
        steps = {True: (p_a, 1.0 - p_a), False: (1.0 - p_b, p_b)}
        return Solved(race, lambda a, b, _: steps[a_opens == race.opener_serves(a + b)])

    def set(self, rules: SetRules, a_opens: bool) -> Solved:
        """A's chance of the set, by games."""
        if (rules, a_opens) not in self._sets:
            (hold_a, break_a), (hold_b, break_b) = self._games[True], self._games[False]
            steps = {True: (hold_a(), break_a()), False: (break_b(), hold_b())}
            tiebreak = self.tiebreak(rules.tiebreak, a_opens)

            def step(a: int, b: int, _: bool | None) -> tuple[Chance, Chance]:
                if a == b == rules.games.tiebreak_at:
                    return tiebreak(), 1.0 - tiebreak()
                return steps[a_opens == ((a + b) % 2 == 0)]

            self._sets[rules, a_opens] = Solved(rules.games, step)
        return self._sets[rules, a_opens]

    def current_game(self, state: State) -> Chance:
        """A's chance of the game or tiebreak in play."""
        if state.in_tiebreak(self.format):
            race = self.format.set_rules(sum(state.sets)).tiebreak
            return self.tiebreak(race, state.a_opened)(*state.points)
        hold = self.game(state.a_opened)(*state.servers_points, state.server_won)
        return hold if state.a_opened else 1.0 - hold

    def after_current_game(self, state: State, games: Counts) -> Reached:
        """The two scores that the game in play can make of `games`."""
        (a, b), won = games, self.current_game(state)
        return {(a + 1, b): won, (a, b + 1): 1.0 - won}

    def set_scores(self, state: State) -> dict[Counts, Chance]:
        """The chance of each final score in sets."""
        a_opened_set = state.a_opened == (sum(state.games) % 2 == 0)
        finals: dict[Counts, Chance] = defaultdict(float)
        standing: dict[tuple[Counts, bool], Chance] = {(state.sets, a_opened_set): 1.0}
        while standing:
            earlier, standing = standing, defaultdict(float)
            for ((a, b), a_opens), reached in earlier.items():
                if self.format.sets.is_over(a, b):
                    finals[a, b] += reached
                    continue
                start: Reached = {(0, 0): 1.0}
                if (a, b) == state.sets:
                    start = self.after_current_game(state, state.games)
                for won, opens_next, chance in self._set_results(a + b, a_opens, start):
                    standing[(a + 1, b) if won else (a, b + 1), opens_next] += reached * chance
        return dict(sorted(finals.items(), key=lambda item: item[0][1] - item[0][0]))

    def _set_results(self, sets_played: int, a_opens: bool, start: Reached) -> SetResults:
        rules = self.format.set_rules(sets_played)
        games = self.set(rules, a_opens)
        is_last = sets_played == self.format.best_of - 1
        if is_last or not self.format.first_serve_matters:
            # Who opens the next set is of no account, so the set that is solved already will do.
            won = sum((chance * games(*score) for score, chance in start.items()), 0.0)
            return [(True, a_opens, won), (False, a_opens, 1.0 - won)]
        ended, _ = games.onward(start, 2 * rules.games.target)
        return [(a > b, a_opens == ((a + b) % 2 == 0), chance) for (a, b), chance in ended.items()]

    def match(self, state: State) -> Chance:
        """A's chance of the match."""
        return sum((chance for (a, b), chance in self.set_scores(state).items() if a > b), 0.0)


def _service_game(
    p: Chance, a_serves: bool, race: Race, effect: Effect | None
) -> tuple[Solved, Solved]:
    """The game as the server sees it, and as the receiver does."""
    plain = (p, 1.0 - p)

    def serve(own: int, other: int, won_last: bool | None) -> tuple[Chance, Chance]:
        if effect is None:
            return plain
        chance = effect.mean_chance(p, effect.situation(race, a_serves, (own, other), won_last))
        return chance, 1.0 - chance

    def receive(own: int, other: int, won_last: bool | None) -> tuple[Chance, Chance]:
        lose, win = serve(other, own, None if won_last is None else not won_last)
        return win, lose

    remember = effect is not None and effect.needs_last_point
    return Solved(race, serve, remember), Solved(race, receive, remember)
