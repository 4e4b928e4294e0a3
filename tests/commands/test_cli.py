import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from made_up import NAMES, tour

import tennis_markov as tm
from tennis_markov import style
from tennis_markov.style import lettering


@pytest.fixture
def run(command, tour_file):
    def on_the_tour(*arguments, status=0, file=tour_file):
        return command(*arguments, "--matches", file, status=status)

    return on_the_tour


def test_help_and_import_load_nothing_heavy():
    code = (
        "import sys, tennis_markov.cli as cli; cli.build_parser().format_help();"
        "assert not {'numpy', 'pandas', 'numba', 'snakemake', 'rich'} & set(sys.modules);"
        "import tennis_markov as tm; tm.match_probability(0.6, 0.5, score='1-0');"
        "assert not {'pandas', 'numba'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_fit(run, matches):
    table = run("fit", "--csv", "--surface", "CLAY", "--as-of", "2022-06-01")
    window = matches[
        matches["date"].between("2021-06-02", "2022-05-25") & (matches["surface"] == "Clay")
    ]
    assert list(table)[:6] == ["player", "n", "serve_mean", "serve_sd", "return_mean", "return_sd"]
    assert table["n"].sum() == 2 * len(window)


@pytest.mark.parametrize("model", ["dynamic", "gaussian", "iid"])
def test_match(run, model):
    def chances(*more):
        return run("match", "abara", "Fenn", "--model", model, "--csv", *more)["probability"]

    assert chances().sum() == pytest.approx(1)
    assert 0.6 < chances()[0] < chances("--best-of", 5)[0]
    assert chances("--score", "0-6 0-5 0-40")[0] < 0.5
    assert chances("--score", "5-4")[0] > chances("--score", "5-4", "--server", "b")[0]


def test_match_across_seasons(run, matches):
    table = run("match", "abara@2021", "abara@2022", "--model", "iid", "--csv")
    a, b = (tm.fit_players(matches[matches["season"] == y]).loc["P00"] for y in (2021, 2022))
    field = (a["field_return"] + b["field_return"]) / 2
    assert table.at[0, "serve_chance"] == pytest.approx(a["serve_mean"] + field - b["return_mean"])


@pytest.mark.compiled
@pytest.mark.parametrize("model", ["dynamic", "gaussian"])
def test_a_past_draw_uses_only_earlier_matches(run, tmp_path, model):
    table = tour().iloc[:195]
    table.loc[180:, "w_2ndWon"] = 0
    table.to_csv(tmp_path / "cut.csv", index=False)
    arguments = ("draw", "--event", "etude", "--model", model, "--csv")
    odds = run(*arguments)
    pd.testing.assert_frame_equal(odds, run(*arguments, file=tmp_path / "cut.csv"))
    assert list(odds[["QF", "SF", "F", "title", "title_random"]].sum()) == pytest.approx(
        [8, 4, 2, 1, 1]
    )


def test_a_typed_draw(run, tmp_path):
    draw = tmp_path / "draw.txt"
    draw.write_text(
        "Player\n1. Abara [1]\nBYE\n\nQ\n(Q)\n# top half ends\nNew Face\nCaplen?\nFenn;\nbruhl\n"
    )
    odds = run("draw", draw, "--csv").set_index("player")
    assert odds.at[NAMES[0], "SF"] == 1
    assert odds.at[NAMES[0], "draw_effect"] > 0
    assert odds["fit"].value_counts().to_dict() == {
        "own": 3,
        "as a qualifier": 2,
        "as a newcomer": 2,
    }
    for text, message in {
        "Abara\nFenn\nQ\n": "3 names",
        "Abara\nabara\n": "line 2: abara is also on line 1",
        "Abara\nZoe Kaplan\n": "line 2: no player 'Zoe Kaplan'",
        "Abara\nZoe\n": "line 2: no player 'Zoe'",
        "Q\n" * 2048: "1,024",
    }.items():
        draw.write_text(text)
        assert message in run("draw", draw, status=1)


def test_backtest_rows(run):
    rows = run("backtest", "--from", 2022, "--csv")
    assert ",".join(rows) == (
        "season,event,round,winner,loser,p_rank,p_elo,p_iid,p_gaussian,p_dynamic,"
        "best_of,score,straight_sets,expected_games,tiebreak,date,winner_id,loser_id"
    )
    assert len(rows) == 120


def test_a_round_robin_league_counts_by_default(run, tmp_path):
    tour().assign(round="RR").to_csv(league := tmp_path / "league.csv", index=False)
    assert run("rank", "--csv", file=league)["wins"].sum() == 240
    assert "leaves no matches" in run("rank", "--dissertation-sample", status=1, file=league)


@pytest.mark.compiled
@pytest.mark.parametrize(
    "words",
    [
        ["fit"],
        ["rank"],
        ["match", "P00", "P01"],
        ["draw", "--event", "Largo"],
        ["backtest", "--from", 2022],
    ],
    ids=lambda words: words[0],
)
def test_names_stay_text(run, tmp_path, words):
    name = r"=SUM(1) <b>[bold] $\bad{$"
    tour().replace(NAMES[0], name).to_csv(odd := tmp_path / "odd.csv", index=False)
    shown = run(*words, "--plot", tmp_path / "plot.svg", file=odd)
    assert name in shown or words[0] == "backtest"
    assert "<b>" not in (tmp_path / "plot.svg").read_text()
    cells = set(run(*words, "--csv", file=odd).astype(str).stack())
    assert f"'{name}" in cells and name not in cells


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["match", "Abara", "abara"], "both names"),
        (["match", "Abara", "Fenn", "--score", "9-2"], "impossible score"),
        (["fit", "--as-of", "01/02/2022"], "ambiguous"),
        (["fit", "--as-of", "2019-01-01"], "no matches before 2019"),
        (["fit", "--as-of", "2025-01-01"], "no matches in the 52 weeks"),
        (["rank", "--surface", "ice"], "Clay, Hard"),
        (["rank", "--plot", "x.doc"], ".png"),
        (["draw", "--event", "Brillo Open"], "Did you mean Brio Open"),
        (["backtest", "--from", 2030], "from 2030 on"),
    ],
)
def test_errors_are_messages(run, arguments, message):
    assert message in run(*arguments, status=1)


