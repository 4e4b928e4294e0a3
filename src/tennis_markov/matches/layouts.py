"""The columns of a match file, under every header that we accept."""

from tennis_markov.errors import InputError
from tennis_markov.matches.files import TextTable, header_key

SIDES = ("winner", "loser")
SERVE_COUNTS = ("serve_points", "serve_won", "first_in", "first_won", "second_won")
GAME_COUNTS = ("service_games", "break_points", "break_points_saved")

_MATCH = {
    "date": ["tourney_date", "tournament_date", "event_date", "match_date"],
    "event_id": ["tourney_id", "tournament_id"],
    "event": ["tourney_name", "tournament", "tournament_name", "event_name"],
    "level": ["tourney_level"],
    "surface": [],
    "indoor": [],
    "round": [],
    "best_of": [],
    "score": [],
}
_PLAYER = {
    "id": [],
    "rank": [],
    "age": [],
    "entry": [],
    "serve_points": ["svpt", "serve_points_played", "service_points", "serve_played", "served"],
    "serve_won": ["svwon", "svpt_won", "serve_points_won", "service_points_won", "spw"],
    "first_in": ["1stIn"],
    "first_won": ["1stWon"],
    "second_won": ["2ndWon"],
    "service_games": ["SvGms"],
    "break_points": ["bpFaced"],
    "break_points_saved": ["bpSaved"],
}
_HEADERS = (
    {name: [name, *others] for name, others in _MATCH.items()}
    | {side: [f"{side}_name", side] for side in SIDES}
    | {
        f"{side}_{name}": [f"{prefix}_{x}" for x in (name, *others) for prefix in (side, side[0])]
        for side in SIDES
        for name, others in _PLAYER.items()
    }
)
GAME_SPELLINGS = {name: [header_key(x) for x in headers] for name, headers in _HEADERS.items()}
SPELLINGS = {name: keys for name, keys in GAME_SPELLINGS.items() if not name.endswith(GAME_COUNTS)}


def check_columns(table: TextTable) -> None:
    """A file has results only, or a date and both players' serve points played and won."""
    found = table.headers
    needed = ["date"] if "event_id" in found else []
    if any(f"{side}_{name}" in found for side in SIDES for name in SERVE_COUNTS):
        by_serve = any(f"{side}_{name}" in found for side in SIDES for name in SERVE_COUNTS[3:])
        totals = all(f"{side}_serve_won" in found for side in SIDES)
        won = ["first_won", "second_won"] if by_serve and not totals else ["serve_won"]
        needed = ["date", *(f"{side}_{name}" for side in SIDES for name in ["serve_points", *won])]
    for name in needed:
        if name not in found:
            usual = _HEADERS[name][1 if name == "date" else 3]
            raise InputError(
                f"{table.path}, line {table.header_line}: the header has no column {name} "
                f"(or {usual})"
            )
