import numpy as np
import pandas as pd
import pytest

import tennis_markov as tm
from tennis_markov.cli import main
from tennis_markov.points import effects, kernel
from tennis_markov.points.consequences import MeasuredEffect, changes
from tennis_markov.points.course import course, find_match
from tennis_markov.points.reading import read_points
from tennis_markov.points.sequences import rules, simulate
from tennis_markov.scoring.formats import BEST_OF_FIVE, BEST_OF_THREE

pytestmark = pytest.mark.compiled
LOVE_SET = ";".join(["SSSS", "RRRR"] * 3)
TIEBREAK_SET = ";".join(["SASS"] * 12) + ";S/RR/SS/RR"
ROWS = {"Ana,Bea": f"{LOVE_SET}.{LOVE_SET}", "Cy,Di": f"{LOVE_SET}.{TIEBREAK_SET}"}


def written(tmp_path, rows=ROWS, header="server1,server2,pbp"):
    path = tmp_path / "points.csv"
    path.write_text("\n".join([header, *(f"{k},{x}" for k, x in rows.items())]))
    return path


def measured(planted=None, drift=0.0):
    generator = np.random.default_rng(1)
    shift = planted and 0.05 * np.nan_to_num(effects.VARIABLES[planted])
    chances = generator.normal(0.63, 0.06, (4000, 2))
    fits = effects.fit_models([simulate(chances, BEST_OF_THREE, generator, shift, drift)], 2)
    return effects.effects_table(fits).set_index("effect")


def test_nothing_is_found_in_independent_points_between_unequal_players():
    table = measured()
    assert (table["estimate"].abs() < 3 * table["standard_error"]).all()
    # Uncorrected, the same points would show a cold hand.
    assert table.at["hot hand", "bias_removed"] < -5 * table.at["hot hand", "standard_error"]


@pytest.mark.parametrize("planted", ["hot hand", "break point", "importance"])
def test_a_planted_effect_is_recovered_and_not_put_down_to_another(planted):
    joint = measured(planted).filter(like="jointly", axis=0)
    truth = 5 * (joint.index == f"{planted}, jointly")
    assert ((joint["estimate"] - truth).abs() < 3 * joint["standard_error"]).all()


def test_drifting_form_is_told_from_a_hot_hand():
    drifting, hot = measured(drift=0.04), measured("hot hand")
    last = "last point beyond the one before"
    assert drifting.at["hot hand", "low"] > 0
    assert abs(drifting.at[last, "estimate"]) < 3 * drifting.at[last, "standard_error"]
    assert hot.at[last, "low"] > 4


def test_players_who_do_not_differ_are_shrunk_together():
    generator = np.random.default_rng(3)
    matches = simulate(np.full((1200, 2), 0.63), BEST_OF_THREE, generator)
    names = generator.choice(list("abcdefghijklmnopqrst"), (1200, 2))
    servers = pd.DataFrame(names, columns=["first_server", "second_server"])
    table = effects.player_effects(effects.fit_models([matches], 4)[0], servers, 20)
    assert table["estimate"].std() < table["raw"].std() / 2


def test_the_chain_with_a_measured_effect_agrees_with_played_games():
    generator, holds = np.random.default_rng(5), 0
    for draws in generator.random((20_000, 60)).tolist():
        own = other = after_the_last = 0
        while max(own, other) < 4 or abs(own - other) < 2:
            last = draws.pop() < 0.6 + after_the_last - 0.2 * (other >= 3 and other > own)
            after_the_last = 0.1 if last else -0.05
            own, other = own + last, other + 1 - last
        holds += own > other
    moved = changes(MeasuredEffect(after_a_win=0.1, after_a_loss=-0.05, on_break_point=-0.2), 0.6)[
        "hold"
    ]
    assert tm.game_probability(0.6) + moved == pytest.approx(holds / 20_000, abs=0.01)


def test_illegal_and_repeated_matches_are_dropped_and_counted(tmp_path, caplog):
    extra = {"Ed,Flo": f"{LOVE_SET}.SSSS;RRR", "Ana, Bea": ROWS["Ana,Bea"].lower()}
    record = read_points(written(tmp_path, ROWS | extra))
    assert list(record.matches["first_server"]) == ["Ana", "Cy"]
    assert "line 4" in caplog.text
    assert "not one whole match" in caplog.text and "repeats another match" in caplog.text


