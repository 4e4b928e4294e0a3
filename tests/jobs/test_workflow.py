import html
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import pandas as pd
import psutil
import pytest
import yaml
from made_up import NAMES, tour
from project_copy import ROOT, Project, differing, outputs

from tennis_markov.jobs.supply import EXTRAS
from tennis_markov.review.totals import headlines

pytestmark = pytest.mark.workflow

FIGURES = {"3": 16, "4": 12, "6": 7, "a": 12}
TABLES = {"2": 3, "4": 5, "5": 8, "6": 5, "a": 1}
TARGETS = [
    f"{kind}_{chapter}_{number + 1}"
    for kind, counts in (("fig", FIGURES), ("table", TABLES))
    for chapter, count in counts.items()
    for number in range(count)
]
REVIEW = {"scorecard", "html_report", "all"}
FORECAST = {"scores", "seasons", "calibration", "lengths", "slams", "slam_calibration", "strangers"}


@pytest.fixture(scope="module")
def raw(tmp_path_factory, real_mirror, need):
    """Everything, built from raw files on one core, under a matplotlibrc that must not matter."""
    for collection, names in EXTRAS.values():
        need(real_mirror / f"{collection}/{names[-1]}.csv")
    project = Project(tmp_path_factory.mktemp("raw with spaces"), real_mirror)
    (project.folder / "matplotlibrc").write_text("font.size: 20\nsavefig.bbox: tight\n")
    project.run("--cores", 1)
    return project


@pytest.fixture
def fresh(tmp_path):
    return Project(tmp_path)


def scorecard(project):
    return pd.read_csv(project.folder / "results/scorecard.csv")


def test_all_69_targets_have_a_rule_and_outputs(offline):
    assert len(TARGETS) == 69
    assert set(TARGETS) <= set(offline.run("--list").split())
    built, report = offline.outputs(), (offline.folder / "results/report.html").read_text("utf-8")
    for name in TARGETS:
        if name.startswith("fig"):
            assert built[f"figures/{name}.png"].startswith(b"\x89PNG")
            assert built[f"figures/{name}.pdf"].startswith(b"%PDF")
        else:
            assert built[f"results/tables/{name}.csv"].count(b"\n") > 3
        assert f'id="{name}"' in report


def test_without_data_the_run_says_so(offline):
    assert offline.first_output.count("Using the reference measurements") == 2
    assert "Scorecard of" in offline.first_output
    verdicts = scorecard(offline).groupby("item")["verdict"].agg(set)
    assert verdicts["Table 4.2"] == verdicts["Table 5.1"] == {"not recomputed"}
    for item in ("2.1", "2.2", "2.3", "5.2", "5.3", "5.4", "5.5", "5.6", "6.1"):
        assert verdicts[f"Table {item}"] == {"exact"}
    assert "copied measurements were not verified" in offline.run("verify")
    assert "cannot refresh" in offline.run("refresh_reference", fails=True)
    assert "needs the raw match files" in offline.run("forecast", fails=True)


def test_from_raw_files(raw):
    assert "copied" not in raw.run("verify").split("Verified:")[1]
    card = scorecard(raw)
    digits = card["quantity"].str.match("Roger Federer|James Blake|US Open")
    assert (
        list(card["verdict"][digits & card["item"].isin(["Table 4.1", "Table 4.2"])])
        == ["exact"] * 14
    )
    assert (
        list(card["verdict"][card["item"].isin(["Table 4.4", "Table 4.5"])])
        == ["within sampling error"] * 32
    )
    assert set(card["verdict"][card["item"] == "Table 5.1"]) == {"exact"}
    assert "not recomputed" not in set(card["verdict"])


def test_the_readme_has_the_current_totals(raw):
    counts = headlines(scorecard(raw).to_dict("records"))[0].partition(": ")[2].rstrip(".")
    assert counts in " ".join((ROOT / "README.md").read_text("utf-8").split())


def test_raw_on_one_core_equals_reference_on_two(raw, offline):
    assert differing(offline.outputs(), raw.outputs()) == []


def test_no_verdict_hangs_on_the_seed(offline, fresh):
    fresh.run("scorecard", "--config", "seed=7", "scale=0.2")
    assert scorecard(fresh).equals(scorecard(offline))
    assert "results/tables/table_4_4.csv" in differing(fresh.outputs(), offline.outputs())


