"""Each figure draws the numbers of its table, where its labels say, and all of them in view."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.patches import StepPatch
from stored_jobs import stored_jobs

FIGURES = sorted(Path(x).stem for x in stored_jobs() if x.startswith("figures/"))


def built(name):
    job = stored_jobs()[f"figures/{name}.png"]
    return job.run(), *job.tables().values()


def among(drawn, wanted):
    wanted = np.asarray(wanted, float)
    return any(x.shape == wanted.shape and np.allclose(x, wanted, equal_nan=True) for x in drawn)


def has_line(axis, x, y):
    return among([line.get_xydata() for line in axis.lines], np.c_[x, y])


def segments(axis):
    found = (x for x in axis.collections if isinstance(x, LineCollection))
    return [np.array(x.get_segments()) for x in found]


def has_segments(axis, starts, ends):
    return among(segments(axis), np.stack([starts, ends], axis=1))


def has_errors(axis, x, y, reach, limits=(None, None)):
    low, high = (np.clip(end, *limits) for end in (y - reach, y + reach))
    return has_line(axis, x, y) and has_segments(axis, np.c_[x, low], np.c_[x, high])


def has_band(axis, x, low, high):
    wanted = {*map(tuple, np.r_[np.c_[x, low], np.c_[x, high]].round(7))}
    bands = (x for x in axis.collections if isinstance(x, PolyCollection))
    corners = (np.concatenate([path.vertices for path in x.get_paths()]) for x in bands)
    return any({*map(tuple, found.round(7))} == wanted for found in corners)


def has_histogram(axis, table):
    steps = (x.get_data() for x in axis.patches if isinstance(x, StepPatch))
    bars = [
        np.c_[edges[:-1] + np.diff(edges) / 2, np.diff(edges), y][y > 0] for y, edges, _ in steps
    ]
    return among(bars, table.loc[table["density"] > 0, ["share", "width", "density"]])


def texts(axis):
    return [x.get_text() for x in axis.texts]


def groups(table, by):
    return [own for _, own in table.groupby(by, sort=False)]


@pytest.mark.parametrize("name", [x for x in FIGURES if not x.startswith("fig_a_")])
def test_a_figure_fits_a_page_and_nothing_is_cut_off_or_written_over(name):
    figure, *_ = built(name)
    width, height = figure.get_size_inches()
    assert 5 <= width <= 7 and 2.5 <= height <= 9
    figure.draw_without_rendering()
    page = figure.bbox.padded(1)
    for axis in figure.axes:
        assert axis.bbox.height > 0.05 * page.height or axis.get_label() == "<colorbar>"
        boxes = [x.get_window_extent() for x in axis.texts]
        for box in boxes:
            assert all(axis.bbox.padded(12).contains(*corner) for corner in box.corners())
        assert not any(a.padded(-1).overlaps(b.padded(-1)) for a, b in combinations(boxes, 2))
        if "chance of winning a point" in axis.get_xlabel().lower() and not axis.child_axes:
            assert axis.get_xlim() == pytest.approx((0, 1), abs=0.05)
        for line in (x for x in axis.lines if x.get_marker() != "None"):
            points = axis.transData.transform(line.get_xydata())
            assert all(axis.bbox.padded(1).contains(*x) for x in points if np.isfinite(x).all())


def test_sampras_in_2002():
    figure, rounds = built("fig_3_1")
    assert has_line(figure.axes[0], rounds["rounds"], rounds["running_share"])
    assert has_line(figure.axes[0], [0, 1], [rounds["running_share"].iloc[-1]] * 2)
    figure, curves, servers = built("fig_3_2")
    assert all(has_line(figure.axes[0], curves["p"], curves[x]) for x in ("game", "set", "match"))
    assert has_line(figure.axes[0], servers["serve_share"], servers["hold_share"])


def has_simulated_points(axis, curve):
    own = curve.dropna(subset="simulated")
    return has_errors(axis, own["p_a"], own["simulated"], 2 * own["standard_error"], (0, 1))


def has_power_law(axis, spread):
    trials = spread["trials"]
    points = has_errors(axis, trials, spread["sd"], 2 * spread["standard_error"])
    exponent = f"{spread.at[0, 'exponent']:.3f} ± {spread.at[0, 'exponent_error']:.3f}"
    return points and has_line(axis, trials, spread["exact_sd"]) and exponent in texts(axis)[0]


def test_convergence():
    figure, curve, spread, histograms = built("fig_3_3")
    whole, shapes, law = figure.axes
    assert has_line(whole, curve["p_a"], curve["exact"]) and has_simulated_points(whole, curve)
    for own in groups(histograms, "trials"):
        batches, gaussian = groups(own, "series")
        assert has_histogram(shapes, batches)
        assert has_line(shapes, gaussian["share"], gaussian["density"])
    assert has_power_law(law, spread)
    figure, spread = built("fig_4_5")
    assert has_power_law(figure.axes[0], spread)


@pytest.mark.parametrize(
    ("name", "by", "with_iid"),
    [("fig_3_6", "contest", False), ("fig_3_12", "contest", True), ("fig_3_14", "effect", True)],
)
def test_curves_under_their_simulated_points(name, by, with_iid):
    figure, curves = built(name)
    for axis, panel in zip(figure.axes, groups(curves, by), strict=True):
        assert axis.get_xlim() == axis.get_ylim() == (-0.03, 1.03)
        for curve in groups(panel, "p_b"):
            assert has_line(axis, curve["p_a"], curve["exact"])
            assert has_simulated_points(axis, curve)
            assert has_line(axis, curve["p_a"], curve["iid"]) or not with_iid


def test_noise_has_a_band_of_two_binomial_errors():
    figure, curves = built("fig_3_7")
    *panels, gap = figure.axes
    for axis, own in zip(panels, groups(curves, "trials"), strict=True):
        p, exact = own["p_a"], own["exact"]
        reach = 2 * np.sqrt(exact * (1 - exact) / own["trials"])
        assert has_band(axis, p, (exact - reach).clip(0), (exact + reach).clip(upper=1))
        assert has_line(axis, p, own["simulated"])
    assert has_band(gap, p, -reach, reach)
    assert all(has_line(gap, p, own[x] - own["iid"]) for x in ("exact", "simulated"))


def test_importance_by_score():
    figure, curves = built("fig_3_8")
    for (own, _), curve in curves[curves["contest"] == "game"].groupby(["own", "other"]):
        assert has_line(figure.axes[own], curve["p_a"], curve["importance"])
    figure, extremes = built("fig_3_9")
    for curve in groups(extremes, ["extreme", "score"]):
        assert has_line(figure.axes[0], curve["p_a"], curve["importance"])


@pytest.mark.parametrize(("name", "contest"), [("fig_3_10", "tiebreak"), ("fig_3_11", "set")])
def test_each_score_has_a_small_plot_between_its_own_ticks(name, contest):
    figure, curves = built(name)
    axis, scores = figure.axes[0], curves[curves["contest"] == contest].groupby(["own", "other"])
    ticks = axis.get_xticks().reshape(-1, 2)
    frames, lines = segments(axis)
    bands = axis.collections[0].get_paths()
    for (score, curve), frame, line, band in zip(scores, frames, lines, bands, strict=True):
        start, end = ticks[list(score)].T
        assert np.allclose((frame - start) / (end - start), [(0, 1), (0, 0), (1, 0)])
        assert np.allclose((line - start) / (end - start), curve[["p_a", "importance"]])
        corners = (band.vertices[:4] - start) / (end - start)
        assert np.allclose(corners, [(0.6, 0), (0.75, 0), (0.75, 1), (0.6, 1)])
    assert axis.get_xlim() == axis.get_ylim() == pytest.approx((0, ticks.max()), abs=0.15)
    assert axis.child_axes[0].get_xticks() == pytest.approx(ticks.mean(axis=1))


def test_the_bracket_has_each_chance_on_its_players_line():
    figure, odds = built("fig_3_16")
    written = pd.DataFrame(
        [(*x.get_position(), x.get_text()) for x in figure.axes[0].texts],
        columns=["x", "y", "text"],
    )
    lines = written.sort_values("x").groupby(["y", written["x"] > 1.95])["text"].agg(" ".join)
    for stage, on_the_right in (("semifinal", False), ("title", True)):
        chances = (odds[f"{stage}{x}"] for x in ("", "_standard_error", "_exact"))
        wanted = [
            f"{name.split()[-1]} {chance:.1%} ± {error:.1%} ({exact:.1%})"
            for name, chance, error, exact in zip(odds["player"], *chances, strict=True)
        ]
        assert [x for x in lines.xs(on_the_right, level=1)[::-1] if x.endswith("%)")] == wanted


@pytest.mark.parametrize("name", ["fig_4_1", "fig_4_2", "fig_4_3", "fig_a_7"])
def test_a_histogram_is_under_its_own_fit(name):
    figure, histograms, densities, *_ = built(name)
    shown = 0
    for (sample, side), fit in densities.groupby(["sample", "side"]):
        observed = histograms[(histograms["sample"] == sample) & (histograms["side"] == side)]
        for axis in (x for x in figure.axes if has_line(x, fit["share"], fit["density"])):
            assert has_histogram(axis, observed)
            assert "Mean {mean:.4f}\nSD {sd:.4f}".format(**fit.iloc[0]) in texts(axis)
            assert axis.get_xlim() == (0, 1) and axis.get_ylim()[0] == 0
            assert 1 < axis.get_ylim()[1] / observed["density"].max() < 3
            assert name != "fig_4_3" or f"{sample} on {side}" in axis.get_title("left")
            shown += 1
    assert (shown, len(figure.axes)) == {"fig_4_2": (8, 4), "fig_4_3": (8, 8)}.get(name, (2, 2))


def test_holding_and_consistency():
    figure, curve = built("fig_4_4")
    assert all(has_line(figure.axes[0], curve["p"], curve[x]) for x in ("hold", "tangent"))
    figure, curves = built("fig_4_7")
    for axis, own in zip(figure.axes, groups(curves, "role"), strict=True):
        assert has_line(axis, own["sd"], own["exact"])
        assert has_errors(axis, own["sd"], own["simulated"], 2 * own["standard_error"])


@pytest.mark.parametrize(
    ("name", "by", "order"),
    [("fig_4_6", ["server"], "F"), ("fig_4_8", ["player", "opponent"], "C")],
)
def test_batches_beside_the_model(name, by, order):
    figure, summary, histograms = built(name)
    pairs = np.reshape(figure.axes, (-1, 2), order=order)
    for (batches, model), own in zip(pairs, groups(histograms, by), strict=True):
        series, row = dict(list(own.groupby("series"))), own[by].merge(summary).iloc[0]
        assert has_histogram(batches, series["batches"]) and has_histogram(model, series["model"])
        assert has_line(batches, series["gaussian"]["share"], series["gaussian"]["density"])
        assert texts(batches) == ["Mean {mean:.3f}\nSD {batch_sd:.3f}".format(**row)]
        assert texts(model) == ["Mean {exact:.3f}\nSD {true_sd:.3f}".format(**row)]


@pytest.mark.parametrize("name", ["fig_4_9", "fig_4_12", "fig_6_1"])
def test_rounds_won(name):
    figure, table = built(name)
    if name == "fig_6_1":
        table["reach"] = table["sd"]
    else:
        draw = "actual" if "actual" in figure.get_supxlabel() else "random"
        table = table[table["draw"] == draw].assign(reach=2 * table["standard_error"])
    for axis in figure.axes:
        own = table[table["player"] == axis.get_title("left")[4:]]
        x, count, expected = own["rounds_won"], own["count"], own["expected"]
        assert [bar.get_height() for bar in axis.patches] == list(count)
        assert has_segments(axis, np.c_[x, count - own["reach"]], np.c_[x, count + own["reach"]])
        assert has_segments(axis, np.c_[x - 0.4, expected], np.c_[x + 0.4, expected])
        assert list(axis.get_xticks()) == list(x)
        assert axis.get_ylim()[0] == 0 and count.max() < axis.get_ylim()[1] < 1100


def test_each_rank_is_in_its_players_row_and_its_methods_column():
    figure, ranks = built("fig_season_rankings")
    axis, grid = figure.axes[0], ranks.set_index("player")[:16]
    written = {x.get_position(): x.get_text() for x in axis.texts}
    assert [x.get_text() for x in axis.get_yticklabels()] == list(grid.index)
    cells = [[int(written[x, y]) for x in axis.get_xticks()] for y in axis.get_yticks()]
    assert cells == grid.to_numpy().tolist()
    assert among([axis.collections[0].get_array()], grid.rsub(grid["atp_rank"], axis=0))
    assert axis.collections[0].norm(0) == 0.5


@pytest.mark.parametrize(("name", "fit"), [("fig_6_2", "spline"), ("fig_6_6", "polynomial")])
def test_ranks_over_time(name, fit):
    figure, trends = built(name)
    panels = ("tournament_rank", "matrix_rank"), ("expected_tournament_rank", "exact_matrix_rank")
    for axis, methods in zip(figure.axes, panels, strict=True):
        own = trends[trends["player"] == axis.get_title("left")[4:].partition(",")[0]]
        for (method, series), rows in own.groupby(["method", "series"]):
            if series in (fit, "observed") and method in methods:
                assert has_line(axis, rows["year"], rows["rank"])
        official = own[(own["method"] == "atp_rank") & (own["series"] == "observed")]
        assert has_line(axis, official["year"], official["rank"]) == (fit == "spline")
        worst, best = axis.get_ylim()
        assert -3 < best < 1 and 4 < worst < own["rank"][own["series"] == "observed"].max() + 5
        assert axis.get_yticks()[0] == 1
        assert axis.get_xlim() == pytest.approx((2007.92, 2010.08), abs=0.02)
        assert texts(axis) == ["AO", "FO", "Wim", "USO"] * 2
    ticks = {x.get_position()[0]: x.get_text() for x in axis.get_xticklabels()}
    assert list(ticks) == list(np.arange(2008, 2010.1, 0.25))
    assert [ticks[x] for x in (2008.25, 2008.5, 2009)] == ["Apr", "Jul", "Jan\n2009"]


def forest_row(axis, label, group):
    """The interval, the estimate and any null that are drawn on a label's line."""
    labelled = next(x for x in axis.get_shared_y_axes().get_siblings(axis) if x.get_yticklabels())
    row = [x.get_text() for x in labelled.get_yticklabels()].index(label)
    assert axis.get_ylim() == (len(axis.get_yticks()) - 0.5, -0.5)
    height = row + (-0.17, 0.17)[group]
    ends = np.concatenate([x for x in segments(axis) if x.size]).reshape(-1, 2)
    points = np.concatenate([ends, *(x.get_xydata() for x in axis.lines)])
    return list(points[np.isclose(points[:, 1], height), 0])