@pytest.mark.parametrize("model", ["dynamic", "gaussian", "iid"])
def test_a_command_and_its_python_call_agree(run, matches, tmp_path, model):
    options = (
        "--model",
        model,
        "--as-of",
        "2022-09-01",
        "--surface",
        "clay",
        "--best-of",
        5,
        "--csv",
    )
    fitted = tm.forecaster(matches, model, as_of="2022-09-01")
    odds = fitted.match("Abara", "Fenn", tm.BEST_OF_FIVE, surface="clay", score="4-6")
    row = run("match", "Abara", "Fenn", "--score", "4-6", *options).iloc[0]
    assert (row["probability"], row["wins_3_1"]) == pytest.approx(
        (odds.probability, odds.set_scores[3, 1])
    )
    (draw := tmp_path / "draw.txt").write_text("Abara\nbye\nQ\nFenn\n")
    table = fitted.draw(["Abara", None, "Q", "Fenn"], tm.BEST_OF_FIVE, surface="clay")
    assert list(run("draw", draw, *options)["title"]) == pytest.approx(list(table["title"]))


@pytest.mark.parametrize("method", ["dynamic", "colley"])
def test_a_surface_means_the_same_in_python(run, matches, method):
    table = run("rank", "--method", method, "--surface", "red clay", "--csv")
    assert list(table["rating"]) == pytest.approx(
        list(tm.rank(matches, method, surface="CLAY")["rating"])
    )
    assert list(table["rating"]) != pytest.approx(list(tm.rank(matches, method)["rating"]))
    with pytest.raises(tm.InputError, match="nonsense"):
        tm.rank(matches, method, surface="nonsense")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_a_message(tour_file):
    arguments = [sys.executable, "-m", "tennis_markov", "fit", "--csv", "--matches", tour_file]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (1, "tennis-markov: error: No space left on device\n")


def test_a_name_that_starts_with_an_underscore_stays_in_the_legend():
    figure, axes = style.panels()
    axes[0].plot([1, 2], label="_ace")
    axes[0].plot([2, 1])
    axes[0].errorbar([1], [1], [1], label="Bea")
    style.legend(figure, axes)
    assert [text.get_text() for text in figure.legends[0].get_texts()] == ["_ace", "Bea"]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("words", [["rank"], ["history", "P00"], ["match", "P00", "P01"]])
def test_a_name_that_no_font_has_is_spelt_out(run, command, tmp_path, monkeypatch, words):
    monkeypatch.setattr(lettering, "_installed", list)
    tour().replace(NAMES[0], "张伟").to_csv(file := tmp_path / "club.csv", index=False)
    run(*words, "--plot", picture := tmp_path / "plot.svg", file=file)
    assert "ZhangWei" in picture.read_text("utf-8") and "ZhangWei" in command.messages


@pytest.mark.filterwarnings("error::UserWarning")
def test_an_installed_font_fills_in_for_the_usual_ones(tmp_path):
    figure, (axis,) = style.panels()
    # Of the fonts that come with Matplotlib, only the monospaced one has this.
    title = axis.set_title("\u2336\u2337")
    style.save(figure, [tmp_path / "plot.png"])
    assert title.get_text() == "\u2336\u2337" and len(title.get_fontfamily()) == 3


@pytest.mark.workflow
def test_reproduce_ends_with_the_workflows_status(tmp_path):
    start = [sys.executable, "-m", "tennis_markov", "reproduce", "--config", "source=reference"]
    for more, status in ((["--dry-run", "table_2_1"], 0), (["--dry-run", "no_such_rule"], 1)):
        assert subprocess.run([*start, *more], cwd=tmp_path).returncode == status