def test_a_second_run_does_nothing(offline):
    assert offline.planned() == set()


def test_editing_a_plot_reruns_no_experiment(offline):
    with offline.edited("src/tennis_markov/study/chapter_3/importance_plots.py", "\n", "\n\n"):
        figures = {"fig_3_8", "fig_3_9", "fig_3_10", "fig_3_11"}
        assert offline.planned() == figures | {"html_report", "all"}


def test_editing_a_model_reruns_its_dependants_only(offline):
    with offline.edited("src/tennis_markov/draws/simulation.py", "\n", "\n\n"):
        chapter_4 = {"tournament", "table_4_4", "table_4_5", *(f"fig_4_{n}" for n in range(9, 13))}
        chapter_6 = {"window_rankings", "round_counts", "rank_history", "rank_trends"}
        chapter_6 |= {"top_four_matrix", *(t for t in TARGETS if "_6_" in t and t != "table_6_1")}
        others = {"latex_table", "joint_tests"}
        assert offline.planned() == chapter_4 | chapter_6 | REVIEW | others


def test_one_config_key_reruns_its_dependants_only(offline):
    expected = {"consistency", "fig_4_7", "run_settings"} | REVIEW
    assert offline.planned("--config", "consistency_matches=500") == expected


def test_a_figure_builds_only_what_it_needs(fresh):
    assert fresh.planned("fig_3_14") == {"effect_curve", "fig_3_14"}


def test_verify_names_a_changed_reference_number(offline):
    with offline.edited("data/reference/tables/table_5_3.csv", "0.6720", "0.6730"):
        output = offline.run("verify", fails=True)
    assert re.search(r"table_5_3.csv: line 2 \(Roger Federer\), rating is 0.6720.*0.6730", output)


def test_verify_names_what_a_changed_formula_changes(offline, tmp_path):
    project = Project(tmp_path)
    shutil.copytree(offline.folder / "results", tmp_path / "results", copy_function=shutil.copy)
    with project.edited("src/tennis_markov/ranking/records.py", "2.0 + results", "2.5 + results"):
        assert "table_5_4.csv: line 2 (Roger Federer), rating is" in project.run(
            "verify", fails=True
        )


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("scal=1", "unknown config key scal; did you mean scale?"),
        ("scale=1000000", "config key scale"),
        ("retirements=False", "other values of retirements"),
        ("tour=itf", "config key tour"),
        ("match_files=['{tour}.csv']", "takes the braces in {tour}.csv for a wildcard"),
    ],
)
def test_bad_configs(fresh, setting, message):
    output = fresh.run("--config", setting, fails=True)
    assert message in output and "Traceback" not in output


def test_another_question_never_touches_the_reproduction(offline):
    before = offline.outputs()
    output = offline.run("effect_sizes", "--config", "amplitude=0.05")
    assert "runs/amplitude-0.05" in output
    assert differing(before, offline.outputs()) == []
    name = "results/tables/effect_sizes.csv"
    assert outputs(offline.folder / "runs/amplitude-0.05")[name] != before[name]
    assert "not the reproduction" in offline.run("verify", "--config", "amplitude=0.05", fails=True)
    assert "holds a study" in offline.run("--config", "output=runs/amplitude-0.05", fails=True)


