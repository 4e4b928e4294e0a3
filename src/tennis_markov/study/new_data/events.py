"""Three tests on events' results: five sets, a two-year ranking, and Figure 3.16's method."""

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.draws.odds import draw_odds
from tennis_markov.matches.schema import COMPLETED, SIDES, of_both
from tennis_markov.matches.select.samples import dissertation_sample, find_event
from tennis_markov.ranking.methods import rank
from tennis_markov.scoring.formats import BEST_OF_FIVE, Format
from tennis_markov.scoring.probabilities import match_probability
from tennis_markov.study.new_data.chance import fixed_generator
from tennis_markov.study.new_data.estimates import Estimate, mean_of, slope_of, table_of

_BANDS_OF_RANK_RATIO, _RESAMPLES = 20, 400


def event_tests(matches: pd.DataFrame, tour: str) -> pd.DataFrame:
    sample = dissertation_sample(matches)
    tests = {"upsets at Slams": upsets_at_slams(sample), "semifinals": semifinal_picks(sample)}
    # The WTA's files do not say what its events pay.
    if tour != "wta":
        tests["two-year ranking"] = two_year_ranking(matches)
    if tour == "atp":
        tests["Wimbledon 2002"] = champions_chance(find_event(sample, "Wimbledon", 2002))
    return table_of(((name, *x) for name, x in tests.items()), "test").assign(tour=tour)


def upsets_at_slams(sample: pd.DataFrame) -> Estimate:
    """How much more often the worse rank wins than in best of three elsewhere, at like ranks.

    Men play five sets at a Slam and women three, so the women show what else a Slam changes.
    """
    at_slam = sample["level"] == "grand-slam"
    used = sample[(at_slam | (sample["best_of"] == 3)) & (sample["outcome"] == COMPLETED)]
    used = used.dropna(subset=of_both("rank"))
    log_ratio = np.log(used["winner_rank"] / used["loser_rank"])
    bands = pd.get_dummies(pd.qcut(log_ratio.abs(), _BANDS_OF_RANK_RATIO), drop_first=True)
    return slope_of(log_ratio > 0, used["level"] == "grand-slam", bands, used["event_id"])


def two_year_ranking(matches: pd.DataFrame) -> Estimate:
    """Winners picked in a season by the last two seasons' points, less those by the last one's."""
    seasons = dict(list(matches.groupby("season")))
    # An event of no stated level has no known points.
    points = {
        year: rank(own[own["level"] != "tour"], "atp-points").set_index("player_id")["rating"]
        for year, own in seasons.items()
    }
    gains, years = [], []
    for year, own in seasons.items():
        if year - 2 in points:
            one_year = points[year - 1]
            two_years = one_year.add(points[year - 2], fill_value=0)
            coming = dissertation_sample(own[own["outcome"] == COMPLETED])
            gains.append(_picked(coming, two_years) - _picked(coming, one_year))
            years += [year] * len(coming)
    return mean_of(np.concatenate(gains), years)


def _picked(matches: pd.DataFrame, rating: pd.Series) -> Floats:
    """1 if the winner was rated higher, 0 if lower, and a half if neither."""
    winner, loser = (rating.reindex(matches[f"{x}_id"], fill_value=0).to_numpy() for x in SIDES)
    return (1 + np.sign(winner - loser)) / 2


def semifinal_picks(sample: pd.DataFrame) -> Estimate:
    """Slams' last three matches picked by serving until the semifinals, less by official rank."""
    slams = sample[sample["level"] == "grand-slam"]
    served = _served_before_semifinals(slams)
    shares = served["serve_won"] / served["serve_points"]
    late = slams[(slams["round"] >= "SF") & (slams["outcome"] == COMPLETED)]
    winner, loser = (
        shares.reindex(pd.MultiIndex.from_frame(late[["event_id", f"{side}_id"]])).to_numpy()
        for side in SIDES
    )
    by_rank = np.sign(late["loser_rank"] - late["winner_rank"])
    gain = ((np.sign(winner - loser) - by_rank) / 2).dropna()
    return mean_of(gain, late["event_id"][gain.index])


def champions_chance(event: pd.DataFrame, format: Format = BEST_OF_FIVE) -> Estimate:
    """As Figure 3.16 would give it, with an interval for the luck of the points served."""
    four = event.loc[event["round"] == "SF", of_both("id")].to_numpy().ravel().tolist()
    champion = four.index(event.loc[event["round"] == "F", "winner_id"].item())
    won, points = _served_before_semifinals(event).droplevel(0).loc[four].to_numpy(int).T

    def title(serve: Floats) -> float:
        return float(draw_odds(match_probability(serve[:, None], serve, format))[champion, -1])

    resampled = fixed_generator("semifinals").binomial(points, won / points, (_RESAMPLES, 4))
    low, high = np.quantile([title(x / points) for x in resampled], [0.025, 0.975])
    return Estimate(1, title(won / points), low, high)


def _served_before_semifinals(events: pd.DataFrame) -> pd.DataFrame:
    early = events[(events["round"] < "SF") & events["winner_serve_points"].notna()]
    columns = ["id", "serve_won", "serve_points"]
    sides = (
        early[["event_id", *(f"{side}_{x}" for x in columns)]].set_axis(
            ["event_id", *columns], axis=1
        )
        for side in SIDES
    )
    return pd.concat(sides).groupby(["event_id", "id"]).sum()
