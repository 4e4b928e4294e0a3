"""The shape of a round-robin stage: who is in which group, and how many of each go on."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, comb, sqrt

import pandas as pd

from tennis_markov.core import limits
from tennis_markov.draws.brackets import knockout_rounds, rebuild_bracket, title_of
from tennis_markov.draws.entrants import USUAL_ADVANCE
from tennis_markov.errors import InputError
from tennis_markov.matches.schema import KNOCKOUT_ROUNDS, SIDES
from tennis_markov.matches.select.timeline import played_on

_log = logging.getLogger(__name__)


def check_groups(groups: Sequence[str], source: str) -> None:
    sizes = Counter(groups).values()
    if len(sizes) not in (1, 2, 4, 8) or not 2 <= min(sizes) <= max(sizes) <= limits.GROUP_SIZE:
        raise InputError(
            f"{source} has groups of {', '.join(map(str, sizes)) or 0}, but a forecast needs 1, 2, "
            f"4 or 8 groups of 2 to {limits.GROUP_SIZE} players"
        )


def check_advance(advance: int, groups: Sequence[str]) -> None:
    if not groups:
        raise InputError("only a draw with round-robin groups has a number who advance")
    smallest = min(Counter(groups).values())
    limits.check_choice("advance", advance, [x for x in (1, 2, 4) if x <= smallest])


def rebuild_groups(event: pd.DataFrame, ranks: Mapping[str, float]) -> dict[str, str]:
    """Each entrant's group, by id, in the order of the knockout. Alternates are left out."""
    if event["level"].iloc[0] == "team":
        raise InputError(f"{title_of(event)} is a team event, so it has no draw of players")
    games = event[event["round"] == "RR"]
    day = played_on(games)
    debut = pd.concat([day.set_axis(games[f"{x}_id"]) for x in SIDES]).groupby(level=0).min()
    # An alternate starts later than the others, and is ranked below them.
    arrivals = pd.DataFrame({"day": debut, "rank": pd.Series(ranks)}).sort_index()
    arrivals = arrivals.sort_values(["day", "rank"], kind="stable").index
    circles, rounds = _circles(games), knockout_rounds(event)
    groups: dict[str, str] = {}
    for number in _knockout_order(circles, rounds):
        name, circle = f"Group {number + 1}", circles[number]
        played = games["winner_id"].isin(circle).sum()
        size = min(len(circle), ceil((1 + sqrt(1 + 8 * played)) / 2))
        if rounds and played != comb(size, 2):
            message = "%s has %d matches, but is forecast as %d players who each meet once"
            _log.warning(message, name, played, size)
        groups |= dict.fromkeys(sorted(arrivals[arrivals.isin(circle)][:size]), name)
    check_groups(list(groups.values()), title_of(event))
    return groups


def how_many_advance(event: pd.DataFrame, groups: int) -> int:
    """How many of each group go on, as the event's first knockout round shows."""
    rounds = knockout_rounds(event)
    if not rounds:
        advance = 1 if groups == 1 else USUAL_ADVANCE
        _log.warning(
            "%s has no knockout match, so the best %d of each group are taken to go on. "
            "If that is wrong, give --advance.",
            title_of(event),
            advance,
        )
        return advance
    name, matches = rounds[0]["round"].iloc[0], len(rounds[0])
    named = name in KNOCKOUT_ROUNDS
    places = 2 ** (len(KNOCKOUT_ROUNDS) - KNOCKOUT_ROUNDS.index(name)) if named else 2 * matches
    has_byes = len(rounds) > 1 and 2 * matches != places
    if has_byes or places not in (groups, 2 * groups, 4 * groups):
        raise InputError(
            f"{title_of(event)} has {groups} groups and then {matches} matches in {name}, but a "
            "forecast needs the best 1, 2 or 4 of each group to start the knockout together"
        )
    return int(places // groups)


def _circles(games: pd.DataFrame) -> list[set[str]]:
    """The players whom chains of matches link."""
    circles: list[set[str]] = []
    for pair in map(set, zip(games["winner_id"], games["loser_id"], strict=True)):
        linked = pair.union(*(circle for circle in circles if circle & pair))
        circles = [linked, *(circle for circle in circles if not circle & pair)]
    return sorted(circles, key=min)


def _knockout_order(circles: list[set[str]], rounds: list[pd.DataFrame]) -> list[int]:
    """The groups' numbers, with those whose players meet first side by side."""
    if not rounds:
        return list(range(len(circles)))
    players = rounds[0][["winner_id", "loser_id"]].to_numpy().ravel().tolist()
    if rounds[-1]["round"].iloc[0] == "F":
        players = rebuild_bracket(pd.concat(rounds))
    met = [number for key in players for number, circle in enumerate(circles) if key in circle]
    return _smaller_half_first(list(dict.fromkeys([*met, *range(len(circles))])))


def _smaller_half_first(order: list[int]) -> list[int]:
    """The same bracket, in an order that says nothing of who won."""
    if len(order) == 1:
        return order
    middle = len(order) // 2
    first, second = sorted(map(_smaller_half_first, (order[:middle], order[middle:])))
    return first + second
