"""The format in which matches were played: as their scores show it, or else by the known rules."""

import re

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Integers
from tennis_markov.matches.parse.names import fold
from tennis_markov.matches.parse.words import SLAMS
from tennis_markov.matches.schema import COMPLETED, QUALIFYING_ROUNDS
from tennis_markov.scoring.formats import BEST_OF_THREE, Format

# The last season of each rule. The Slams have had a ten-point tiebreak at 6-6 since.
_FINAL_SETS = {
    "Australian Open": {1979: "advantage", 1982: "tiebreak", 2018: "advantage"},
    "French Open": {2021: "advantage"},
    "Wimbledon": {2018: "advantage", 2021: "tiebreak-at-12"},
    "US Open": {1969: "advantage", 2021: "tiebreak"},
}
_LAST_OLYMPIC_ADVANTAGE_SET = 2012
# Under these rules, most final sets look like those of another.
_LOOKS_LIKE = {"tiebreak-10": "tiebreak", "tiebreak-at-12": "advantage"}
_NEXT_GEN = re.compile(r"next ?gen", re.IGNORECASE)
# Sets to four games. Each can be mistaken for those before it.
_SHORT_SETS = ("short", "fast4", "next-gen")
_PLAYED_NO_AD = ("fast4", "next-gen")
_LATEST_OF_A_LEAGUE = 100


def event_format(event: pd.DataFrame) -> Format:
    main = event[~event["round"].isin(QUALIFYING_ROUNDS)]
    return _shown(main, _by_the_rules(main))


def league_format(matches: pd.DataFrame) -> Format:
    """That of a league's latest matches. A tour has many, so it is given the commonest."""
    if (matches["tour"] != "").any():
        return BEST_OF_THREE
    return _shown(matches.tail(_LATEST_OF_A_LEAGUE), BEST_OF_THREE)


def match_formats(matches: pd.DataFrame, earlier: Integers) -> tuple[Integers, list[Format]]:
    """Which format each match has, and the distinct formats. `earlier` counts the rows before each.

    A score shows its final set's rule only if the match was close. So for a league, such rules
    come from earlier matches, and say nothing of a match's own result.
    """
    of_tour = (matches["tour"] != "").to_numpy()
    five = (matches["best_of"] == 5).to_numpy()
    if of_tour.all():
        return five.astype(int), [BEST_OF_THREE, Format(5)]
    league = (
        matches[["set", "final_set"]]
        .astype(object)
        .mask((matches["outcome"] != COMPLETED) | of_tour, "")
    )

    def until_then(values: pd.Series, usual: object) -> np.ndarray:
        return np.array([usual, *values.ffill().fillna(usual)], object)[earlier]

    shortness = pd.Series(pd.Index(_SHORT_SETS).get_indexer(league["set"]))
    short_set = np.take(_SHORT_SETS, until_then(shortness.clip(0).cummax(), 0).astype(int))
    kind = np.where(shortness >= 0, short_set, league["set"].replace("", "standard"))
    final_set = until_then(league["final_set"].where(league["final_set"] != ""), "tiebreak")
    best_of = _best_of(matches).fillna(3).to_numpy(int)
    rules = pd.MultiIndex.from_arrays(
        [
            np.where(of_tour, np.where(five, 5, 3), best_of),
            np.where(of_tour | (best_of == 1), "tiebreak", final_set),
            kind,
        ]
    )
    numbers, distinct = rules.factorize()
    return numbers, [
        Format(int(n), last, kind in _PLAYED_NO_AD, kind) for n, last, kind in distinct
    ]


def _by_the_rules(event: pd.DataFrame) -> Format:
    name, season, level = event[["event", "season", "level"]].iloc[0]
    if _NEXT_GEN.search(name) and level == "exhibition":
        return Format(5, no_ad=True, set="next-gen")
    if slam := SLAMS.get(fold(name)):
        rules = (rule for last, rule in _FINAL_SETS[slam].items() if season <= last)
        return Format(final_set=next(rules, "tiebreak-10"))
    if level == "olympics" and season <= _LAST_OLYMPIC_ADVANTAGE_SET:
        return Format(final_set="advantage")
    return BEST_OF_THREE


def _shown(matches: pd.DataFrame, known: Format) -> Format:
    """The `known` format, but for whatever most of the scores show to be otherwise."""
    completed = matches[matches["outcome"] == COMPLETED]
    sets = completed["set"].astype(object)
    if short := [x for x in _SHORT_SETS if x == known.set or (sets == x).any()]:
        sets = sets.mask(sets.isin(short), short[-1])
    kind = _commonest(sets, known.set)
    if 2 * (sets == kind).sum() <= completed["winner_score"].notna().sum() and (sets == "").any():
        # A few totals of a timed match or another sport look like sets by chance.
        completed = matches = matches.assign(winner_sets=np.nan, set="", final_set="")
        kind = known.set
    final_set = _commonest(completed["final_set"].astype(object), known.final_set)
    if _LOOKS_LIKE.get(known.final_set) == final_set:
        final_set = known.final_set
    elif final_set == "advantage" and (completed["final_set"] == "tiebreak-at-12").any():
        final_set = "tiebreak-at-12"
    best_of = int(_commonest(_best_of(matches), known.best_of))
    return Format(best_of, "tiebreak" if best_of == 1 else final_set, kind in _PLAYED_NO_AD, kind)


def _best_of(matches: pd.DataFrame) -> pd.Series:
    by_score = (2 * matches["winner_sets"] - 1).where(matches["outcome"] == COMPLETED)
    # A score can have lost its last set, but a pro set is a whole match.
    best_of = np.fmax(by_score, matches["best_of"].mask(matches["set"] == "pro"))
    return best_of.where(best_of.isin([1, 3, 5]))


def _commonest[Value](values: pd.Series, otherwise: Value) -> Value:
    return next(iter(values[values != ""].mode()), otherwise)
