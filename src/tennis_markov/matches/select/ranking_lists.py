"""Official ranking lists: from list files, or from the ranks that match files carry."""

import numpy as np
import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.matches.loading import own_files
from tennis_markov.matches.parse.dates import read_dates
from tennis_markov.matches.parse.numbers import ranking
from tennis_markov.matches.schema import SIDES
from tennis_markov.matches.select.timeline import YEAR_DAYS, last_played
from tennis_markov.tabular import cells
from tennis_markov.tabular.columns import either, mapped, where
from tennis_markov.tabular.headers import HeaderFinder, declare
from tennis_markov.tabular.reading import Sources, read_table

_DATED = {"date": ["date", "ranking_date"], "rank": ["rank", "ranking"]}
_LAYOUTS = (
    declare(
        ["date", "rank", "name"],
        _DATED,
        {"name": ["name", "player_name", "player"], "id": ["id", "player_id"]},
    ),
    declare(["date", "rank", "id"], _DATED, {"id": ["id", "player_id"]}),
)
# Lists come out weekly in season, and stop for some weeks at its end.
_SOON, _OFF_SEASON = pd.Timedelta(weeks=3), pd.Timedelta(weeks=7)
# An injured player's rank falls fast, so one seen further from the date than this is not used.
_STALE = pd.Timedelta(weeks=8)
# Few play in some weeks, so "near" reaches further until it holds this share of a year's matches.
_SHARE_OF_A_YEAR = 0.25
# A true list has the rank n in place n. Absentees push that down, but not as far as this.
_MOST_RANK_PER_PLACE = 2


def read_lists(
    paths: Sources, date_order: str | None = None, encoding: str | None = None
) -> pd.DataFrame:
    """Columns date, rank, player and player_id. Rows with no date or rank are not entries."""
    table, log = read_table(paths, HeaderFinder(_LAYOUTS), encoding)
    table = log.drop_unreadable(read_dates(table, log, "date", date_order), "rank", ranking)
    log.refuse_if_misunderstood()
    log.mention(own_files(log))
    # Sackmann's column `player` holds ids.
    numbered = where(table["name"], lambda cell: cells.identifier(cell).isdigit())
    lists = pd.DataFrame(
        {
            "date": table["date"],
            "rank": log.numbers(table, "rank", ranking),
            "player": np.where(numbered, "", mapped(table["name"], cells.text)),
            "player_id": mapped(
                pd.Series(either(numbered, table["name"], table["id"])), cells.identifier
            ),
        }
    )
    return lists.dropna().drop_duplicates().astype({"rank": int, "player": "category"})


def list_from(lists: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """The first list dated `day` or soon after; empty if there is none."""
    return _list_of(lists, lists["date"][lists["date"].between(day, day + _SOON)].min())


def year_end_list(lists: pd.DataFrame, year: int) -> pd.DataFrame:
    """The last list of a year; empty if the lists stop before its season does."""
    end = pd.Timestamp(year, 12, 31)
    return _list_of(lists, lists["date"][lists["date"].between(end - _OFF_SEASON, end)].max())


def _list_of(lists: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    chosen = lists[lists["date"] == day].sort_values("rank", kind="stable")
    return chosen.astype({"player": "str", "player_id": "str"})


def list_from_matches(matches: pd.DataFrame, day: pd.Timestamp) -> pd.DataFrame:
    """Each player's rank at his event nearest to `day`, or to the last match if that is earlier.

    `date` is that moment. Whoever played no event near it is left out, as his rank is not known.
    """
    columns = ["date", "rank", "player", "player_id"]
    seen = pd.concat(
        matches[["date", f"{side}_rank", side, f"{side}_id"]].set_axis(columns, axis=1)
        for side in SIDES
    ).dropna()
    if seen.empty or seen["date"].min() > day:
        raise InputError(
            f"the matches before {day:%Y-%m-%d} have no winner_rank and loser_rank: "
            "add those columns, or give ranking files"
        )
    if not (seen["date"] - day).abs().le(_SOON).any():
        day = last_played(matches[matches["date"] <= day])
    after = (seen["date"] - day).to_numpy()
    away = np.abs(after)
    in_a_year = np.sum((after <= np.timedelta64(0, "D")) & (away <= np.timedelta64(YEAR_DAYS, "D")))
    reach = max(_STALE, np.sort(away)[int(_SHARE_OF_A_YEAR * in_a_year)])
    nearest_first = np.lexsort((after, away))[: np.sum(away <= reach)]
    nearest = seen.assign(away=away).iloc[nearest_first].drop_duplicates("player_id")
    nearest = nearest.sort_values(["rank", "away", "player"]).drop(columns="away")
    return nearest.assign(date=day).astype({"rank": int})


def check_top(official: pd.DataFrame, top: int, when: str) -> None:
    """Refuse a list whose first `top` rows are plainly not the best `top` players."""
    if len(official) < top:
        raise InputError(f"only {len(official)} players are ranked at {when}: lower `top`")
    ranks = official["rank"].head(top)
    if ranks.iloc[-1] > _MOST_RANK_PER_PLACE * top:
        raise InputError(
            f"the top {top} at {when} are not in these files: the best {top} there are ranked "
            f"{ranks.iloc[0]} to {ranks.iloc[-1]}, and only {(ranks <= top).sum()} of them within "
            f"{top}. Give `ranking_files`, or matches that the best played at that time."
        )
