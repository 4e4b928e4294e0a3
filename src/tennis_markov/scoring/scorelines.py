"""The chain run forwards: the chances of the games that a match ends with, or has reached."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from math import prod

from tennis_markov.core.arrays import Chance
from tennis_markov.scoring.chain import Chain, Counts, Reached, Solved
from tennis_markov.scoring.formats import Format, SetRules
from tennis_markov.scoring.scores import Position

# An advantage set is followed for this many more games, and then ends with the next two.
_LONGEST_SET = 300


def final_tallies[Tally: Hashable](
    chain: Chain,
    position: Position,
    measure: Callable[[Counts, SetRules], Tally],
    combine: Callable[[Tally, Tally], Tally],
    nothing: Tally,
) -> dict[Tally, Chance]:
    """The distribution of a tally over the match's sets. `measure` gives one set's part of it."""
    format, state, so_far = chain.format, position.state, nothing
    for played, games in enumerate(position.finished):
        so_far = combine(so_far, measure(games, format.set_rules(played)))

    @cache
    def endings(
        rules: SetRules, a_opens: bool, in_play: bool
    ) -> dict[tuple[bool, bool, Tally], Chance]:
        """By whether A wins the set, whether he opens the next one, and its measure."""
        start: Reached = {(0, 0): 1.0}
        if in_play:
            start = chain.after_current_game(state, position.games)
        merged: dict[tuple[bool, bool, Tally], Chance] = defaultdict(float)
        for (a, b), chance in _set_endings(chain.set(rules, a_opens), start).items():
            merged[a > b, a_opens == ((a + b) % 2 == 0), measure((a, b), rules)] += chance
        return merged

    finals: dict[Tally, Chance] = defaultdict(float)
    standing: dict[tuple[Counts, bool, Tally], Chance] = {
        (state.sets, position.a_opened_set, so_far): 1.0
    }
    while standing:
        earlier, standing = standing, defaultdict(float)
        for (sets, a_opens, tally), reached in earlier.items():
            if format.sets.is_over(*sets):
                finals[tally] += reached
                continue
            in_play = sets == state.sets and (position.games, state.points) != ((0, 0), (0, 0))
            for (won, opens, part), chance in endings(
                format.set_rules(sum(sets)), a_opens, in_play
            ).items():
                after = sets[0] + won, sets[1] + (not won)
                # Once the match is over, who would have served next is of no account.
                key = after, opens or format.sets.is_over(*after), combine(tally, part)
                standing[key] += reached * chance
    return finals


def _set_endings(games: Solved, start: Reached) -> Reached:
    played = sum(next(iter(start)))
    ended, unfinished = games.onward(start, _LONGEST_SET + played % 2)
    for (a, b), chance in unfinished.items():
        won = games(a, b)
        ended |= {(a + 2, b): chance * won, (a, b + 2): chance * (1.0 - won)}
    return ended


def likelihood(p_a: Chance, p_b: Chance, format: Format, position: Position) -> list[Chance]:
    """The chance that the match would have come to this score."""
    chain, state, a_opens = Chain(p_a, p_b, format), position.state, position.a_opened_set
    rules = format.set_rules(sum(state.sets))
    if state.in_tiebreak(format):
        parts = [chain.tiebreak(rules.tiebreak, state.a_opened).chance_of(state.points)]
    else:
        parts = [chain.game(state.a_opened).chance_of(state.servers_points)]
    parts.append(chain.set(rules, a_opens).chance_of(position.games))
    for played, games in reversed(list(enumerate(position.finished))):
        a_opens = a_opens == (sum(games) % 2 == 0)
        parts.append(chain.set(format.set_rules(played), a_opens).chance_of(games))
    return [prod(parts)]
