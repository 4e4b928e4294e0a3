"""What a model is told about a match to come: who plays, and on what court."""

from math import nan
from typing import NamedTuple

import pandas as pd

from tennis_markov.core.limits import check_flag
from tennis_markov.draws.brackets import rebuild_bracket
from tennis_markov.draws.entrants import Draw, Entrant
from tennis_markov.draws.group_stage import check_advance, how_many_advance, rebuild_groups
from tennis_markov.matches import schema
from tennis_markov.matches.parse import words
from tennis_markov.matches.schema import SIDES
from tennis_markov.matches.select import samples


class Court(NamedTuple):
    # None is a blend of the surfaces.
    surface: str | None = None
    indoor: bool = False
    # The name of the event, whose court may be known to be fast or slow.
    venue: str | None = None


def court_of(matches: pd.DataFrame, surface: str | None, indoor: bool = False) -> Court:
    """A standard court can be asked about even if these matches have none like it."""
    check_flag("indoor", indoor)
    if surface is None:
        return Court(None, indoor)
    name = words.surface_name(surface)
    if name not in schema.SURFACES:
        samples.on_surface(matches, surface)
    return Court(name, indoor or name == "Carpet" or words.is_indoor(surface))


def event_draw(event: pd.DataFrame, advance: int | None = None) -> Draw:
    entrants = entry_list(event)
    if not (event["round"] == "RR").any():
        places = [None if key is None else entrants[key] for key in rebuild_bracket(event)]
        return advancing(Draw(places), advance)
    groups = rebuild_groups(event, {key: entrant.rank for key, entrant in entrants.items()})
    if advance is None:
        advance = how_many_advance(event, len(set(groups.values())))
    return advancing(Draw([entrants[key] for key in groups], list(groups.values())), advance)


def advancing(draw: Draw, advance: int | None) -> Draw:
    """The draw with this many of each group going on, if a number is given."""
    if advance is None:
        return draw
    check_advance(advance, draw.groups)
    return draw._replace(advance=int(advance))


def entry_list(event: pd.DataFrame) -> dict[str, Entrant]:
    """Each entrant as he was at his first match. Nothing here tells who won."""
    entrants: dict[str, Entrant] = {}
    main = event[~event["round"].isin(schema.QUALIFYING_ROUNDS)]
    for row in main.sort_values("round", kind="stable").to_dict("records"):
        has_ranks = any(row[f"{side}_rank"] >= 1 for side in SIDES)
        for side in SIDES:
            key, rank = row[f"{side}_id"], row[f"{side}_rank"]
            details = rank if rank >= 1 else nan, row[f"{side}_age"], row[f"{side}_entry"] == "Q"
            entrants.setdefault(
                key, Entrant(key, row[side], *details, unranked=has_ranks and not rank >= 1)
            )
    return entrants
