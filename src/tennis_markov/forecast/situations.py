"""Choose what a question may know. Matches, cards and draws all come through here."""

import logging
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from tennis_markov.download.seasons import season_on
from tennis_markov.draws.entrants import Draw
from tennis_markov.errors import InputError
from tennis_markov.forecast import evidence
from tennis_markov.forecast import played as so_far
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.forecast.informed import Informed
from tennis_markov.forecast.models import Kind
from tennis_markov.forecast.other_tour import OtherTour
from tennis_markov.forecast.questions import Court, entry_list
from tennis_markov.matches.parse.words import round_name
from tennis_markov.matches.schema import DRAW_ROUNDS, NUMBERED_ROUNDS, QUALIFYING_ROUNDS
from tennis_markov.matches.select import timeline
from tennis_markov.matches.select.archive import Archive
from tennis_markov.matches.select.samples import is_indoor
from tennis_markov.tabular.reading import Sources

_ONE_SOURCE = "give the results so far by one of --after, --as-of and --played"
_log = logging.getLogger(__name__)


class Situation(NamedTuple):
    # The model with all that is known, and without the event's results so far.
    now: Informed
    before: Informed
    court: Court
    # Those results, if the event is in play.
    results: pd.DataFrame | None = None


class Chooser:
    def __init__(self, archive: Archive, kind: Kind, day: pd.Timestamp | None) -> None:
        self._archive, self._kind, self._day = archive, kind, day
        self._seasons: dict[int | None, Informed] = {}
        self._events: dict[str, tuple[pd.DataFrame, pd.DataFrame]] = {}
        self._rounds: dict[tuple[str, str | None], Situation] = {}

    def informed(self, season: int | None = None) -> Informed:
        """With everything before the day; or up to the end of a player's own season."""
        if season not in self._seasons:
            day = self._day or (evidence.today() if self._archive.is_unnamed else None)
            chosen = evidence.choose(self._archive, self._kind.warm_up, day, season)
            self._seasons[season] = self._inform(chosen)
        return self._seasons[season]

    def event(self, name: str) -> pd.DataFrame:
        if name not in self._events:
            found = evidence.event_named(self._archive, name, self._kind.warm_up, self._day)
            self._events[name] = found
        return self._events[name][0]

    def situation(
        self, surface: str | None, indoor: bool, event: str | None = None, after: str | None = None
    ) -> Situation:
        if event is None:
            if after is not None:
                raise InputError("--after needs the event, as in --event Wimbledon --after QF")
            informed = self.informed()
            return Situation(informed, informed, informed.court(surface, indoor))
        if (event, after) not in self._rounds:
            self._rounds[event, after] = self._at_event(event, after)
        found = self._rounds[event, after]
        own, given = found.court, found.before.court(surface, indoor)
        court = Court(given.surface or own.surface, given.indoor or own.indoor, own.venue)
        return found._replace(court=court)

    def with_played(
        self, found: Situation, played: Sources | None, draw: Draw | None = None
    ) -> tuple[Situation, Draw]:
        """With the user's own results so far; and the draw, with the open places that they fill."""
        informed = found.before
        draw = draw or Draw(list(informed.entrants.values()))
        if played is None:
            return found, draw
        if found.results is not None:
            raise InputError(_ONE_SOURCE)
        results = so_far.read_results(played, self._archive)
        if results is None:
            return found, draw
        if not draw.places:
            draw = Draw(so_far.entrants_of(results, informed.evidence))
        results, draw = so_far.seated(results, draw, informed.evidence)
        earlier = so_far.without(informed.evidence, results)
        later = so_far.learned(earlier, results, draw, found.court)
        now = _having_played(replace(informed, evidence=later), results)
        return Situation(now, replace(informed, evidence=earlier), found.court, results), draw

    def _inform(self, chosen: Evidence) -> Informed:
        season = season_on(chosen.day) if chosen.day else int(chosen.history["season"].max())
        return Informed(chosen, self._kind, OtherTour(self._archive, season))

    def _at_event(self, name: str, after: str | None) -> Situation:
        if self._day is not None and after is not None:
            raise InputError(_ONE_SOURCE)
        event = self.event(name)
        main = event[~event["round"].isin(QUALIFYING_ROUNDS)]
        others = self._events[name][1].drop(main.index)
        start = timeline.to_date(timeline.timeline(main).earliest.min())
        earlier = Evidence.before(others, min(start, self._day or start), quiet=True)
        before = self._inform(evidence.settled(self._archive, earlier))
        before = replace(before, entrants=entry_list(event))
        court = Court(venue=event["event"].iloc[-1])
        if self._kind.learns:
            court = Court(
                event["surface"].iloc[-1] or None, bool(is_indoor(event)[-1]), court.venue
            )
        if after is not None:
            results = _through(main, after)
        else:
            results = _known_on(main, self._day or start)
        if results.empty:
            return Situation(before, before, court)

        # What comes next sets the day. Its week matters only to how far form has faded.
        if after is not None and len(results) < len(main):
            waiting = ~main.index.isin(results.index)
            times = timeline.timeline(main)
            known_until = timeline.to_date(times.earliest[waiting].min())
            week = timeline.to_date(timeline.monday(times.likely[waiting]).min())
        else:
            known_until = week = self._day or timeline.last_played(main)
        rest = Evidence.before(others, known_until, quiet=True)
        window, history = (
            pd.concat([x, results]) for x in (self._archive.asked_about(rest.window), rest.history)
        )
        now = replace(before, evidence=Evidence(window, history, known_until), day=week)
        drawn = results[~results["round"].isin([*so_far.OUTSIDE_THE_DRAW, ""])]
        return Situation(_having_played(now, results), before, court, drawn)


def _having_played(informed: Informed, results: pd.DataFrame) -> Informed:
    begun = {*results["winner_id"], *results["loser_id"]}
    entrants = {key: x._replace(has_begun=key in begun) for key, x in informed.entrants.items()}
    return replace(informed, entrants=entrants)


def _through(main: pd.DataFrame, after: str) -> pd.DataFrame:
    """The event's matches up to the end of a round. "R2" is its second, whatever it is called."""
    rounds = [x for x in main["round"].drop_duplicates().sort_values() if x]
    knockout = dict(zip(NUMBERED_ROUNDS, (x for x in rounds if x in DRAW_ROUNDS), strict=False))
    try:
        last = round_name(after)
    except ValueError:
        last = after
    last = last if last in rounds else knockout.get(last, last)
    if last not in rounds:
        named = f"its rounds are {', '.join(rounds)}" if rounds else "its rounds have no names"
        raise InputError(f"{main['event'].iloc[0]} has no round {after!r}: {named}")
    return main[main["round"].isin(rounds[: rounds.index(last) + 1])]


def _known_on(main: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The event's matches that its files place before `day`. Rain moves the usual schedule."""
    times, moment = timeline.timeline(main), timeline.day_number(day)
    if ((times.earliest < moment) & (times.latest >= moment)).any():
        _log.warning(
            "The files do not say which matches of %s were played before %s, so none without a "
            "day is used. To fix its results through a round, use --after ROUND and no --as-of.",
            main["event"].iloc[0],
            day.date(),
        )
    return main[times.latest < moment]
