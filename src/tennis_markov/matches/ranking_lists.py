"""Official ranking lists: from list files, or from the ranks that match files carry."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.matches import cells as parse
from tennis_markov.matches.cells import Cells
from tennis_markov.matches.dates import read_dates
from tennis_markov.matches.files import read_table
from tennis_markov.matches.layouts import SIDES

_SPELLINGS = {
    "date": ["date", "rankingdate"],
    "rank": ["rank", "ranking"],
    "name": ["name", "playername", "player"],
    "id": ["id", "playerid"],
}
# A rank seen longer ago than this belongs to someone who has stopped playing.
_STALE = pd.Timedelta(weeks=26)


def read_lists(paths: Iterable[Path], date_order: str | None = None) -> pd.DataFrame:
    """Columns date, rank, player and player_id. Rows with no date or rank are not entries."""
    cells = Cells([read_table(path, _SPELLINGS, ["date", "rank", "name"]) for path in paths])
    lists = pd.DataFrame(
        {
            "date": read_dates(cells, "date", date_order).astype("datetime64[s]"),
            "rank": cells.numbers("rank", parse.ranking),
            "player": cells.labels("name", parse.text),
            "player_id": cells.labels("id", parse.identifier),
        }
    )
    return lists.dropna().drop_duplicates().astype({"rank": int})


def list_from(lists: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The first list dated `day` or later."""
    return _list_of(lists, lists["date"][lists["date"] >= day].min(), f"from {day:%Y-%m-%d} on")


def year_end_list(lists: pd.DataFrame, year: int) -> pd.DataFrame:
    return _list_of(lists, lists["date"][lists["date"].dt.year == year].max(), f"in {year}")


def _list_of(lists: pd.DataFrame, day: pd.Timestamp, wanted: str) -> pd.DataFrame:
    if pd.isna(day):
        raise InputError(f"the ranking files have no list {wanted}")
    chosen = lists[lists["date"] == day].sort_values("rank", kind="stable")
    return chosen.astype({"player": "str", "player_id": "str"})


def list_from_matches(matches: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """Players in the order of the rank that each had at the last event begun by `day`."""
    recent = matches[(matches["date"] <= day) & (matches["date"] > day - _STALE)]
    columns = ["date", "rank", "player", "player_id"]
    seen = pd.concat(
        recent[["date", f"{side}_rank", side, f"{side}_id"]].set_axis(columns, axis=1)
        for side in SIDES
    ).dropna()
    if seen.empty:
        raise InputError(
            f"the matches before {day:%Y-%m-%d} have no winner_rank and loser_rank: "
            "add those columns, or give ranking files"
        )
    latest = seen.sort_values("date", kind="stable").drop_duplicates("player_id", keep="last")
    latest = latest.sort_values(["rank", "date", "player"], ascending=[True, False, True])
    return latest.assign(date=day, rank=range(1, len(latest) + 1))