def test_a_users_own_files_are_neither_replaced_nor_adopted(fresh):
    for name in ("figures/fig_4_4.png", "results/tables/table_5_8.csv", "figures/holiday.png"):
        (fresh.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (fresh.folder / name).write_text("mine")
    before = fresh.outputs()
    output = fresh.run("fig_4_4", "majority_cycle", fails=True)
    assert "did not make figures/fig_4_4.png, results/tables/table_5_8.csv" in output
    assert "Traceback" not in output
    fresh.run("fig_4_4", "--config", "output=elsewhere")
    assert fresh.outputs() == before


def test_deleted_results_are_rebuilt(fresh):
    fresh.run("fig_4_4")
    before = fresh.outputs()
    for name in ("results", "figures", "logs"):
        shutil.rmtree(fresh.folder / name)
        fresh.run("fig_4_4", "results/experiments/hold_curve.csv")
        assert fresh.outputs() == before


def test_a_run_prints_a_line_per_job(offline):
    assert "src/tennis_markov" not in offline.first_output
    assert len(re.findall(r"^ *\d+ fig_4_8: figures/fig_4_8.png$", offline.first_output, re.M)) == 1


def test_verify_covers_the_data_behind_figures(offline):
    built = {name for name in offline.outputs() if name.startswith("results/experiments/")}
    stored = (offline.folder / "data/reference").glob("experiments/**/*.csv")
    assert built == {f"results/{x.relative_to(offline.folder / 'data/reference')}" for x in stored}
    with offline.edited("data/reference/experiments/hold_curve.csv", "0.005,", "0.006,"):
        assert "experiments/hold_curve.csv: line 3" in offline.run("verify", fails=True)


def test_a_vanished_collection_costs_only_what_needs_it(tmp_path, real_mirror):
    (mirror := tmp_path / "mirror").mkdir()
    (mirror / "matches").symlink_to(real_mirror / "matches")
    project = Project(tmp_path / "project", mirror)
    assert "out of reach: rankings" in project.run("table_4_2", "table_6_5")
    assert "Copied" in (project.folder / "logs/top_players.log").read_text()
    assert "Copied" not in (project.folder / "logs/table_4_2.log").read_text()


def test_a_mirror_of_only_matches_and_rankings_builds_everything(tmp_path, real_mirror, offline):
    (mirror := tmp_path / "mirror").mkdir()
    for name in ("matches", "rankings"):
        (mirror / name).symlink_to(real_mirror / name)
    project = Project(tmp_path / "project", mirror)
    output = project.run("all", "verify", "forecast")
    assert "out of reach: every wta season, points, football" in output
    assert "copied measurements were not verified" in output
    for name in ("wta_fields", "atp_points", "keener_football", "atp_fields", "table_4_2"):
        copied = "Copied" in (project.folder / f"logs/{name}.log").read_text()
        assert copied == (name not in ("atp_fields", "table_4_2")), name
    card = scorecard(project)
    # One claim of chapter 3 is about the women's tour.
    unchecked = card[card["verdict"] == "not recomputed"]
    assert set(unchecked["chapter"]) == {"new_data", "chapter_3"}
    assert set(unchecked["kind"][unchecked["chapter"] == "chapter_3"]) == {"claim"}
    assert differing(offline.outputs(), project.outputs()) == []
    for collection in ("challengers", "wta", "points"):
        assert f"goes on without the {collection} files" in output
    assert {path.stem for path in project.folder.glob("results/forecast/*")} == FORECAST


def test_a_corrupt_mirror_is_an_error_not_a_fallback(tmp_path):
    (mirror := tmp_path / "mirror/matches").mkdir(parents=True)
    for year in range(1998, 2010):
        (mirror / f"{year}.csv").write_text("winner,loser\n")
    project = Project(tmp_path / "project", mirror.parent)
    output = project.run("table_4_2", fails=True)
    assert "checksum is not the pinned one" in output
    assert "src/tennis_markov" not in output
    assert not list(project.folder.glob("data/raw/*/*"))


def test_a_failing_job_shows_its_cause_and_logs_its_traceback(fresh):
    with fresh.edited("src/tennis_markov/study/chapter_2/tables.py", "= 13,", "= 0,"):
        assert "ZeroDivisionError" in fresh.run("table_2_1", fails=True)
    assert "generators.py" in (fresh.folder / "logs/table_2_1.log").read_text()


def interrupt(project, arguments, log, stop):
    """Stop a run once `log` appears, and wait for all of its processes to end."""
    # A suite that is started in the background ignores Ctrl-C, and so would its children.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = project.start(
        *arguments, stdout=subprocess.DEVNULL, start_new_session=True, preexec_fn=heed_ctrl_c
    )
    try:
        _stop_and_wait(process, project.folder / log, stop)
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _stop_and_wait(process, log, stop):
    while not log.exists():
        assert process.poll() is None
        time.sleep(0.02)
    family = psutil.Process(process.pid).children(recursive=True)
    assert family
    stop(process)
    started = time.monotonic()
    process.wait(30)
    for member in family:
        with suppress(psutil.NoSuchProcess):
            while member.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() - started < 30
                time.sleep(0.02)


@pytest.mark.parametrize("send", [os.killpg, os.kill], ids=["terminal", "parent only"])
def test_ctrl_c_stops_a_job_that_would_take_an_hour(fresh, send):
    arguments = ["consistency", "--config", "scale=1000", "consistency_matches=1000000"]

    def stop(process):
        time.sleep(3)
        send(process.pid, signal.SIGINT)

    interrupt(fresh, arguments, "logs/consistency.log", stop)
    assert fresh.planned("table_2_1") == {"table_2_1"}


