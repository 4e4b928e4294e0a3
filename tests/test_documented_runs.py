"""Each command and config that the manual or `--help` shows, run as written on real seasons."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from made_up import NAMES, tour
from project_copy import ROOT, Project

from tennis_markov import cli

PAGES = {x.name: x.read_text("utf-8") for x in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
pytestmark = pytest.mark.workflow


def block(page, language, containing):
    blocks = re.findall(rf"```{language}\n(.*?)```", PAGES[page], re.DOTALL)
    return next(text for text in blocks if containing in text)


def first(**expected):
    """The first row has these values, or numbers within these ranges."""

    def check(rows):
        for column, value in expected.items():
            found = rows[column].iloc[0]
            assert value[0] < found < value[1] if isinstance(value, tuple) else found == value

    return check


def nothing_amiss(log):
    assert set(log["action"]) <= {"ignored"}


def scored(matches):
    """So many matches, on which the default model does better than Elo."""

    def check(rows):
        assert len(rows) == pytest.approx(matches, rel=0.01)
        assert np.log(rows["p_dynamic"]).mean() > np.log(rows["p_elo"]).mean() > np.log(0.5)

    return check


def peaks(player, low, high):
    def check(rows):
        assert low < rows["rating"][rows["player"] == player].max() < high

    return check


WIMBLEDON = first(player="Novak Djokovic", title=(0.3, 0.5))
BEST_MEMBER = first(player=NAMES[1], wins=47, losses=8)
ANSWERS = {
    "backtest --matches wta_*.csv --from 2019 --csv": scored(2404),
    "backtest --season 2021 2022 2023 2024 --from 2021 --matches 202?.xlsx": scored(10_304),
    "backtest --season 2023 2024 --from 2023": scored(5285),
    "draw --event Wimbledon --season 2023": WIMBLEDON,
    "draw --event Wimbledon --season 2023 --plot odds.png": WIMBLEDON,
    "draw draw.txt --as-of 2024-10-28 --surface hard --indoor --plot odds.png": first(
        player="Jannik Sinner", SF=1, title=(0.45, 0.65)
    ),
    "draw names.txt --as-of 2024-06-30 --plot odds.png": first(
        player="Jannik Sinner", title=(0.4, 0.6)
    ),
    "draw names.txt --played results.csv --season 2024": first(
        player="Jannik Sinner", change=(-0.1, 0)
    ),
    "draw entrants.txt --seeded 4 --season 2024": first(player="Jannik Sinner", seed=3),
    "make-draw entrants.txt --seeded 4 --seed 1": first(player="Ruud", seed=1),
    "make-draw entrants.txt --seed-by dynamic --season 2024 --surface clay": first(player="Sinner"),
    "check club.csv": first(action="doubt", cell="Wood"),
    "check club.csv --corrections corrections.csv --csv": first(action="doubt", line=2),
    "fit --matches club.csv --csv": first(player=NAMES[1], n=55),
    "fit --season 2007 --player Federer Blake": first(n=75, serve_mean=(0.708, 0.709)),
    "fixtures card.xlsx --matches club.csv --csv": first(probability=(0.9, 1)),
    "fixtures today.csv --season 2024 --surface hard": first(
        player_b="Taylor Fritz", probability=(0.7, 0.85)
    ),
    "history Sinner Alcaraz --season 2024 --plot form.png": peaks("Jannik Sinner", 8, 20),
    "match Alcaraz Sinner --season 2024 --surface clay --best-of 5": first(
        player="Carlos Alcaraz", probability=(0.4, 0.6), wins_3_2=(0.1, 0.2)
    ),
    'match Federer Nadal --season 2007 --score "6-4 3-3 30-40"': first(probability=(0.7, 0.8)),
    "match Sampras@2002 Federer@2008 --model gaussian --best-of 5": first(
        player="Pete Sampras (2002)", probability=(0.3, 0.31)
    ),
    "match Alcaraz Djokovic --season 2023 --event Wimbledon --after SF --show why": first(
        cause="style of play", favours="Novak Djokovic"
    ),
    "check league.csv": nothing_amiss,
    "points --tour wta": first(effect="hot hand", estimate=(0.7, 0.9)),
    'points charted.csv --plot final.png --match "Ruiz Kim"': first(low=(-2, 0), high=(0, 2)),
    "rank --matches league.csv --method colley": BEST_MEMBER,
    "rank --matches league.csv --method elo --csv": BEST_MEMBER,
    "rank --season 2009 --method colley": first(player="Roger Federer", wins=61, losses=12),
}
# These need the current seasons, or are run whole by the tests below and in test_workflow.py.
RUN_ELSEWHERE = ("reproduce", "backtest --season 2025 2026")


def shown():
    in_pages = re.findall(r"(?:^|`)tennis-markov (\w[^`#>\n]*)", "\n".join(PAGES.values()), re.M)
    in_help = [f"{name} {line}" for name, lines in cli._EXAMPLES.items() for line in lines]
    # A word in capitals stands for the user's own.
    whole = (x.strip() for x in in_pages + in_help if not re.search(r"\b(FILE|NAME)\b", x))
    return sorted({x for x in whole if not x.startswith(RUN_ELSEWHERE)})


@pytest.fixture(scope="module")
def folder(tmp_path_factory, real_mirror, sackmann):
    """The files that the examples name."""
    folder = tmp_path_factory.mktemp("examples")
    files = {
        "draw.txt": block("commands.md", "text", "SINNER"),
        "names.txt": block("commands.md", "text", "SINNER"),
        "results.csv": block("commands.md", "csv", "Ruud"),
        "league.csv": tour().to_csv(index=False),
        "club.csv": tour().replace({"surface": {"Hard": "Wood"}}).to_csv(index=False),
        "entrants.txt": "Ruud\nFritz\nSinner\nAlcaraz\nZverev\nQ\n",
        "corrections.csv": block("data.md", "csv", "written,means"),
        "today.csv": "player_a,player_b\nSinner,Fritz\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    pd.DataFrame({"player_a": NAMES[:1], "player_b": NAMES[-1:]}).to_excel(folder / "card.xlsx")
    points = pd.read_csv(real_mirror / "points/pbp_matches_wta_main_current.csv", nrows=300)
    points.loc[0, ["server1", "server2"]] = "Ana Ruiz", "Bea Kim"
    points.to_csv(folder / "charted.csv", index=False)
    for path in (*sackmann.glob("wta_*"), *sackmann.parent.glob("odds/*")):
        shutil.copy(path, folder)
    return folder


@pytest.mark.parametrize("line", shown())
def test_a_command_gives_its_answer(line, folder, real_mirror, command, monkeypatch):
    monkeypatch.setenv("TENNIS_MARKOV_MIRROR", str(real_mirror))
    monkeypatch.chdir(folder)
    words = [x for word in shlex.split(line) for x in sorted(Path().glob(word)) or [word]]
    rows = command(*words, "--csv")
    ANSWERS[line](rows)
    if "--plot" in words:
        assert Path(words[words.index("--plot") + 1]).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("config", "best"),
    [
        (block("config.md", "yaml", "tour: wta"), ["Ashleigh Barty", "Karolina Pliskova"]),
        (
            (ROOT / "config/2022-2023.yaml").read_text().replace("[2022, 2023]", "[2023, 2024]"),
            ["Jannik Sinner", "Alexander Zverev"],
        ),
    ],
    ids=["wta", "2023-2024"],
)
def test_a_config_ranks_the_best_players(tmp_path, real_mirror, config, best):
    project = Project(tmp_path, real_mirror)
    (tmp_path / "study.yaml").write_text(config)
    project.run("--cores", 2, "--configfile", "study.yaml")
    ranks = pd.read_csv(next(tmp_path.glob("runs/*/results/tables/table_6_5.csv")))
    assert list(ranks["player"][:2]) == best
    assert len(ranks) == 16 and ranks["atp_rank"].max() <= 17
