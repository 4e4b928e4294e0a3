import numpy as np
import pandas as pd
import pytest
from scipy import optimize, special, stats

from tennis_markov.forecast import form, metrics, plots

CHANCES = np.array([0.9, 0.62, 0.3, 0.5, 0.81, 0.36, 0.97])
ELO = np.array([0.7, 0.7, 0.4, 0.6, 0.6, 0.45, 0.8])
FORECASTS = pd.DataFrame({"p_ours": CHANCES, "p_elo": ELO, "event_id": list("abcdefg")})
Z = stats.norm.ppf(0.975)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("log_loss", -np.log(CHANCES)),
        ("brier", (1 - CHANCES) ** 2),
        ("accuracy", np.array([1, 1, 0, 0.5, 1, 0, 1])),
        ("over_elo", np.log(ELO / CHANCES)),
    ],
)
def test_with_one_match_an_event_the_intervals_are_the_usual_ones(name, values):
    row = metrics.score_forecasts(FORECASTS).set_index("model").loc["ours"]
    assert list(row[[f"{name}_low", name, f"{name}_high"]]) == pytest.approx(
        values.mean() + Z * stats.sem(values) * np.array([-1, 0, 1])
    )
    assert row["matches"] == 7


def test_an_interval_needs_two_events():
    assert metrics.score_forecasts(FORECASTS.assign(event_id="a"))["brier_low"].isna().all()
    assert (
        metrics.score_forecasts(FORECASTS.assign(event_id=list("aaabbbb")))["brier_low"]
        .notna()
        .all()
    )


def test_the_slope_is_a_logistic_regression():
    x = special.logit(CHANCES)

    def fit(weights):
        return optimize.brentq(lambda b: weights * x @ special.expit(-b * x), 0, 9, xtol=1e-14)

    slope, influence = metrics.calibration_slope(x)
    assert slope == pytest.approx(fit(1))
    nudged = [(fit(1 + 1e-6 * row) - fit(1)) / 1e-6 for row in np.eye(7)]
    assert influence == pytest.approx(nudged, abs=1e-5)
    for one_sided in (abs(x), -abs(x)):
        assert np.isnan(metrics.calibration_slope(one_sided)[0])


def test_calibration_bands_are_five_points_wide():
    chances = [0.51, 0.46, 0.54, 0.56, 0.41, 0.94, 0.96, 0.01, 1.0]
    bands = metrics.calibration(pd.DataFrame({"p_x": chances, "event_id": range(9)}))
    assert list(bands["matches"]) == [3, 2, 1, 3]
    assert list(bands["forecast"]) == pytest.approx([0.53, 0.575, 0.94, 2.95 / 3])
    assert list(bands["observed"]) == pytest.approx([2 / 3, 1 / 2, 1, 2 / 3])
    assert bands.at[0, "margin"] == pytest.approx(Z * stats.sem([1, 0, 1]))


def test_log_odds_and_back_stop_short_of_certainty():
    assert form.log_odds(CHANCES) == pytest.approx(special.logit(CHANCES))
    assert form.logistic(special.logit(CHANCES)) == pytest.approx(CHANCES)
    assert form.logistic(np.array([-99, 99])) == pytest.approx([1e-6, 1 - 1e-6], abs=1e-12)
    assert form.log_odds(np.array([0, 1])) == pytest.approx(special.logit([1e-6, 1 - 1e-6]))
    assert metrics.log_losses(np.array([0, 1])) == pytest.approx([np.log(1e6), 0])


def test_varying_form_has_the_moments_asked_for():
    days = form.varying(np.array(0.6), np.array(0.05), np.array(0.07))
    assert days.mean(lambda a, b: (a + b) / 2) == pytest.approx(0.6)
    assert days.mean(lambda a, b: a - b) == pytest.approx(0.05)
    assert days.mean(lambda a, b: (a - b - 0.05) ** 2) == pytest.approx(0.07**2)
    assert form.serve_chances(np.array(0.6), np.array(3)) == pytest.approx((0.98, 0.02))


@pytest.mark.parametrize(("counts", "shown"), [([900, 20, 19], 2), ([91, 5, 4], 2), ([9, 1, 1], 3)])
def test_the_plot_has_a_panel_per_model_and_hides_thin_bands(counts, shown):
    bands = pd.DataFrame({"matches": counts, "forecast": [0.52, 0.7, 0.9], "margin": 0.01})
    bands = bands.assign(observed=[0.5, 0.75, 1])
    figure = plots.calibration(pd.concat([bands.assign(model=name) for name in "zyxwv"]))
    panels = figure.axes[:5]
    assert [axis.axison for axis in figure.axes] == [True] * 5 + [False]
    assert len(figure.legends[0].get_texts()) == 2
    for axis in panels:
        diagonal, points = axis.lines[:2]
        assert diagonal.get_xydata().tolist() == [[0.5, 0.5], [1, 1]]
        assert points.get_xydata().tolist() == [[0.52, 0.5], [0.7, 0.75], [0.9, 1]][:shown]
        for low, high in (axis.get_xlim(), axis.get_ylim()):
            assert 0.4 < low < 0.5 and 1 < high < 1.1
