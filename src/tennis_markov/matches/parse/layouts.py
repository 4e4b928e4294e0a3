"""The layouts that we read. Each only declares which header stands for which column."""

from collections.abc import Mapping, Sequence

from tennis_markov.matches.schema import SERVE_COUNTS, SIDES
from tennis_markov.tabular.headers import Headers, declare

SET_COLUMNS = tuple(f"set_{number}" for number in range(1, 6))
BY_SET = [f"{side}_{name}" for name in SET_COLUMNS for side in SIDES]
# The user's own, and then three bookmakers'. Each row takes the first pair that it has.
ODDS_COLUMNS = ("odds", "pinnacle", "mean_odds", "bet365")
DATE_COLUMNS = ("match_date", "date", "event_date")


def _for_each_side(columns: Headers, first: Sequence[str], second: Sequence[str]) -> Headers:
    """`first` and `second` are the patterns of each side's headers."""
    return {
        f"{side}_{name}": [form.format(word) for word in (name, *words) for form in forms]
        for side, forms in zip(SIDES, (first, second), strict=True)
        for name, words in columns.items()
    }


_MATCH = {
    "date": ["date", "game_date", "date_played", "played_on", "played"],
    "match_date": ["match_date"],
    "event_date": ["tourney_date", "tournament_date", "event_date", "start_date"],
    "time": ["time", "start_time", "match_time"],
    "event_id": ["event_id", "tourney_id", "tournament_id"],
    "event": ["event", "tourney_name", "tournament", "tournament_name", "event_name"],
    "location": ["location"],
    "tour": ["tour"],
    "level": ["level", "series", "tier"],
    "tour_level": ["tourney_level"],
    "surface": ["surface"],
    "indoor": ["indoor"],
    "court": ["court"],
    "round": ["round"],
    "best_of": ["best_of"],
    "score": ["score", "result"],
    "status": ["outcome", "status", "comment", "result"],
    "number": ["match_num"],
}
_PLAYER = {
    "id": [],
    "rank": [],
    "age": [],
    "entry": [],
    "score": ["goals"],
    "odds": ["odd"],
    "serve_points": ["svpt", "serve_points_played", "service_points", "serve_played", "served"],
    "serve_won": ["svwon", "svpt_won", "serve_points_won", "service_points_won", "spw"],
    "first_in": ["1stIn"],
    "first_won": ["1stWon"],
    "second_won": ["2ndWon"],
    "service_games": ["SvGms"],
    "break_points": ["bpFaced"],
    "break_points_saved": ["bpSaved"],
}
# tennis-data.co.uk has a pair of columns for each set, and for each bookmaker.
_TENNIS_DATA = {
    f"{side}_{name}": [header.format(letter)]
    for side, letter in zip(SIDES, "WL", strict=True)
    for name, header in (
        *zip(ODDS_COLUMNS[1:], ("PS{}", "Avg{}", "B365{}"), strict=True),
        *((name, "{}" + name[-1]) for name in SET_COLUMNS),
    )
}
BY_RESULT = declare(
    SIDES,
    _MATCH,
    {side: [f"{side}_name", side] for side in SIDES},
    _for_each_side(_PLAYER, ["winner_{}", "w_{}"], ["loser_{}", "l_{}"]),
    _TENNIS_DATA,
    {f"{side}_score": [f"{side}_pts"] for side in SIDES},
)
# In the other two, the first player is read as the winner, and the sides change if the second won.
_POSITIONS = (
    ("player_1", "player_a", "p1", "home", "team_1", "team_a"),
    ("player_2", "player_b", "p2", "away", "team_2", "team_b", "visitor"),
)
_PLAYERS_BY_POSITION = {
    side: [word + end for word in words for end in ("", "_name", "_player", "_team")]
    for side, words in zip(SIDES, _POSITIONS, strict=True)
}
_DETAILS_BY_POSITION = _for_each_side(
    _PLAYER,
    *(
        [f"{{}}_{mark}", *(f"{x}_{{}}" for x in words), *(f"{{}}_{x}" for x in words)]
        for mark, words in zip("12", _POSITIONS, strict=True)
    ),
)
BY_POSITION = declare(
    (*SIDES, "who_won"),
    _MATCH,
    {"who_won": ["winner", "winner_name"]},
    _PLAYERS_BY_POSITION,
    _DETAILS_BY_POSITION,
)
BY_SCORES = declare(
    (*SIDES, "winner_score", "loser_score"),
    _MATCH,
    _PLAYERS_BY_POSITION,
    _DETAILS_BY_POSITION,
    {"winner_score": ["score_a"], "loser_score": ["score_b"]},
    _for_each_side(
        {"score": ["sets", "games", "points", "pts"]},
        *(
            [*(f"{x}_{{}}" for x in words), f"{{}}_{mark}"]
            for mark, words in zip("12", _POSITIONS, strict=True)
        ),
    ),
)
MATCH_LAYOUTS = (BY_RESULT, BY_POSITION, BY_SCORES)


def missing_column(found: Mapping[str, int]) -> str:
    """A file has results only, or a date and both players' serve points played and won."""
    counted = any(f"{side}_{name}" in found for side in SIDES for name in SERVE_COUNTS)
    if (counted or "event_id" in found) and not set(DATE_COLUMNS) & set(found):
        return "date (or tourney_date)"
    by_serve = any(f"{side}_{name}" in found for side in SIDES for name in SERVE_COUNTS[3:])
    totals = all(f"{side}_serve_won" in found for side in SIDES)
    won = ["first_won", "second_won"] if by_serve and not totals else ["serve_won"]
    for side in SIDES if counted else ():
        for name in ("serve_points", *won):
            if f"{side}_{name}" not in found:
                return f"{side}_{name} (or {side[0]}_{_PLAYER[name][0]})"
    return ""
