"""Forecast a card of matches from one fit."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Integers
from tennis_markov.core.grouping import combinations
from tennis_markov.draws.entrants import Entrant
from tennis_markov.errors import InputError
from tennis_markov.forecast.informed import Informed
from tennis_markov.forecast.models import chosen
from tennis_markov.forecast.questions import Court
from tennis_markov.matches.parse import words
from tennis_markov.matches.parse.names import unmarked
from tennis_markov.scoring.formats import Format
from tennis_markov.tabular import cells
from tennis_markov.tabular.columns import coded, mapped, where
from tennis_markov.tabular.headers import OTHER, HeaderFinder, declare
from tennis_markov.tabular.reading import Sources, read_table
from tennis_markov.tabular.sheet import DOUBT, DROPPED

ANSWERS = ["probability", "straight_sets", "expected_games", "tiebreak"]
_SIDES = ("player_a", "player_b")
_LAYOUT = declare(
    _SIDES,
    {"player_a": ["player_a", "player_1", "a", "player", "home"]},
    {"player_b": ["player_b", "player_2", "b", "opponent", "away"]},
    {"surface": ["surface"], "indoor": ["indoor"], "best_of": ["best_of", "sets"]},
)
# Looking for near names is slow, so only the first unknown ones get suggestions.
_SUGGESTED = 20
_FIRST_ROW_OF_A_FRAME = 2
_log = logging.getLogger(__name__)


def forecast_card(
    informed: Informed,
    sources: Sources,
    format: Format,
    usual: Court,
    encoding: str | None,
) -> pd.DataFrame:
    card, log = read_table(sources, HeaderFinder([_LAYOUT], keeps_others=True), encoding)
    card = card[where(card["player_a"], str.strip) | where(card["player_b"], str.strip)]
    log.refuse_if_misunderstood()
    log.mention(actions=(DOUBT, DROPPED))
    if card.empty:
        raise InputError(f"{log.sheets[0].name} has no pairings")
    notes = np.full(len(card), "", object)
    keys: dict[str, int] = {}
    entrants: list[Entrant] = []
    unknown: list[str] = []

    def read[Value](
        column: str, reader: Callable[[str], Value], blank: Value
    ) -> tuple[Integers, list[Value]]:
        """A cell that cannot be read marks its row, and no other."""
        (codes, texts), values, faults = coded(card[column]), [], []
        for text in map(cells.text, texts):
            try:
                value, fault = reader(text), ""
            except ValueError as error:
                value, fault = (
                    blank,
                    str(error) if isinstance(error, InputError) else f"{column} {text!r} {error}",
                )
            values.append(value)
            faults.append(fault)
        notes[notes == ""] = np.array(faults, object)[codes][notes == ""]
        return codes, values

    def player(name: str) -> int:
        if not name:
            raise InputError("a name is missing")
        if not informed.knows(name):
            name = unmarked(name)
        if not informed.knows(name):
            unknown.append(name)
            if len(unknown) > _SUGGESTED:
                raise InputError(f"no player {name!r} in these matches")
        entrant = informed.entrant(name)
        if entrant.key not in keys:
            keys[entrant.key] = len(entrants)
            entrants.append(entrant)
        return keys[entrant.key]

    def court(text: str) -> Court:
        if not cells.optional_text(text):
            return usual
        return informed.court(text, usual.indoor)._replace(venue=usual.venue)

    a, b = (np.array(x)[codes] for codes, x in (read(side, player, -1) for side in _SIDES))
    notes[(a == b) & (notes == "")] = "both names are one player"
    settings: list[tuple[Integers, list[Any]]] = [
        read("surface", court, usual),
        read("indoor", _indoors, None),
        read("best_of", lambda x: replace(format, best_of=_sets(x) or format.best_of), format),
    ]
    answers = np.full((len(a), len(ANSWERS)), np.nan)
    kind, firsts = combinations(*(codes for codes, _ in settings))
    described = np.empty((len(firsts), 3), object)
    for number, first in enumerate(firsts):
        on, under_a_roof, rules = (values[codes[first]] for codes, values in settings)
        on = on if under_a_roof is None else on._replace(indoor=under_a_roof)
        described[number] = on.surface or "", on.indoor, rules.best_of
        rows = np.flatnonzero((kind == number) & (notes == ""))
        if rows.size:
            try:
                answers[rows] = _answers(informed, entrants, a[rows], b[rows], on, rules)
            except InputError as error:
                notes[rows] = str(error)
    if marked := np.flatnonzero(notes != "").tolist():
        _log.warning(
            "No forecast for %d of %d rows. The first is %s: %s",
            len(marked),
            len(a),
            *log.places(card.index[marked[:1]]),
            notes[marked[0]],
        )

    table = pd.DataFrame(answers, columns=ANSWERS)
    found = np.array([entrant.name for entrant in entrants] + [""], object)
    last = informed.activity["last_played"].reindex([*keys, ""]).to_numpy()
    for place, (side, who) in enumerate(zip(_SIDES, (a, b), strict=True)):
        typed = np.asarray(mapped(card[side], cells.text))
        table.insert(place, side, np.where(who < 0, typed, found[who]))
    table[["surface", "indoor", "best_of"]] = described[kind]
    table = table.infer_objects().assign(note=notes, last_played_a=last[a], last_played_b=last[b])
    return _with_other_columns(table, card, sources)


def _with_other_columns(table: pd.DataFrame, card: pd.DataFrame, source: Sources) -> pd.DataFrame:
    """A DataFrame's keep their types. One that has a name of ours gains "your_"."""
    for column in (x for x in card if x.startswith(OTHER)):
        name, values = column.removeprefix(OTHER), card[column].astype("str")
        if isinstance(source, pd.DataFrame) and list(source).count(name) == 1:
            values = source[name].iloc[card["line"] - _FIRST_ROW_OF_A_FRAME]
        while name in table:
            name = f"your_{name}"
        table[name] = values.array
    return table


def _indoors(text: str) -> bool | None:
    return words.indoors(text) if cells.optional_text(text) else None


def _sets(text: str) -> int:
    return int(np.nan_to_num(cells.count(text)))


def _answers(
    informed: Informed,
    entrants: list[Entrant],
    a: Integers,
    b: Integers,
    court: Court,
    format: Format,
) -> np.ndarray:
    players, numbers = np.unique(np.r_[a, b], return_inverse=True)
    ratings, _ = informed.rate([entrants[x] for x in players], court)
    pairs, pair = np.unique(
        numbers[: len(a)] * len(players) + numbers[len(a) :], return_inverse=True
    )
    model, parts = informed.model, []
    for part in np.array_split(pairs, -(-len(pairs) // model.pairs_at_once)):
        one, other = (chosen(ratings, x) for x in np.divmod(part, len(players)))
        parts.append(model.form(one, other, format).in_brief(format))
    return np.concatenate(parts)[pair]
