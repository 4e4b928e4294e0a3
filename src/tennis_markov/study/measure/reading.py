"""From raw files to clean matches and ranking lists."""

import logging
from pathlib import Path

import pandas as pd

from tennis_markov.download.pins import is_whole
from tennis_markov.download.sources import verified
from tennis_markov.errors import InputError
from tennis_markov.matches.reader import read_matches
from tennis_markov.matches.schema import Count
from tennis_markov.matches.select.ranking_lists import read_lists
from tennis_markov.matches.select.samples import dissertation_sample
from tennis_markov.matches.select.timeline import last_played

_log = logging.getLogger(__name__)


def clean_matches(
    files: list[Path],
    pinned: bool,
    seasons: list[int],
    date_order: str | None = None,
    encoding: str | None = None,
    corrections_files: list[Path] | None = None,
    games: bool = False,
    partial_statistics: bool = False,
) -> pd.DataFrame:
    files = [verified(f) for f in files] if pinned else files
    matches = read_matches(
        files,
        corrections=corrections_files or None,
        encoding=encoding,
        date_order=date_order,
        games=games,
        partial_statistics=partial_statistics,
    )
    if pinned and not is_whole(files[-1].parent.name, seasons[-1]):
        _log.warning("The pins hold %d only to %s", seasons[-1], last_played(matches).date())
    present = sorted(matches["season"].unique().tolist())
    if missing := [season for season in seasons if season not in present]:
        raise InputError(f"the files have no matches of {missing}: set seasons, from {present}")
    return matches[matches["season"].isin(seasons)]


def sample(matches: pd.DataFrame, retirements: bool, round_robin: bool) -> pd.DataFrame:
    return dissertation_sample(matches, retirements, round_robin)


def official_lists(
    files: list[Path], pinned: bool, date_order: str | None, encoding: str | None = None
) -> pd.DataFrame:
    if not files:
        return pd.DataFrame()
    return read_lists(
        [verified(f) for f in files] if pinned else files, date_order, None if pinned else encoding
    )


def cleaning(matches: pd.DataFrame, sample: pd.DataFrame) -> pd.DataFrame:
    """What the reader blanked or dropped, and then what the sample leaves out."""
    left_out = ~matches.index.isin(sample.index)
    no_statistics = ~left_out & matches["winner_serve_points"].isna()
    steps = {
        ("left out", "outside the sample: a team, round-robin or lower event"): left_out,
        ("left out", "in the sample's events, but without statistics"): no_statistics,
        ("used", "in the sample, with statistics"): ~left_out & ~no_statistics,
    }
    totals = [Count("all", *step, int(rows.sum())) for step, rows in steps.items()]
    return pd.DataFrame([*matches.attrs["cleaning"], *totals], columns=Count._fields)
