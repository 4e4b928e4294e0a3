import pandas as pd

from tennis_markov.study.chapter_6.trends import METHODS, trends


def test_no_curve_runs_through_a_date_without_a_rank():
    dates = pd.date_range("2022", periods=6, freq="QS").astype(str)
    history = pd.DataFrame({"window": [*dates, *dates], "player": ["Ana"] * 6 + ["Bea"] * 6})
    history = history.assign(date=history["window"], **dict.fromkeys(METHODS, range(1, 13)))
    table = trends(history.drop(8), ["Ana", "Bea"])
    years = table.loc[table["series"] == "window", "year"].tolist()
    curves = table[table["series"].isin(["spline", "polynomial"])]
    absent = (curves["player"] == "Bea") & curves["year"].between(years[1], years[3], "neither")
    assert absent.any() and curves["rank"].isna().equals(absent)
