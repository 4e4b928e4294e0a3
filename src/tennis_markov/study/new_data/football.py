"""Keener's four methods on the 2003 college football season, through his week 9."""

from pathlib import Path

import pandas as pd

from tennis_markov.download.sources import verified
from tennis_markov.matches.reader import read_matches
from tennis_markov.ranking.methods import rank

_METHODS = ("keener", "keener-nonlinear", "keener-least-squares", "bradley-terry-games")
_SEASON, _WEEK_9 = ("2003-08-01", "2004-02-01"), "2003-10-18"
# Other teams appear only for their few games against major ones.
_MAJOR_TEAMS_GAMES = 8
_AS_ON_THE_SLIDES = {
    "Southern California": "USC",
    "Louisiana State": "LSU",
    "Texas Christian": "TCU",
    "Miami (FL)": "Miami",
    "Miami (OH)": "Miami(Oh)",
}


def keener_football(files: list[Path]) -> pd.DataFrame:
    """Every major team's four ranks. His equations have no prior, so neither do these."""
    games = read_matches(map(verified, files))
    season = games[games["date"].between(*_SEASON)]
    counts = pd.concat([season["winner"], season["loser"]]).value_counts()
    major = season[["winner", "loser"]].isin(counts.index[counts >= _MAJOR_TEAMS_GAMES]).all(axis=1)
    so_far = season[major & (season["date"] <= _WEEK_9)]
    ranks = {
        f"m{number}": rank(so_far, method, min_matches=0, prior=0).set_index("player")["rank"]
        for number, method in enumerate(_METHODS, start=1)
    }
    table = pd.DataFrame(ranks).rename(index=_AS_ON_THE_SLIDES).rename_axis("team").reset_index()
    return table.sort_values(["m2", "team"])