def test_a_killed_run_resumes_to_the_same_bytes(fresh, offline):
    interrupt(
        fresh, ["--cores", 2, "chapter_6"], "logs/rankings/2008_wimbledon.log", lambda p: p.kill()
    )
    fresh.run("--unlock")
    fresh.run("--cores", 1, "chapter_6")
    assert differing(fresh.outputs(), offline.outputs()) == []


def test_the_cluster_executor_gives_the_same_bytes(fresh, offline):
    submit = fresh.folder / "submit"
    # A job that asked this mirror for itself would choose the raw files.
    (mirror := fresh.folder / "tempting/matches").mkdir(parents=True)
    for year in range(1998, 2010):
        (mirror / f"{year}.csv").touch()
    job = f'TENNIS_MARKOV_MIRROR={mirror.parent} nohup sh "$1" >/dev/null 2>&1 &'
    submit.write_text(f"#!/bin/sh\n{job}\necho $!\n")
    submit.chmod(0o755)
    cluster = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", submit, "--jobs", 4]
    output = fresh.run(
        "table_4_4", "table_6_2", "fig_3_14", *cluster, "--seconds-between-status-checks", 1
    )
    assert output.count("external jobid") >= 10
    assert differing(fresh.outputs(), offline.outputs()) == []


def test_the_slurm_profile_plans_a_job_per_slam_window_and_curve(fresh):
    plan = fresh.run("--profile", "profiles/slurm", "--dry-run", "--config", "scale=100")
    for rule, jobs in (("tournament", 4), ("window_rankings", 11), ("effect_curve", 7)):
        assert re.search(rf"^{rule} +{jobs}$", plan, re.M)


def test_your_own_files_with_markup_and_braces_in_their_names(fresh):
    odd = "=Zoë <b> $\\Abara{$"
    players = [odd, "Ann {Ace} Abara", "{event}", "{name} {0}"]
    names = dict(zip(NAMES, players, strict=False)) | {"Brio Open": "Brio {window}"}
    tour().replace(names).to_csv(fresh.folder / "tour.csv", index=False, sep=";")
    config = {"output": "runs/club", "seasons": [2021, 2022], "match_files": ["tour.csv"], "top": 8}
    config |= {"events": ["Brio {window}", "Etude"], "players": players, "ranked_players": players}
    (fresh.folder / "club.yaml").write_text(yaml.safe_dump(config | {"scale": 0.1, "best_of": 3}))
    output = fresh.run("--configfile", "club.yaml")
    assert "official ranks are those in the match files" in output
    built = outputs(fresh.folder / "runs/club")
    assert {"figures/fig_4_12.png", "figures/fig_6_7.png", "figures/fig_a_5.png"} <= set(built)
    assert built["results/tables/table_4_2.csv"].decode().splitlines()[1].startswith(f"'{odd},")
    assert not (fresh.folder / "results").exists()
    assert "is not the reproduction" in fresh.run("verify", "--configfile", "club.yaml", fails=True)

    table, file = fresh.folder / "runs/club/results/tables/table_4_2.csv", fresh.folder / "tour.csv"
    assert list(pd.read_csv(table).iloc[1:, 0]) == players[1:]
    reordered = f"players={players[::-1]}"
    assert "table_4_2" in fresh.planned("--configfile", "club.yaml", "--config", reordered)
    before = table.read_text("utf-8")
    tour(seed=2).replace(names).to_csv(file, index=False)
    os.utime(file, (0, 0))
    fresh.run("table_4_2", "--configfile", "club.yaml")
    assert table.read_text("utf-8") != before


def test_the_report_opens_with_the_findings_of_the_manual(raw):
    page = html.unescape((raw.folder / "results/report.html").read_text("utf-8"))
    lines = (ROOT / "docs/findings.md").read_text("utf-8").splitlines()
    plain = [x.strip() for x in lines if re.search(r"\d", x) and not re.search(r"[-*`|\[<]", x)]
    assert len(plain) > 15 and [x for x in plain if x not in page] == []


def test_the_report_lists_every_file_that_was_read(raw):
    page = (raw.folder / "results/report.html").read_text("utf-8")
    listed = set(re.findall(r"<dt>(\w+/\w+)\.csv</dt>", page))
    assert listed == set(re.findall(r"data/raw/(\w+/\w+)\.csv", raw.run("--dry-run", "--forceall")))


