"""Tables 4.1, 4.2 and A.1, with the histograms and tests of those fits."""

import numpy as np
import pandas as pd

from tennis_markov.errors import InputError
from tennis_markov.matches.select.samples import with_statistics
from tennis_markov.players.fits import fit_field, fit_players, observations
from tennis_markov.players.goodness import chi_square
from tennis_markov.players.parameters import OWN
from tennis_markov.study.labels import SEASON
from tennis_markov.study.measure import groups

SIDES = ("serve", "return")
_LARGE_SAMPLE = 1000


def event_fits(sample: pd.DataFrame, year: int, events: list[str]) -> pd.DataFrame:
    return pd.DataFrame(
        {"event": name}
        | fit_field(event)
        | {"surface": event["surface"].iloc[0], "matches": len(with_statistics(event))}
        for name, event in groups.editions(sample, year, events).items()
    )


def player_fits(sample: pd.DataFrame, year: int, players: list[str]) -> pd.DataFrame:
    season = groups.season(sample, year)
    fits = fit_players(season, groups.featured(season, players))
    for name in fits["player"][fits["fit"] != OWN]:
        raise InputError(f"{name} has fewer than two matches with statistics in {year}")
    return fits.drop(columns="fit")


def window_fits(sample: pd.DataFrame, seasons: list[int], events: list[str]) -> pd.DataFrame:
    rows = []
    for label, matches in groups.windows_and_pool(sample, seasons, events).items():
        observed = observations(matches)
        extent = {
            "players": observed["player_id"].nunique(),
            "events": with_statistics(matches)["event_id"].nunique(),
            "skewness": observed["serve"].skew(),
        }
        rows.append({"window": label} | fit_field(matches) | extent)
    return pd.DataFrame(rows)


def field_histograms(sample: pd.DataFrame, seasons: list[int], events: list[str]) -> pd.DataFrame:
    samples = groups.windows_and_pool(sample, seasons, events)
    samples |= groups.editions(sample, seasons[0], events)
    return _histograms({label: observations(matches) for label, matches in samples.items()})


def player_histograms(sample: pd.DataFrame, year: int, players: list[str]) -> pd.DataFrame:
    return _histograms(_by_player(groups.season(sample, year), players))


def chi_square_tests(
    sample: pd.DataFrame,
    year: int,
    events: list[str],
    players: list[str],
    field_classes: int,
    sample_classes: int,
) -> pd.DataFrame:
    """The field's return shares mirror its serve shares, so only players are tested on both."""
    season = groups.season(sample, year)
    tests = [(f"{year} {SEASON}", "serve", observations(season), field_classes)]
    for name, event in groups.editions(season, year, events).items():
        tests.append((name, "serve", observations(event), sample_classes))
    for name, observed in _by_player(season, players).items():
        tests += [(name, side, observed, sample_classes) for side in SIDES]
    table = pd.DataFrame(
        {"sample": name, "side": side, "n": len(observed), "classes": classes}
        | chi_square(observed[side].to_numpy(), classes)._asdict()
        for name, side, observed, classes in tests
    )
    levels = (0.10, 0.05, 0.01)
    table["accepted_at"] = np.select([table["p_value"] > level for level in levels], levels, 0.0)
    return table


def binomial_noise(sample: pd.DataFrame, year: int) -> pd.DataFrame:
    """How much of players' match-to-match variance is only the chance of a few dozen points."""
    observed, rows = observations(groups.season(sample, year)), []
    for side in SIDES:
        share, by_player = observed[side], observed.groupby("player_id")[side]
        spread = ((share - by_player.transform("mean")) ** 2).sum() / (
            len(share) - by_player.ngroups
        )
        chance = (share * (1 - share) / (observed[f"{side}_points"] - 1).clip(lower=1)).mean()
        rows.append((side, spread, chance, chance / spread))
    return pd.DataFrame(rows, columns=["side", "variance", "binomial_variance", "binomial_share"])


def _by_player(season: pd.DataFrame, players: list[str]) -> dict[str, pd.DataFrame]:
    observed = observations(season)
    featured = groups.featured(season, players)
    return {name: observed[observed["player_id"] == key] for key, name in featured.items()}


def _histograms(samples: dict[str, pd.DataFrame]) -> pd.DataFrame:
    tables = []
    for label, observed in samples.items():
        bins = 50 if len(observed) >= _LARGE_SAMPLE else 25
        edges = np.linspace(0, 1, bins + 1)
        # Round shares such as one half are common and lie on edges, so two bins share each.
        serve, back = (
            np.mean(
                [
                    np.histogram((observed[side] + nudge).clip(0, 1), edges)[0]
                    for nudge in (-1e-9, 1e-9)
                ],
                axis=0,
            )
            for side in SIDES
        )
        for side, counts in zip(SIDES, (serve, back), strict=True):
            table: dict[str, object] = {
                "sample": label,
                "side": side,
                "share": edges[:-1] + 0.5 / bins,
            }
            table |= {"width": 1 / bins, "count": counts, "density": counts * bins / len(observed)}
            tables.append(pd.DataFrame(table)[counts > 0])
    return pd.concat(tables)