@pytest.mark.parametrize(
    ("name", "panel", "label", "table", "query", "scale"),
    [
        ("point_effects", 0, "On break point, less other points", 0, "effect == 'break point'", 1),
        ("other_tests", 0, "Serve, consistency", 0, "trait == 'serve_sd'", 1),
        ("other_tests", 1, "New balls, less old", 1, "test == 'new balls'", 100),
        ("other_tests", 2, "Sets won by serving first", 1, "test == 'serving first'", 100),
        ("other_tests", 3, "Spline", 1, "test == 'spline trend'", 1),
        (
            "prediction",
            0,
            "Top 16: matrix ranking",
            0,
            "test.str.endswith('s') and field == 16 and method == 'matrix'",
            100,
        ),
        (
            "prediction",
            1,
            "Top 128: shuffled",
            0,
            "test.str.endswith('year') and field == 128 and method == 'shuffled'",
            100,
        ),
        (
            "prediction",
            2,
            "Fixed chances, best of 3",
            1,
            "model == 'iid' and group == 'best of 3'",
            100,
        ),
        ("prediction", 3, "1 to 4 matches", 1, "group == '1 to 4 matches'", 100),
        ("seeding_fairness", 0, "No seeds", 0, "seeding == 'none' and measure == 'title'", 100),
        ("seeding_fairness", 1, "No seeds", 0, "seeding == 'none' and measure == 'order'", 1),
        ("seeding_fairness", 2, "No seeds", 0, "seeding == 'none' and measure == 'points'", 100),
    ],
)
def test_a_forest_plots_row_is_its_tables(name, panel, label, table, query, scale):
    figure, *tables = built(f"fig_{name}")
    rows = tables[table].query(query).rename(columns={"correlation": "estimate"})
    rows = rows.filter(["low", "high", "estimate", "under_null", "under_drift"])
    assert len(rows) == 2
    for group, row in enumerate(rows.to_numpy()):
        assert forest_row(figure.axes[panel], label, group) == pytest.approx(scale * row)


