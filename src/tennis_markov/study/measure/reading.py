"""From raw files to clean matches and ranking lists."""

import logging
from pathlib import Path

import pandas as pd

from tennis_markov.download.pins import is_whole
from tennis_markov.download.sources import verified
from tennis_markov.errors import InputError
from tennis_markov.matches.faults import cleaning_table
from tennis_markov.matches.ranking_lists import read_lists
from tennis_markov.matches.reader import read_matches
from tennis_markov.matches.samples import dissertation_sample
from tennis_markov.matches.timeline import last_played

_log = logging.getLogger(__name__)


def clean_matches(
    files: list[Path],
    pinned: bool,
    seasons: list[int],
    date_order: str | None = None,
    games: bool = False,
    partial_statistics: bool = False,
) -> pd.DataFrame:
    files = [verified(f) for f in files] if pinned else files
    matches = read_matches(
        files, date_order=date_order, games=games, partial_statistics=partial_statistics
    )
    if pinned and not is_whole(files[-1].parent.name, seasons[-1]):
        _log.warning("The pins hold %d only to %s", seasons[-1], last_played(matches).date())
    present = sorted(matches["season"].unique().tolist())
    if missing := [season for season in seasons if season not in present]:
        raise InputError(f"the files have no matches of {missing}: set seasons, from {present}")
    return matches[matches["season"].isin(seasons)]


def sample(matches: pd.DataFrame, retirements: bool, round_robin: bool) -> pd.DataFrame:
    return dissertation_sample(matches, retirements, round_robin)


def official_lists(files: list[Path], pinned: bool, date_order: str | None) -> pd.DataFrame:
    if not files:
        return pd.DataFrame()
    return read_lists([verified(f) for f in files] if pinned else files, date_order)


def cleaning(matches: pd.DataFrame, sample: pd.DataFrame) -> pd.DataFrame:
    """What the reader blanked or dropped, and then what the sample leaves out."""
    left_out = ~matches.index.isin(sample.index)
    no_statistics = ~left_out & matches["winner_serve_points"].isna()
    steps = {
        ("left out", "outside the sample: a team, round-robin or lower event"): left_out,
        ("left out", "in the sample's events, but without statistics"): no_statistics,
        ("used", "in the sample, with statistics"): ~left_out & ~no_statistics,
    }
    totals = pd.DataFrame([("all", *step, int(rows.sum())) for step, rows in steps.items()])
    by_file = cleaning_table(matches)
    return pd.concat([by_file[by_file["rows"] > 0], totals.set_axis(by_file.columns, axis=1)])
