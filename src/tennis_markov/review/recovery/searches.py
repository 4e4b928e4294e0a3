"""What the author's data may have held, and the results that would follow from it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from tennis_markov.core.arrays import Floats
from tennis_markov.matches.select.samples import find_event, with_statistics
from tennis_markov.players.fits import fit_observations, observations
from tennis_markov.players.head_to_head import win_matrix
from tennis_markov.players.parameters import PARAMETERS
from tennis_markov.ranking.simulated import matrix_ratings, rating_errors
from tennis_markov.ranking.tournament import expected_points
from tennis_markov.review.printed import Printed
from tennis_markov.review.recovery import counts
from tennis_markov.review.totals import EXPLAINED, PROBABLE, UNEXPLAINED
from tennis_markov.study.chapter_4.head_to_head import worked_example
from tennis_markov.study.leaders import leaders
from tennis_markov.study.measure import groups

_TRIALS, _ORDERS = 1000, 32_768
# One of our tables, the row as the printed files name it, its column, and the value.
Value = tuple[str, str, str, float]


class Finding(NamedTuple):
    item: str
    status: str
    change: str
    candidates: int
    solutions: int
    evidence: str
    # As the scorecard puts it.
    cause: str = ""


def recover(
    sample: pd.DataFrame,
    history: pd.DataFrame,
    top_players: pd.DataFrame,
    published_files: list[Path],
    seasons: list[int],
    events: list[str],
    players: list[str],
    top: int,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """What each search found, and the values that its data would give."""
    printed = Printed(published_files)
    searches = [
        _serve_counts(groups.season(sample, seasons[0]), players, printed),
        _corrupt_record(groups.windows_and_pool(sample, seasons, events), printed),
        _missing_event(groups.season(sample, seasons[-1]), leaders(top_players, top), printed),
        (_sampras(find_event(history, "US Open", 2002), printed), []),
    ]
    values = [
        (*value, finding.status, finding.cause)
        for finding, found in searches
        if finding.status != UNEXPLAINED
        for value in found
    ]
    return (
        pd.DataFrame([finding for finding, _ in searches]).drop(columns="cause"),
        pd.DataFrame(values, columns=["table", "row", "column", "value", "status", "cause"]),
    )


def status(gap_before: float, gap_after: float, slack: float = 0.0) -> str:
    """From how far some printed numbers that the search did not use are from ours."""
    if gap_after <= slack < gap_before:
        return EXPLAINED
    return PROBABLE if gap_after < gap_before else UNEXPLAINED


def _counted(observed: pd.DataFrame) -> tuple[Floats, Floats]:
    points = observed["serve_points"].to_numpy()
    return (observed["serve"].to_numpy() * points).round(), points


def _serve_counts(
    season: pd.DataFrame, players: list[str], printed: Printed
) -> tuple[Finding, list[Value]]:
    observed, featured, targets = observations(season), groups.featured(season, players), []
    for key, name in featured.items():
        serving = (observed["player_id"] == key).to_numpy()
        for side, rows in (("serve", serving), ("return", np.roll(serving, len(serving) // 2))):
            (mean, sd), slacks = (
                [read("Table 4.2", f"{name} {side}_{x}") for x in ("mean", "sd")]
                for read in (printed.value, printed.slack)
            )
            targets.append(counts.Target(rows, mean if side == "serve" else 1 - mean, sd, *slacks))
    found, tried = counts.search(*_counted(observed), targets)
    if not found:
        return Finding("Table 4.2", UNEXPLAINED, "No one or two counts", tried, 0, ""), []

    where = "Figure 4.1", "field standard deviation"
    deviations = [counts.changed(observed["serve"].to_numpy(), x).std(ddof=1) for x in found]
    gaps = np.abs(np.array([observed["serve"].std(), *deviations]) - printed.value(*where))
    passes = gaps[1:] <= printed.slack(*where)
    evidence = (
        f"The field's deviation, which the search did not use, moves from "
        f"{observed['serve'].std():.6f} "
        f"to {deviations[0]:.6f}; the printed one is {printed.text(*where)}. It agrees for "
        f"{passes.sum()} of the {len(found)} solutions, of which this one changes the counts least."
    )
    change = counts.described(found[0], observed, with_statistics(season))
    label = status(gaps[0], gaps[1], printed.slack(*where))
    cause = "The author's data had other serve totals: see recovered_data."
    finding = Finding("Table 4.2", label, change, tried, len(found), evidence, cause)

    shares = counts.changed(observed["serve"].to_numpy(), found[0])
    mended = observed.assign(**{"serve": shares, "return": 1 - np.roll(shares, len(shares) // 2)})
    fits = fit_observations(mended, featured)
    wins, example = win_matrix(fits), worked_example(fits, 5, "tiebreak")
    values: list[Value] = [
        ("table_a_1", f"window={season['season'].iloc[0]} Season", "serve_sd", deviations[0])
    ]
    for table, rows, columns in (
        ("table_4_2", fits, PARAMETERS),
        ("head_to_head_example", example, ["return_adjustment", "serve_chance"]),
        ("four_player_matrix", fits.assign(exact=matrix_ratings(wins)), ["exact"]),
    ):
        values += [
            (table, f"player={row['player']}", x, row[x])
            for row in rows.to_dict("records")
            for x in columns
        ]
    pairs = np.argwhere(~np.eye(len(wins), dtype=bool))
    values += [
        ("table_4_3", f"player={players[i]};opponent={players[j]}", "exact", wins[i, j])
        for i, j in pairs
    ]
    return finding, values


def _corrupt_record(
    windows: dict[str, pd.DataFrame], printed: Printed
) -> tuple[Finding, list[Value]]:
    """One more observation, of any size at any date, to fit all of Table A.1's deviations."""
    wanted = printed.column("Table A.1", "serve_sd")[list(windows)].to_numpy()
    shares = [observations(matches)["serve"] for matches in windows.values()]
    n, mean, sd = (
        np.array([summary(x) for x in shares]) for summary in (len, np.mean, pd.Series.std)
    )
    dates = np.unique(pd.concat(windows.values())["date"])
    holds = np.array(
        [[x["date"].min() <= day <= x["date"].max() for x in windows.values()] for day in dates]
    )
    sizes = np.arange(0, 1001)[:, None, None] / 100
    with_it = np.sqrt(sd**2 + holds * ((sizes - mean) ** 2 / (n + 1) - sd**2 / n))
    misfit = np.abs(with_it - wanted).max(axis=-1)
    size, day = np.unravel_index(misfit.argmin(), misfit.shape)
    alike = pd.to_datetime(dates[(holds == holds[day]).all(axis=1)])
    means = printed.column("Table A.1", "serve_mean")[list(windows)].to_numpy()
    moved = mean + (sizes[size, 0, 0] - mean) / (n + 1)
    gaps = [np.abs(x - means)[holds[day]].mean() for x in (mean, moved)]
    finding = Finding(
        "Table A.1",
        status(*gaps),
        f"One serve share of {sizes[size, 0, 0]:.2f}, "
        f"between {alike.min():%Y-%m-%d} and {alike.max():%Y-%m-%d}",
        misfit.size,
        len(alike),
        f"Two fitted numbers bring the largest gap in {len(wanted)} deviations from "
        f"{np.abs(sd - wanted).max():.4f} "
        f"to {misfit.min():.4f}. The means of its {holds[day].sum()} rows were not used: "
        "their mean gap goes "
        f"from {gaps[0]:.5f} to {gaps[1]:.5f}. No record can be named.",
        "One corrupt serve share would give this: see recovered_data.",
    )
    columns = {"serve_sd": with_it[size, day], "serve_mean": moved, "return_mean": 1 - moved}
    return finding, [
        ("table_a_1", f"window={label}", column, x)
        for column, values in columns.items()
        for label, x, held in zip(windows, values, holds[day], strict=True)
        if held
    ]


