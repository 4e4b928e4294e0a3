"""The results so far of an event in play, as evidence."""

import logging

import pandas as pd

from tennis_markov.draws.entrants import Draw, Entrant
from tennis_markov.draws.typed import is_open_place
from tennis_markov.errors import InputError
from tennis_markov.forecast.evidence import Evidence
from tennis_markov.forecast.questions import Court
from tennis_markov.matches.link.twins import repeated_in
from tennis_markov.matches.parse.directory import Directory, UnknownNameError
from tennis_markov.matches.parse.names import fold
from tennis_markov.matches.parse.sides import NO_NAME, NO_PLAYER
from tennis_markov.matches.reader import clean, tidy
from tennis_markov.matches.schema import QUALIFYING_ROUNDS, SIDES
from tennis_markov.matches.select import timeline
from tennis_markov.matches.select.archive import Archive
from tennis_markov.tabular.reading import Sources
from tennis_markov.tabular.sheet import DROPPED

_LONGEST_EVENT = pd.Timedelta(weeks=3)
OUTSIDE_THE_DRAW = [*QUALIFYING_ROUNDS, "BR"]
_log = logging.getLogger(__name__)


def read_results(played: Sources, archive: Archive) -> pd.DataFrame | None:
    """None if there are none yet. One that the reader drops for want of a name is refused."""
    table, log = clean(played, archive.corrections, archive.encoding, archive.date_order)
    entries = log.entries()
    for entry in entries[entries["kind"] == NO_NAME].itertuples():
        if is_open_place(entry.cell):
            raise InputError(
                f"{log.sheets[entry.file].name}, line {entry.line}: write the name of whoever "
                f"played as {entry.cell!r}"
            )
    unplayed = entries["kind"][entries["action"] == DROPPED].isin([NO_PLAYER, NO_NAME]).all()
    return None if table.empty and unplayed else tidy(table, log)


def seated(results: pd.DataFrame, draw: Draw, evidence: Evidence) -> tuple[pd.DataFrame, Draw]:
    """The main-draw results under the entrants' ids. A name fills the open place that he met."""
    results, places = results[~results["round"].isin(OUTSIDE_THE_DRAW)], list(draw.places)
    named = {x.key: evidence.names.get(x.key, x.name) for x in draw.entrants if not x.is_open}
    directory = Directory(named, named.values())
    fitting = {name: directory.fitting(name) for side in SIDES for name in results[side].unique()}
    keys = {name: directory.find(name) for name, found in fitting.items() if found}
    at = {x.key: place for place, x in enumerate(places) if x}
    met: dict[int, set[str]] = {}
    for pair in zip(*(results[side] for side in SIDES), strict=True):
        for name, opponent in (pair, pair[::-1]):
            if name not in keys and opponent in keys and not draw.groups:
                met.setdefault(at[keys[opponent]] ^ 1, set()).add(name)
    # Whoever met two outsiders met one of them in a later round, so that one has another place.
    for place in sorted(met, key=lambda x: len(met[x])):
        waiting, candidates = places[place], met[place] - set(keys)
        if waiting and waiting.is_open and len(candidates) == 1:
            name = candidates.pop()
            places[place] = entrant = _named(waiting, name, evidence)
            keys[name] = entrant.key
    if outsiders := [name for name in fitting if name not in keys]:
        advice = _near_misses(directory, outsiders[0])
        if not advice and any(x and x.is_open for x in places):
            advice = ". If he took an open place, write his name there"
        raise InputError(f"{outsiders[0]} is in the results, but not in the draw{advice}")
    names = {x.key: evidence.names.get(x.key, x.name) for x in places if x}
    for side in SIDES:
        ids = results[side].map(keys).astype("str")
        results = results.assign(**{f"{side}_id": ids, side: ids.map(names).astype("str")})
    return results, draw._replace(places=places)


def entrants_of(results: pd.DataFrame, evidence: Evidence) -> list[Entrant]:
    """Everyone in the results, for a question that has no draw."""
    names = dict.fromkeys(name for side in SIDES for name in results[side].unique())
    found = (_named(Entrant("", name), name, evidence) for name in names)
    return list({entrant.key: entrant for entrant in found}.values())


def _named(place: Entrant, name: str, evidence: Evidence) -> Entrant:
    try:
        return place._replace(key=evidence.find(name), name=name)
    except UnknownNameError as error:
        _log.warning("%s is rated as a newcomer: %s", name, error)
        return place._replace(key=f"? {fold(name)}", name=name)


def _near_misses(directory: Directory, name: str) -> str:
    try:
        directory.find(name)
    except UnknownNameError as error:
        if error.suggestions:
            return f". Did you mean {' or '.join(error.suggestions)}?"
    return ""


def without(evidence: Evidence, results: pd.DataFrame) -> Evidence:
    """Without these results, which a live file or the user's own may hold too."""
    history = evidence.history
    days = timeline.played_on(history)
    recent = history[~(days < days.max() - _LONGEST_EVENT)]
    same = recent.index[repeated_in(recent, _dated_as_in(recent, results))]
    return Evidence(evidence.window.drop(same, errors="ignore"), history.drop(same), evidence.day)


def _dated_as_in(recent: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """A result with a score but no date may be the pair's latest match, so it takes that date."""
    pair, dates = ["winner_id", "loser_id"], ["date", "match_date"]
    latest = recent.drop_duplicates(pair, keep="last")[[*pair, *dates, "winner_score"]]
    found = results[pair].merge(latest, "left", pair).set_axis(results.index)
    undated = results["date"].isna() & found["date"].notna()
    scored = results["winner_score"].notna() & found["winner_score"].notna()
    if (undated & ~scored).any():
        _log.warning(
            "%s beat %s lately in the match files too, which counts as another match. If it is "
            "the same one, give its date in the results.",
            *results.loc[undated & ~scored, list(SIDES)].iloc[0],
        )
    return results.assign(**{x: results[x].mask(undated & scored, found[x]) for x in dates})


def learned(evidence: Evidence, results: pd.DataFrame, draw: Draw, court: Court) -> Evidence:
    """With these results, which come last and are on the draw's court unless they say otherwise."""
    last = evidence.day or timeline.last_played(evidence.history) + pd.Timedelta(weeks=1)
    ranks = {entrant.key: entrant.rank for entrant in draw.entrants}
    results = results.assign(
        date=results["date"].fillna(last),
        event_id="? in play",
        event=court.venue or results["event"],
        surface=results["surface"].astype("str").replace("", court.surface or ""),
        indoor=results["indoor"] | court.indoor,
        **{f"{x}_rank": results[f"{x}_rank"].fillna(results[f"{x}_id"].map(ranks)) for x in SIDES},
    )
    window, history = (
        pd.concat([x, results], ignore_index=True) for x in (evidence.window, evidence.history)
    )
    return Evidence(window, history, evidence.day)
