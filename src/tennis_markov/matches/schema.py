"""The columns of a match table, and the values that some of them take."""

from typing import NamedTuple

import numpy as np
import pandas as pd

SIDES = ("winner", "loser")
SERVE_COUNTS = ("serve_points", "serve_won", "first_in", "first_won", "second_won")
GAME_COUNTS = ("service_games", "break_points", "break_points_saved")

OUTCOMES = COMPLETED, RETIRED, WALKOVER, UNKNOWN = ("completed", "retired", "walkover", "unknown")

QUALIFYING_ROUNDS = ("Q1", "Q2", "Q3", "Q4")
KNOCKOUT_ROUNDS = ("R1024", "R512", "R256", "R128", "R64", "R32", "R16", "QF", "SF", "F")
NUMBERED_ROUNDS = tuple(f"R{number}" for number in range(1, 8))
# In order of play. A round robin comes before the knockout rounds that it feeds.
ROUNDS = ("", *QUALIFYING_ROUNDS, "ER", "RR", *NUMBERED_ROUNDS, *KNOCKOUT_ROUNDS[:-1], "BR", "F")
DRAW_ROUNDS = (*NUMBERED_ROUNDS, *KNOCKOUT_ROUNDS)
# Indexed by a round's place in ROUNDS.
IN_DRAW, IN_KNOCKOUT = np.isin(ROUNDS, DRAW_ROUNDS), np.isin(ROUNDS, KNOCKOUT_ROUNDS)
MATCHES_IN_ROUND = np.array(
    [
        2 ** KNOCKOUT_ROUNDS[::-1].index(name) if name in KNOCKOUT_ROUNDS else np.inf
        for name in ROUNDS
    ]
)

SURFACES = ("Hard", "Clay", "Grass", "Carpet")
SIDE_LEVELS = ("team", "exhibition", "lower")


def of_both(*names: str) -> list[str]:
    return [f"{side}_{name}" for side in SIDES for name in names]


COLUMNS = [
    *("season", "date", "event_id", "match_date", "time", "event", "location", "tour", "level"),
    *("surface", "indoor", "round", "best_of", "winner_id", "winner", "loser_id", "loser"),
    *("score", "outcome", *of_both("entry"), *of_both("score"), *of_both("sets")),
    *("tiebreaks", "set", "final_set"),
    *of_both("rank", "age", "serve_points", "serve_won", *GAME_COUNTS, "odds"),
]
# The rest are categories or numbers.
TEXT_COLUMNS = ("event_id", "event", "winner_id", "winner", "loser_id", "loser", "score")


class Count(NamedTuple):
    file: str
    action: str
    reason: str
    rows: int


class Tally(tuple[Count, ...]):
    """`attrs["cleaning"]`. Pandas deep-copies `attrs` at every step, which this is spared."""

    def __deepcopy__(self, _: object) -> Tally:
        return self


def with_tally(stored: pd.DataFrame) -> pd.DataFrame:
    """A file gives `attrs` back as plain lists."""
    if "cleaning" in stored.attrs:
        stored.attrs["cleaning"] = Tally(map(Count._make, stored.attrs["cleaning"]))
    return stored


def is_tidy(matches: object) -> bool:
    """Whether this is a table from `read_matches`, or some of its rows."""
    if not isinstance(matches, pd.DataFrame):
        return False
    return {"match_date", "round", "tiebreaks"} <= set(matches) and matches[
        "round"
    ].dtype == "category"
