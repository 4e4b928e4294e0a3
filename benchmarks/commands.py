"""Each command from a cold start, and memory on very large jobs."""

import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

import tennis_markov as tm
from benchmarks.processes import call
from benchmarks.timing import compare, heading, ratio_heading, row, span, timed

COMMAND = [sys.executable, "-m", "tennis_markov"]
COMMANDS = (
    "fit",
    "rank",
    "match Alcaraz Sinner",
    "match Alcaraz Sinner --model gaussian",
    "draw --event Wimbledon",
    "history Djokovic",
    "backtest --from 2014",
)
LARGE = 2_000_000


def run() -> None:
    files = [str(path.resolve()) for path in tm.season_files(range(2014, 2024))]
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        against_start_up(folder)
        print()
        heading("Command", "One season", "Ten seasons", "One season, nothing compiled")
        row("`--help`", span(timed(partial(call, [*COMMAND, "--help"], folder))[0][0]), "", "")
        for number, words in enumerate(COMMANDS):
            one, ten = ([*COMMAND, *words.split(), "--matches", *x] for x in (files[-1:], files))
            times = timed(partial(call, one, folder), partial(call, ten, folder), rounds=3)
            uncompiled = partial(call, one, folder, NUMBA_CACHE_DIR=f"{temporary}/{number}")
            row(f"`{words}`", *(span(t) for t, _ in [*times, *timed(uncompiled, rounds=1)]))

        print()
        heading("Job", "Time", "Peak memory")
        simulation = "import tennis_markov as tm; tm.simulate_matches(0.65, 0.62, n={})"
        jobs = {
            f"Simulate {n:,} matches": [sys.executable, "-c", simulation.format(n)]
            for n in (10**6, 10**8)
        }
        jobs[f"`rank` on {LARGE:,} matches"] = [
            *COMMAND,
            "rank",
            "--matches",
            _large_file(files, folder),
        ]
        for name, command in jobs.items():
            ((seconds, megabytes),) = timed(partial(call, command, folder), rounds=1)
            row(name, span(seconds), f"{megabytes:,.0f} MB")


def against_start_up(folder: Path) -> None:
    """A later use finds the cleaned seasons and the fitted ratings in the cache."""
    cache = {"XDG_CACHE_HOME": str(folder / "cache")}
    match = partial(
        call, [*COMMAND, "match", "Alcaraz", "Sinner", "--season", "2024"], folder, **cache
    )
    names = tm.rank(tm.season_files(2024))["player"][:300]
    card = pd.DataFrame(np.random.default_rng(0).choice(names, (100_000, 2)), columns=["a", "b"])
    card.assign(surface=np.resize(["hard", "clay", "grass"], len(card))).to_csv(folder / "card.csv")
    fixtures = [*COMMAND, "fixtures", "card.csv", "--season", "2024", "--csv"]

    def unfitted(**variables: str) -> None:
        shutil.rmtree(folder / "cache/tennis-markov/results", ignore_errors=True)
        match(**variables)

    match()
    (first,) = timed(partial(unfitted, NUMBA_CACHE_DIR=str(folder / "empty")), rounds=1)
    (fitting,) = timed(unfitted)
    later, least, many = timed(
        match,
        partial(call, [sys.executable, "-c", "import pandas"], folder),
        partial(call, fixtures, folder, **cache),
    )
    rank = [*COMMAND, "rank", "--season", "2023", "--method"]
    ranked = timed(*(partial(call, [*rank, x], folder, **cache) for x in ("tournament", "matrix")))
    ratio_heading()
    compare("`match A B --season 2024`", "`import pandas`", later[0], least[0])
    compare(
        "The same, with the seasons still to read and fit", "`import pandas`", fitting[0], least[0]
    )
    compare("The same, with nothing compiled either", "a later use", first[0], later[0])
    compare("`fixtures`, 100,000 rows", "one `match`", many[0], later[0])
    compare("`rank --method tournament`, one season", "`matrix`", ranked[0][0], ranked[1][0])


def _large_file(files: list[str], folder: Path) -> str:
    """Ten seasons in the full layout, repeated with new ids but the same names."""
    decade = pd.concat(pd.read_csv(file, dtype=str) for file in files)
    path = folder / "large.csv"
    for copy, start in enumerate(range(0, LARGE, len(decade))):
        renamed = {name: decade[name] + f"é{copy}" for name in ("winner_id", "loser_id")}
        decade.assign(**renamed)[: LARGE - start].to_csv(
            path, mode="a", header=not copy, index=False
        )
    return str(path)