def test_what_the_measured_effects_change():
    figure, changes = built("fig_measured_effects")
    rows = changes[changes["effect"] == "hot hand"].set_index("size")
    for axis, contest in zip(figure.axes, ("hold", "match"), strict=True):
        wanted = rows.loc["wta", [contest + x for x in ("_low", "_high", "", "_under_drift")]]
        assert forest_row(axis, "Hot hand, as measured", 1) == pytest.approx(list(100 * wanted))
        assert f"{100 * rows.at['dissertation', contest]:+.1f})" in axis.get_xlabel()


def test_the_seasons():
    figure, seasons, surfaces = built("fig_replication")
    mean, by_surface, spread, tests = figure.axes
    for own in groups(seasons, "tour"):
        assert has_errors(mean, own["season"], own["serve_mean"], own["mean_margin"])
        assert has_errors(spread, own["season"], own["serve_sd"], own["sd_margin"])
        assert has_line(tests, own["season"], own["calibrated_p"])
    faulty = seasons.query("tour == 'wta' and season == 2015")
    assert all(has_line(x, [2015], faulty["serve_mean"]) for x in (mean, by_surface))
    clay = surfaces.query("tour == 'atp' and surface == 'Clay'")
    share, margin = clay["serve_mean"], clay["mean_margin"]
    assert has_line(by_surface, clay["season"], share)
    assert has_band(by_surface, clay["season"], share - margin, share + margin)
    solid = [x.get_label() for x in by_surface.lines if x.get_linestyle() == "-"]
    assert solid == ["Clay", "Grass", "Hard"]