def _missing_event(
    season: pd.DataFrame, best: pd.DataFrame, printed: Printed
) -> tuple[Finding, list[Value]]:
    """Leave out each event in turn, to fit Table 6.4; Table 6.2 is then the check."""
    season, names = with_statistics(season), best.set_index("player_id")["player"]
    observed, event = observations(season), np.tile(season["event_id"].to_numpy(), 2)
    wins = {
        key: win_matrix(fit_observations(observed[event != key], names.to_dict()))
        for key in ["", *sorted(set(event))]
    }

    def misfit(key: str) -> float:
        ratings, values = (
            matrix_ratings(wins[key]),
            printed.column("Table 6.4", "exact")[names].to_numpy(),
        )
        return float(
            _TRIALS * (((values - ratings) / rating_errors(wins[key], ratings)) ** 2).sum()
        )

    def check(key: str) -> float:
        points = expected_points(wins[key], _ORDERS)
        return float(
            _TRIALS
            * (
                ((printed.column("Table 6.2", "expected")[names] - points.mean) / points.sd) ** 2
            ).sum()
        )

    key = min(wins, key=misfit)
    title = " ".join(map(str, season.loc[season["event_id"] == key, ["event", "season"]].iloc[0]))
    evidence = (
        f"Table 6.4's chi-square falls from {misfit(''):.0f} to {misfit(key):.0f}, "
        "but this is the best of "
        f"all that were tried. Table 6.2's, which was not used, goes from "
        f"{check(''):.0f} to {check(key):.0f}."
    )
    values: list[Value] = [
        ("2009_season", f"player={name}", "exact", x)
        for name, x in zip(names, matrix_ratings(wins[key]), strict=True)
    ]
    label = status(check(""), check(key))
    cause = f"{title} may be missing from the author's data: see recovered_data."
    finding = Finding("Table 6.4", label, f"{title} left out", len(wins) - 1, 1, evidence, cause)
    return finding, values


def _sampras(event: pd.DataFrame, printed: Printed) -> Finding:
    observed, item = observations(event), "Chapter 3 opening"
    quantities = [f"Sampras's match {x}" for x in ("mean", "standard deviation")]
    numbers = (read(item, x) for read in (printed.value, printed.slack) for x in quantities)
    found, tried = counts.search(
        *_counted(observed),
        [counts.Target((observed["player"] == "Pete Sampras").to_numpy(), *numbers)],
    )
    fewest = len(found[0].row) if found else 3
    change = ("None is needed", "One count", "Two counts, not identified", "No one or two counts")[
        fewest
    ]
    evidence = (
        "Two printed numbers cannot choose among the solutions, and nothing else checks them."
    )
    return Finding("Sampras's match deviation", UNEXPLAINED, change, tried, len(found), evidence)
