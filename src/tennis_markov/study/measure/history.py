"""Measurements of particular events and rivalries that the text quotes."""

import pandas as pd

from tennis_markov.matches.parse.names import fold
from tennis_markov.matches.schema import GAME_COUNTS, SIDES
from tennis_markov.matches.select.ranking_lists import year_end_list
from tennis_markov.matches.select.samples import find_event, played
from tennis_markov.players.fits import observations

RIVALS = ("Andre Agassi", "Andy Roddick", "Lleyton Hewitt", "Roger Federer")
_RIVALRIES = ((0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3))
SAMPRAS = "Pete Sampras"
_FEWEST_MATCHES = 3


def rivalries(history: pd.DataFrame) -> pd.DataFrame:
    """Table 5.1. Davis Cup and retirements count; walkovers do not."""
    pairs = [(RIVALS[a], RIVALS[b]) for a, b in _RIVALRIES]
    return pd.DataFrame(
        [(a, b, _wins(history, a, b), _wins(history, b, a)) for a, b in pairs],
        columns=["player", "opponent", "wins", "losses"],
    )


def sampras_rounds(history: pd.DataFrame) -> pd.DataFrame:
    """His running share of serve points at the 2002 US Open, and the moments of his matches."""
    observed = observations(find_event(history, "US Open", 2002))
    own = observed[observed["player"] == SAMPRAS]
    shares, points = own["serve"], own["serve_points"]
    return pd.DataFrame(
        {
            "rounds": range(1, len(own) + 1),
            "running_share": (shares * points).cumsum() / points.cumsum(),
            "match_mean": shares.mean(),
            "match_sd": shares.std(),
            "n": len(own),
        }
    )


def us_open_servers(history: pd.DataFrame) -> pd.DataFrame:
    """Serving through the 2002 quarterfinals, for everyone with three matches or more."""
    event = find_event(history, "US Open", 2002)
    early = event[(event["round"] < "SF") & event["winner_serve_points"].notna()]
    counts = ["serve_points", "serve_won", *GAME_COUNTS]
    sides = pd.concat(
        early[[side, *(f"{side}_{name}" for name in counts)]].set_axis(["player", *counts], axis=1)
        for side in SIDES
    )
    totals = sides.assign(matches=1).groupby("player").sum().query(f"matches >= {_FEWEST_MATCHES}")
    breaks = totals["break_points"] - totals["break_points_saved"]
    return (
        totals[["matches"]]
        .assign(
            serve_share=totals["serve_won"] / totals["serve_points"],
            hold_share=1 - breaks / totals["service_games"],
        )
        .reset_index()
    )


def records(
    matches: pd.DataFrame, history: pd.DataFrame, lists: pd.DataFrame, players: list[str]
) -> pd.DataFrame:
    """The results and ranks that §4.2.5-§4.2.7 and §6.2.3 cite."""
    first, last = (matches[matches["season"] == year] for year in (2007, 2009))
    ranks = year_end_list(lists, 2007).set_index("player")["rank"]
    values = {f"{name} rank at the end of 2007": ranks[name] for name in players}
    values |= {
        f"{a} wins over {b} in 2007": _wins(first, a, b) for a in players for b in players if a != b
    }
    finals = first[(first["level"] == "grand-slam") & (first["round"] == "F")]
    values["Roger Federer Slam titles in 2007"] = (finals["winner"] == "Roger Federer").sum()
    autumn = played(last[last["date"] >= "2009-10-01"])
    for name in ("Andy Murray", "Radek Stepanek", "Roger Federer"):
        for side, noun in zip(SIDES, ("wins", "losses"), strict=True):
            values[f"{name} {noun} from October 2009"] = (autumn[side] == name).sum()
        if name != "Andy Murray":
            values[f"{name} wins over Andy Murray from October 2009"] = _wins(
                autumn, name, "Andy Murray"
            )
    values["Roger Federer Slam finals in 2007"] = (
        finals[list(SIDES)].eq("Roger Federer").sum(axis=None)
    )
    for name, event in (
        (SAMPRAS, "US Open"),
        ("Andre Agassi", "Australian Open"),
        ("Lleyton Hewitt", "Wimbledon"),
    ):
        values[f"{name} titles at the 2002 {event}"] = int(
            find_event(history, event, 2002)["winner"].iloc[-1] == name
        )
    wimbledon = find_event(history, "Wimbledon", 2005).query(
        "round == 'SF' and winner == 'Roger Federer'"
    )
    values["Lleyton Hewitt rank when Federer beat him in the 2005 Wimbledon semifinal"] = wimbledon[
        "loser_rank"
    ][wimbledon["loser"] == "Lleyton Hewitt"].item()
    murray = lists[(lists["player"] == "Andy Murray") & (lists["date"].dt.year == 2009)]
    values["Andy Murray best rank in 2009"] = murray["rank"].min()
    federer = lists[(lists["player"] == "Roger Federer") & (lists["date"].dt.year == 2008)]
    values["Roger Federer worst rank in 2008"] = federer["rank"].max()
    values["matches in 2009"] = len(played(last))
    return pd.DataFrame({"quantity": list(values), "value": list(values.values())})


def rank_records(lists: pd.DataFrame) -> pd.DataFrame:
    """The ranks before 2007 and after 2009 that §5.6, §6.1 and §6.2.3 cite."""

    def ranks(name: str, first: str, last: str) -> pd.Series:
        own = lists["player"].map(fold) == fold(name)
        return lists["rank"][own & lists["date"].between(first, last)]

    djokovic, federer, del_potro = "Novak Djokovic", "Roger Federer", "Juan Martin del Potro"
    values = {
        "Djokovic's lowest rank in 2006-2007": ranks(djokovic, "2006-01-01", "2007-12-31").max(),
        "Djokovic's best rank in 2010": ranks(djokovic, "2010-01-01", "2010-12-31").min(),
        "Federer's lowest rank in 2010": ranks(federer, "2010-01-01", "2010-12-31").max(),
        "Federer's lowest rank in 2010-2011": ranks(federer, "2010-01-01", "2011-12-31").max(),
        "del Potro's lowest rank in January 2011": ranks(
            del_potro, "2011-01-01", "2011-01-31"
        ).max(),
        "del Potro's best rank in December 2011": ranks(
            del_potro, "2011-12-01", "2011-12-31"
        ).min(),
    }
    return pd.DataFrame({"quantity": list(values), "value": list(values.values())})


def _wins(matches: pd.DataFrame, winner: str, loser: str) -> int:
    return len(played(matches[(matches["winner"] == winner) & (matches["loser"] == loser)]))
