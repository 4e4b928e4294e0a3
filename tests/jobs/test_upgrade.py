"""Configs and folders of commits 595e514 and 7c2677d: see first_release/ and second_release/."""

import os
import shutil
from pathlib import Path

import pytest
import yaml
from project_copy import ROOT, Project

from tennis_markov import InputError
from tennis_markov.download.pins import pins
from tennis_markov.jobs import folders
from tools.rules import load_rules

OLD = Path(__file__).with_name("first_release")
BUILT = (OLD / "built.txt").read_text().split()
# Not 0, which Snakemake takes for no time at all.
LONG_AGO = 10**9
MINE = ("figures/holiday.png", "results/tables/mine.csv", "results/notes.txt", "data/raw/club.csv")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def old(tmp_path):
    """Today's code over an imitation of that commit's results, which had no marker."""
    project = Project(tmp_path)
    for name in BUILT:
        write(tmp_path / name, "stale")
        os.utime(tmp_path / name, (LONG_AGO, LONG_AGO))
    write(tmp_path / "logs/table_2_1.log", "study.chapter_2.tables.linear_table with {}\n")
    for name in MINE:
        write(tmp_path / name, "mine")
    return project


@pytest.mark.workflow
@pytest.mark.parametrize("kept", [False, True], ids=["passed", "kept in place"])
@pytest.mark.parametrize("release", ["first_release", "second_release"])
def test_old_configs_are_accepted(tmp_path, release, kept):
    project, configs = Project(tmp_path), OLD.with_name(release) / "config"
    if kept:
        shutil.copytree(configs, tmp_path / "config", dirs_exist_ok=True)
    plan = project.run("--dry-run", "verify", "--configfile", configs / "config.yaml")
    assert "results/tables/table_4_2.csv" in plan and "runs/" not in plan
    study = ["--configfile", configs / "2022-2023.yaml", "--config", "source=raw"]
    assert "runs/2022-2023/results/report.html" in project.run("--dry-run", *study)


@pytest.mark.workflow
def test_a_folder_of_the_second_format_is_brought_up_to_date(tmp_path):
    project, table = Project(tmp_path), "results/tables/table_5_8.csv"
    write(tmp_path / "results/.tennis-markov.json", '{"format": 2, "reproduction": true}')
    for name in (table, "results/notes.txt"):
        write(tmp_path / name, "earlier")
        os.utime(tmp_path / name, (LONG_AGO, LONG_AGO))
    project.run("table_5_8")
    assert project.outputs()[table] == (ROOT / "data/reference/tables/table_5_8.csv").read_bytes()
    assert (tmp_path / "results/notes.txt").read_text() == "earlier"


@pytest.mark.workflow
def test_an_old_folder_is_rebuilt_and_verified(old):
    assert "Verified:" in old.run("all", "verify", "--configfile", OLD / "config/config.yaml")
    assert [name for name in MINE if (old.folder / name).read_text() != "mine"] == []
    stale = {name for name in BUILT if (old.folder / name).read_bytes() == b"stale"}
    # Only what needs raw files, or `snakemake forecast`, is left as it was.
    left = ("results/matches/", "results/forecast/", "figures/calibration")
    assert stale == {name for name in BUILT if name.startswith(left)}


@pytest.mark.workflow
def test_a_users_file_under_a_newer_results_name_is_kept(old):
    for name in ("results/latex/table_4_2.tex", "results/tables/replication.csv"):
        write(old.folder / name, "mine")
    output = old.run(fails=True)
    assert "did not make results/latex/table_4_2.tex, results/tables/replication.csv, and" in output


def test_the_hosted_checks_mirror_every_pinned_collection():
    jobs = yaml.safe_load((ROOT / ".github/workflows/ci.yml").read_bytes())["jobs"]
    options = [step.get("with", {}) for step in jobs["checks"]["steps"]]
    fetched = {x["repository"]: x["ref"] for x in options if "repository" in x}
    assert fetched == {pin["repository"]: pin["commit"] for pin in pins().values()}


@pytest.mark.parametrize(
    ("params", "reproduction"),
    [
        ({"seasons": [2022, 2023], "pinned": True}, False),
        ({"seasons": [2007, 2008, 2009], "pinned": False}, False),
        ({"players": ["Ana Ruiz"]}, False),
        ({"seasons": [2007, 2008, 2009], "pinned": True}, True),
        ({"seasons": [1998], "pinned": True, "games": True}, True),
        (None, False),
    ],
)
def test_an_old_folder_is_kept_for_its_own_kind_of_run(tmp_path, params, reproduction):
    stored = ROOT / "data/reference/tables/table_6_1.csv"
    write(tmp_path / "results/tables/table_6_1.csv", stored.read_text())
    if params:
        write(tmp_path / "logs/job.log", f"study.measure.reading.clean_matches with {params}\n")
    rules = load_rules()
    folders.check_ownership(tmp_path, reproduction, rules, ROOT)
    with pytest.raises(InputError, match="holds the reproduction" if reproduction else "a study"):
        folders.check_ownership(tmp_path, not reproduction, rules, ROOT)


def test_a_damaged_marker_leaves_the_others_to_say(tmp_path):
    folders.claim(tmp_path, reproduction=True)
    write(tmp_path / "results/tables/table_6_1.csv", "ours")
    (tmp_path / "figures/.tennis-markov.json").write_bytes(b'{"form\xff')
    rules = load_rules()
    folders.check_ownership(tmp_path, True, rules, ROOT)
    with pytest.raises(InputError, match="holds the reproduction"):
        folders.check_ownership(tmp_path, False, rules, ROOT)
