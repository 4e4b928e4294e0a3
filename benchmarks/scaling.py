"""Each kind of input that users bring, at its usual size and at ten times that."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import yaml

import tennis_markov as tm
from benchmarks.commands import COMMAND
from benchmarks.processes import call
from benchmarks.timing import heading, row, span, timed
from tennis_markov.download import sources
from tennis_markov.matches.schema import SIDES

JOBS = {
    "`rank`, a workbook": "rank --matches seasons.xlsx",
    "`rank`, a hand-kept file": "rank --matches kept.csv",
    "`rank`, both of those merged": "rank --matches seasons.xlsx kept.csv",
    "`backtest`, a hand-kept file": "backtest --from 2014 --matches kept.csv",
    "`history`, plotted": "history Djokovic Medvedev --matches kept.csv --plot form.png",
    "`fixtures`, 10,000 rows": "fixtures card.csv --matches seasons.csv --csv",
    "`draw --played`, 128 places": "draw draw.txt --played played.csv --matches seasons.csv",
    "`check`, a hand-kept file": "check kept.csv",
    "`make-draw`, 128 entrants": "make-draw draw.txt --seed-by dynamic --matches seasons.csv",
    "`draw --seeded`, 128 entrants": "draw draw.txt --seeded 32 --matches seasons.csv",
    "`points`, 1,000 matches": "points points.csv",
    "A study's whole workflow": "reproduce --cores 2 --forceall --configfile study.yaml",
}


def run() -> None:
    with TemporaryDirectory() as temporary:
        folders = [_inputs(Path(temporary, str(times)), times) for times in (1, 10)]
        heading("Job", "Usual size", "Ten times")
        for name, words in JOBS.items():
            command = [*COMMAND, *words.split()]
            runs = timed(*(lambda x=x, c=command: call(c, x) for x in folders), rounds=2)
            row(name, *(f"{span(seconds)}, {peak:,.0f} MB" for seconds, peak in runs))


def _inputs(folder: Path, times: int) -> Path:
    folder.mkdir()
    seasons = list(range(2024 - times, 2024))
    raw = pd.concat(map(pd.read_csv, tm.season_files(seasons)))
    raw.to_csv(folder / "seasons.csv", index=False)
    raw.to_excel(folder / "seasons.xlsx", index=False)
    matches = tm.read_matches(raw)
    matches.assign(
        date=matches["date"].dt.strftime("%d.%m.%Y"),
        **{x: matches[x].str.replace(r"^(\S+) (.+)", r"\2, \1", regex=True) for x in SIDES},
    )[["date", "event", "round", *SIDES, "score"]].to_csv(folder / "kept.csv", sep=";", index=False)

    names = tm.rank(matches)["player"].drop_duplicates(keep=False)
    card = np.random.default_rng(0).choice(names[:300], (10_000 * times, 2))
    pd.DataFrame(card, columns=["player_a", "player_b"]).to_csv(folder / "card.csv", index=False)
    # The largest draw is only eight times the usual one.
    draw = names[: min(128 * times, 1024)].to_numpy()
    (folder / "draw.txt").write_text("\n".join(draw), "utf-8")
    pd.DataFrame(draw.reshape(-1, 2), columns=SIDES).to_csv(folder / "played.csv", index=False)

    points = sources.fetch("points", "pbp_matches_atp_main_archive", sources.download_folder())
    pd.read_csv(points)[: 1000 * times].to_csv(folder / "points.csv", index=False)
    best = ["Novak Djokovic", "Grigor Dimitrov", "Stan Wawrinka", "Andy Murray"]
    study = {"output": "study", "match_files": ["seasons.csv"], "seasons": seasons}
    study |= {"events": ["Australian Open", "US Open"], "players": best, "ranked_players": best}
    (folder / "study.yaml").write_text(yaml.safe_dump(study))
    return folder