def test_a_course_starts_even_ends_won_and_peaks_in_the_tiebreak(tmp_path):
    record = read_points(written(tmp_path))
    table = course(record, find_match(record, "di"))
    assert table["probability"].iloc[[0, -1]].tolist() == pytest.approx([0.5, 1])
    assert table[table["set"] == 1].nlargest(1, "importance")["score"].item().startswith("6-6")


def test_the_format_of_each_match_is_found(tmp_path):
    record = read_points(written(tmp_path, {"Ana,Bea": ".".join([LOVE_SET] * 3)}))
    assert record.parts[0].format.best_of == BEST_OF_FIVE.best_of


def test_the_command_measures_and_charts(tmp_path, capsys):
    chart = tmp_path / "course.png"
    assert not main(["points", str(written(tmp_path)), "--match", "Cy", "--plot", str(chart)])
    assert "127 points of 2 matches" in capsys.readouterr().out
    assert chart.stat().st_size > 5000


def test_a_file_without_points_is_refused(tmp_path):
    with pytest.raises(tm.InputError, match="no column for points"):
        read_points(written(tmp_path, header="server1,server2,score"))


@pytest.mark.parametrize(
    "headers", [("match_id", "PointServer", "PointWinner"), ("match_id", "Svr", "PtWinner")]
)
@pytest.mark.parametrize("format", [tm.Format(3), tm.Format(3, no_ad=True, set="fast4")])
def test_a_point_to_a_row(tmp_path, caplog, headers, format):
    played = simulate(np.full((40, 2), 0.68), format, np.random.default_rng(1))
    server = rules(format).server[played.walk()[0]] + 1
    match = np.repeat(np.arange(40), np.diff(played.ends))
    table = pd.DataFrame(
        np.c_[match, server, np.where(played.won, server, 3 - server)], columns=headers
    )
    no_point = pd.DataFrame([[0, 0, 0]], columns=headers)
    pd.concat([no_point, table[:-3]]).to_csv(path := tmp_path / "cup-points.csv", index=False)
    (tmp_path / "cup-matches.csv").write_text("match_id,player1,player2\n0,Ana,Bea\n")
    record = read_points(path, format.set)
    assert sum(len(part.won) for part in record.parts) == played.ends[-2]
    assert list(record.matches.loc[1, ["first_server", "second_server"]]) == ["Ana", "Bea"]
    assert "'39': these points are not one whole match" in caplog.text


def test_a_points_winner_may_be_written_in_any_case(tmp_path):
    servers = ["Ana"] * 4 + ["Bea"] * 4
    table = pd.DataFrame({"match_id": 1, "server": servers * 6, "point_winner": "ana"})
    table.to_csv(path := tmp_path / "points.csv", index=False)
    (part,) = read_points(path).parts
    assert part.won.tolist() == ([True] * 4 + [False] * 4) * 6


def test_a_slams_points(sackmann, need):
    record = read_points(need(sackmann.parent / "slam-points/2013-wimbledon-points.csv"))
    assert len(record.matches) > 100 and "Novak Djokovic" in set(record.matches["first_server"])


def test_shrinking_with_equal_errors_is_james_and_steins():
    raw, error = np.array([-3.0, 0, 1, 6]), 1.5
    between = raw.var(ddof=1) - error**2
    kept = between / raw.var(ddof=1)
    shrunk = effects._shrunk(raw, np.full(4, error))
    assert shrunk["spread"] == pytest.approx(between**0.5)
    assert shrunk["estimate"] == pytest.approx(1 + kept * (raw - 1))
    variance = kept * error**2 + (1 - kept) ** 2 * raw.var(ddof=1) / 4
    assert shrunk["standard_error"] == pytest.approx(variance**0.5)


def test_each_point_of_a_game_has_its_situation(tmp_path):
    comeback = ";".join(["SSSRRRRSRR", *["SSSS", "RRRR"] * 2, "SSSS"])
    (matches,) = read_points([written(tmp_path, {"Ana,Bea": ".".join([comeback] * 2)})]).parts
    first, usual, last = kernel.FIRST_POINT, kernel.ORDINARY, kernel.LAST_BREAK_POINT
    situations = rules(matches.format)[2][matches.walk()[0]]
    assert list(situations[:10]) == [
        first,
        usual,
        usual,
        kernel.FORTY_LOVE,
        *[usual] * 3,
        last,
        usual,
        last,
    ]
    love_break = situations[14:18]
    assert list(love_break) == [first, usual, usual, kernel.BREAK_POINT]
