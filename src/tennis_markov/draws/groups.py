"""Round-robin groups, whose best go on to a knockout, as at the Tour Finals."""

from collections.abc import Callable, Sequence
from itertools import combinations, product

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Flags, Floats, Integers
from tennis_markov.draws.brackets import round_names
from tennis_markov.draws.entrants import USUAL_ADVANCE
from tennis_markov.draws.odds import mean_odds
from tennis_markov.draws.results import Result, with_results
from tennis_markov.errors import InputError
from tennis_markov.scoring.formats import Format

# The tie-breaks have no closed form. This many plays give each chance to about 0.001.
_PLAYS, _SEED = 200_000, 0
# For two players: a row (A's sets, B's sets, A's games, B's games) per ending, and their chances.
Endings = Callable[[int, int], tuple[Integers, Floats]]


def group_odds(
    wins: Floats,
    endings: Endings,
    groups: Sequence[int],
    ranks: Floats,
    results: Sequence[Result],
    format: Format,
    names: Sequence[str],
    advance: int = USUAL_ADVANCE,
) -> pd.DataFrame:
    """Each player's chance of each knockout round. `groups` has each one's group, from 0."""
    known: dict[frozenset[int], Result] = {}
    knockout = []
    for result in results:
        pair = frozenset(result[:2])
        if groups[result.winner] == groups[result.loser] and pair not in known:
            known[pair] = result
        else:
            knockout.append(result)
    generator, going_on = np.random.default_rng(_SEED), []
    for group in range(max(groups) + 1):
        members = np.flatnonzero(np.equal(groups, group))
        sets, games = np.zeros((2, len(members), len(members), _PLAYS), np.int16)
        for (i, a), (j, b) in combinations(enumerate(members.tolist()), 2):
            rows, chances = _given(known.get(frozenset((a, b))), a, format, *endings(a, b))
            drawn = generator.choice(rows.astype(np.int16), _PLAYS, p=chances / chances.sum())
            sets[i, j], sets[j, i], games[i, j], games[j, i] = drawn.T
        going_on.append(members[standings(sets, games, ranks[members]).argsort(axis=0)[:advance]])
    places = _knockout_places(len(going_on), advance)
    orders = np.column_stack([going_on[group][finish] for group, finish in places])
    if knockout:
        wins = _with_knockout(wins, orders, knockout, names)
    odds = mean_odds(np.ascontiguousarray(wins), orders, np.ones(orders.shape[1], bool))
    return pd.DataFrame(odds, columns=round_names(orders.shape[1]))


def _knockout_places(groups: int, advance: int) -> list[tuple[int, int]]:
    """The group and the finish, both from 0, of each place in the knockout.

    A winner meets the last to go on from the next group, in the other half from his runner-up.
    """
    if advance == 1:
        return [(group, 0) for group in range(groups)]
    halves: tuple[list[tuple[int, int]], ...] = [], []
    for group, finish in product(range(groups), range(advance // 2)):
        neighbour = min(group ^ 1, groups - 1)
        halves[(group + finish) % 2].extend([(group, finish), (neighbour, advance - 1 - finish)])
    return halves[0] + halves[1]


def standings(sets: Integers, games: Integers, ranks: Floats) -> Integers:
    """Each player's place from 0, in each play, where `sets[i, j]` is what i won against j.

    The ATP's order: matches won, share of sets, share of games, and rank. Whenever only two are
    still level, their own match decides.
    """
    beat: Flags = sets > sets.transpose(1, 0, 2)
    ahead, level = np.zeros_like(beat), np.ones_like(beat)
    shares = (x.sum(axis=1) / np.maximum(x.sum(axis=1) + x.sum(axis=0), 1) for x in (sets, games))
    by_rank = -ranks.argsort(kind="stable").argsort()[:, None]
    for value in (beat.sum(axis=1), *shares, by_rank):
        ahead |= level & (value[:, None] > value)
        level &= value[:, None] == value
        two = level & (level.sum(axis=1, keepdims=True) == 2)
        ahead |= two & beat
        level &= ~two
    return np.asarray(ahead.sum(axis=0))


def _given(
    result: Result | None, a: int, format: Format, rows: Integers, chances: Floats
) -> tuple[Integers, Floats]:
    """The endings that a result leaves. An unfinished match is straight sets and no games."""
    if result is None:
        return rows, chances
    sides = [0, 1, 2, 3] if result.winner == a else [1, 0, 3, 2]
    if not result.completed:
        return np.array([[format.sets.target, 0, 0, 0]])[:, sides], np.ones(1)
    # A score counts as it was played, though a club's pro set or match tiebreak is not `format`.
    sets_won, sets_lost, won, lost = result.tally
    if sets_won > sets_lost:
        return np.array([result.tally], int)[:, sides], np.ones(1)
    sets = rows[:, sides[:2]]
    # A score such as 2-1 counts sets, and leaves the games open.
    stated = (sets == (won, lost)).all(axis=1) & (won > lost)
    return rows, chances * (stated if stated.any() else sets[:, 0] > sets[:, 1])


def _with_knockout(
    wins: Floats, orders: Integers, results: Sequence[Result], names: Sequence[str]
) -> Floats:
    through = orders[0].tolist()
    if (orders != orders[0]).any() or not {x for r in results for x in r[:2]} <= set(through):
        raise InputError(
            f"{names[results[0].winner]} beat {names[results[0].loser]} after the groups, but the "
            "group results do not lead there. Give them all, with their scores."
        )
    renumbered = [Result(*map(through.index, result[:2])) for result in results]
    wins, among = wins.copy(), np.ix_(through, through)
    wins[among] = with_results(
        wins[among], range(len(through)), renumbered, [names[x] for x in through]
    )
    return wins
