"""Each search for the author's data, on an invented tour with a planted fault."""

import pandas as pd
import pytest
from made_up import NAMES, tour

import tennis_markov as tm
from tennis_markov.players.fits import observations
from tennis_markov.ranking.simulated import matrix_ratings
from tennis_markov.ranking.tournament import expected_points
from tennis_markov.review.printed import Printed
from tennis_markov.review.recovery import searches
from tennis_markov.study.measure import fits, groups

pytestmark = pytest.mark.compiled
FOUR = NAMES[:4]


@pytest.fixture
def in_print(tmp_path):
    def printed(rows):
        table = pd.DataFrame(rows, columns=["item", "quantity", "row", "column", "printed"])
        table.to_csv(tmp_path / "chapter_4.csv", index=False, float_format="%.7f")
        return Printed([tmp_path / "chapter_4.csv"])

    return printed


def test_a_mistyped_serve_total_is_found_and_named(in_print):
    raw = tour([2021])
    ours, row = tm.read_matches(raw), raw.index[raw["winner_name"] == FOUR[1]][0]
    raw.loc[row, "w_svpt"] += 9
    theirs = tm.read_matches(raw)
    fitted = fits.player_fits(theirs, 2021, FOUR)
    table = fitted.set_index("player").filter(regex="_mean|_sd")
    rows = [("Table 4.2", " ".join(key), "", "", f"{x:.5f}") for key, x in table.stack().items()]
    field_sd = tm.fit_field(theirs)["serve_sd"]
    rows.append(("Figure 4.1", "field standard deviation", "", "", f"{field_sd:.6f}"))

    finding, values = searches._serve_counts(ours, FOUR, in_print(rows))
    served, where = raw.at[row, "w_svpt"], "{tourney_name} {round}".format(**raw.loc[row])
    assert finding.change == f"{FOUR[1]}, {where}: {served} serve points for {served - 9}"
    assert finding.status == "explained" and "for 1 of the 1 solutions" in finding.evidence
    found = {tuple(key): x for *key, x in values}
    assert found["table_a_1", "window=2021 Season", "serve_sd"] == pytest.approx(field_sd)
    for (name, column), x in table.stack().items():
        assert found["table_4_2", f"player={name}", column] == pytest.approx(x)
    pair = f"player={FOUR[0]};opponent={FOUR[1]}"
    assert found["table_4_3", pair, "exact"] == pytest.approx(tm.win_matrix(fitted)[0, 1])
    assert sum(key[0] == "table_4_3" for key in found) == 12


def test_a_corrupt_share_is_found_with_its_dates(matches, in_print):
    windows = groups.windows_and_pool(matches, [2021, 2022], ["Brio", "Etude"])
    day, rows, truth = matches.loc[matches["event"] == "Coda Open", "date"].max(), [], {}
    for label, window in windows.items():
        shares, holds = observations(window)["serve"], (window["date"] == day).any()
        if holds:
            shares = pd.Series([*shares, 1.37])
        for column, x in (("serve_mean", shares.mean()), ("serve_sd", shares.std())):
            rows.append(("Table A.1", f"{label} {column}", f"window={label}", column, x))
            if holds:
                truth["table_a_1", f"window={label}", column] = x

    finding, values = searches._corrupt_record(windows, in_print(rows))
    last = matches.loc[matches["event"] == "Etude Open", "date"].max()
    assert finding.change == f"One serve share of 1.37, between {day:%F} and {last:%F}"
    assert (finding.status, finding.solutions, finding.candidates) == ("probable", 3, 16 * 1001)
    assert "to 0.0000. The means of its 3 rows" in finding.evidence
    assert "to 0.00000. No record" in finding.evidence
    found = {tuple(key): x for *key, x in values}
    assert len(found) == 9 and {key: found[key] for key in truth} == pytest.approx(truth)
    season = "table_a_1", "window=2022 Season"
    assert found[*season, "return_mean"] == pytest.approx(1 - truth[*season, "serve_mean"])


@pytest.mark.parametrize(("check_agrees", "label"), [(True, "probable"), (False, "unexplained")])
def test_a_missing_event_is_believed_only_if_another_table_agrees(
    matches, in_print, check_agrees, label
):
    season = groups.season(matches, 2022)
    best = pd.DataFrame({"player_id": [f"P0{i}" for i in range(4)], "player": FOUR})
    whole, without = (
        tm.win_matrix(fits.player_fits(x, 2022, FOUR))
        for x in (season, season[season["event"] != "Dolce Open"])
    )
    points = expected_points(without if check_agrees else whole, 32_768).mean
    tables = ("Table 6.4", "exact", matrix_ratings(without)), ("Table 6.2", "expected", points)
    rows = [
        (item, name, f"player={name}", column, x)
        for item, column, numbers in tables
        for name, x in zip(FOUR, numbers, strict=True)
    ]
    finding, values = searches._missing_event(season, best, in_print(rows))
    assert finding[1:5] == (label, "Dolce Open 2022 left out", 8, 1)
    assert "to 0, but" in finding.evidence
    assert [x for *_, x in values] == pytest.approx(matrix_ratings(without))
