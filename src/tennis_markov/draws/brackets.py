"""A draw is a list of places in order, with None for a bye. Its length is a power of two."""

from collections.abc import Iterator
from itertools import pairwise

import pandas as pd

from tennis_markov.core import limits
from tennis_markov.errors import InputError
from tennis_markov.matches.schema import DRAW_ROUNDS, KNOCKOUT_ROUNDS, NUMBERED_ROUNDS, SIDES

Bracket = list[str | None]


def title_of(event: pd.DataFrame) -> str:
    return f"{event['event'].iloc[0]} {event['season'].iloc[0]}"


def knockout_rounds(event: pd.DataFrame) -> list[pd.DataFrame]:
    """The matches of each round of its main draw, from the first."""
    knockout = event[event["round"].isin(["ER", *DRAW_ROUNDS])]
    return [matches for _, matches in knockout.groupby("round", observed=True)]


def rebuild_bracket(event: pd.DataFrame) -> Bracket:
    """The ids of an event's players in draw order, found by walking back from the final.

    Results fix who could meet whom, but not which half was printed on top. The smaller id goes
    first, so that the order says nothing about who won.
    """
    if (event["round"] == "RR").any():
        raise InputError(f"{title_of(event)} has round-robin groups, so it is not one knockout")
    rounds = knockout_rounds(event)
    if fault := next(_faults(event, rounds), ""):
        raise InputError(f"cannot rebuild the draw of {title_of(event)}: {fault}")
    limits.check_count("the size of a draw", 2 ** len(rounds), limits.DRAW_SIZE)
    beaten = [dict(zip(m["winner_id"], m["loser_id"], strict=True)) for m in rounds]

    def section(player: str, depth: int) -> Bracket:
        if depth == 0:
            return [player]
        own, loser = section(player, depth - 1), beaten[depth - 1].get(player)
        if loser is None:
            return own + [None] * len(own)
        halves = sorted([own, section(loser, depth - 1)], key=lambda half: half[0] or "")
        return halves[0] + halves[1]

    return section(rounds[-1]["winner_id"].iloc[0], len(rounds))


def _faults(event: pd.DataFrame, rounds: list[pd.DataFrame]) -> Iterator[str]:
    """Each way in which the matches fail to be one finished knockout."""
    if not rounds:
        yield "it needs rounds, such as R1, QF, SF and F"
        return
    # Each player's latest match so far.
    latest: dict[str, pd.Series] = {}
    for _, match in pd.concat(rounds).iterrows():
        for side in SIDES:
            key = match[f"{side}_id"]
            earlier = latest.get(key)
            if earlier is not None and (
                earlier["round"] == match["round"] or earlier["loser_id"] == key
            ):
                yield f"{_told(match)}, but {_told(earlier)}"
            latest[key] = match
    last = rounds[-1]
    if len(last) > 1 and last["round"].iloc[0] == "F":
        yield f"it has more than one final: {_told(last.iloc[0])}, and {_told(last.iloc[1])}"
    if len(last) > 1 or last["round"].iloc[0] not in ("F", *NUMBERED_ROUNDS):
        yield (
            "no final has a winner. It is still in play, or its final was abandoned or is not "
            "called F. List the names to forecast its draw."
        )
    # A match between two of these players may be a consolation, but one with an outsider is not.
    for _, match in event[event["round"] == ""].iterrows():
        if (match["winner_id"] in latest) != (match["loser_id"] in latest):
            yield (
                f"the round in which {match['winner']} beat {match['loser']} is not one such as "
                "R1, QF, SF or F"
            )
    for matches, following in pairwise(rounds):
        went_on = matches["winner_id"].isin([*following["winner_id"], *following["loser_id"]])
        for _, match in matches[~went_on].iterrows():
            yield f"{_told(match)}, but has no match in {following['round'].iloc[0]}"


def _told(match: pd.Series) -> str:
    return f"{match['winner']} beat {match['loser']} in {match['round']}"


def round_names(places: int) -> list[str]:
    """The rounds of a draw from the first, and then "title"."""
    rounds = places.bit_length() - 1
    return [*KNOCKOUT_ROUNDS[len(KNOCKOUT_ROUNDS) - rounds :], "title"]


def seats(bracket: Bracket) -> tuple[list[str], list[int | None]]:
    """The entrants in draw order, and the bracket with their positions in that list."""
    entrants = [key for key in bracket if key is not None]
    number: dict[str | None, int] = {key: i for i, key in enumerate(entrants)}
    return entrants, [number.get(key) for key in bracket]