def test_other_seasons_leave_the_reproduction_alone(raw):
    before = raw.outputs()
    raw.run("--configfile", "config/2022-2023.yaml")
    assert differing(before, raw.outputs()) == []
    ranks = pd.read_csv(raw.folder / "runs/2022-2023/results/tables/table_6_5.csv")
    assert list(ranks["player"][:2]) == ["Novak Djokovic", "Carlos Alcaraz"]
    assert len(ranks) == 16 and ranks["atp_rank"].max() <= 17


@pytest.fixture(scope="module")
def forecast(raw, real_mirror, need):
    """The forecast test's tables by name, from every collection."""
    for name in ("challengers/2024", "wta/2022", "points/pbp_matches_atp_main_current"):
        need(real_mirror / f"{name}.csv")
    before = raw.outputs()
    assert "goes on without" not in raw.run("forecast")
    assert differing(before, raw.outputs()) == []
    return {path.stem: pd.read_csv(path) for path in raw.folder.glob("results/forecast/*.csv")}


def test_the_forecast_reads_every_collection(forecast):
    assert FORECAST | {"wta_scores", "in_play"} <= set(forecast)
    assert set(forecast["seasons"]["season"]) == {2019, 2021, 2022, 2023, 2024}
    assert len(forecast["slams"]) == 16


def test_the_stored_forecast_tables_are_current(forecast):
    """docs/forecast.md is written from them."""
    stored = {x.stem: pd.read_csv(x) for x in ROOT.glob("data/reference/forecast/*.csv")}
    assert stored.keys() - forecast.keys() <= {"ideas"}
    for name in stored.keys() & forecast.keys():
        pd.testing.assert_frame_equal(forecast[name], stored[name], rtol=1e-5)


def call(*command, cwd, **options):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True, **options)


def installed(package, site):
    """The package's files, once pip has put them in `site`."""
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    call(*pip, "--no-compile", "--target", site, package, cwd=site)
    files = [*site.glob("tennis_markov/**/*"), *site.glob("bin/*")]
    return {x.relative_to(site).as_posix(): x.read_bytes() for x in files if x.is_file()}


def test_installed_in_an_empty_folder(fresh, offline, tmp_path_factory):
    shutil.copy(ROOT / ".gitignore", fresh.folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        call(*git, *arguments, cwd=fresh.folder)
    call(sys.executable, "-m", "build", "--no-isolation", cwd=fresh.folder)
    site, other_site, empty = map(tmp_path_factory.mktemp, ("site", "other_site", "empty"))
    from_wheel = installed(next(fresh.folder.glob("dist/*.whl")), site)
    assert from_wheel == installed(f"git+{fresh.folder.as_uri()}", other_site)
    assert "tennis_markov/py.typed" in from_wheel

    environment = os.environ | {"PYTHONPATH": str(site)}
    call(site / "bin/tennis-markov", "reproduce", "--cores", 2, cwd=empty, env=environment)
    assert str(site) in (empty / "logs/table_4_2.log").read_text()
    assert differing(offline.outputs(), outputs(empty)) == []


def test_a_study_takes_corrections_and_an_encoding(fresh):
    names = ["Jiří Štěpán", "Łucja Świąt", *NAMES[2:4]]
    table = (
        tour()
        .replace(dict(zip(NAMES, names, strict=False)))
        .rename(columns={"loser_name": "Beaten"})
    )
    table.to_csv(fresh.folder / "tour.csv", index=False, encoding="cp1250")
    (corrections := fresh.folder / "mend.csv").write_text(
        "column,written,means\nheader,Beaten,loser\n"
    )
    config = {"output": "club", "seasons": [2021, 2022], "match_files": ["tour.csv"]}
    config |= {"players": names, "corrections": "mend.csv", "encoding": "windows-1250"}
    (fresh.folder / "club.yaml").write_text(yaml.safe_dump(config))
    fresh.run("table_4_2", "--configfile", "club.yaml")
    assert list(pd.read_csv(fresh.folder / "club/results/tables/table_4_2.csv").iloc[:, 0]) == names
    corrections.write_text(corrections.read_text() + "surface,Clay,Grass\n")
    assert "clean_matches" in fresh.planned("table_4_2", "--configfile", "club.yaml")
