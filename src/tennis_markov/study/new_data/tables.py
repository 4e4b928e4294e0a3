"""Both tours' measurements, each beside its null."""

import pandas as pd

SIMULATED = "simulated"
# Each remaining test: the place that raises it, and what is measured.
OTHER_TESTS = {
    "new balls": (
        "Chapter 3",
        "Serve points won in the two games after a change, less the two before",
    ),
    "first set": ("Chapter 3", "Serve points won in the first set, less the second"),
    "final set": ("Chapter 3", "Serve points won in a deciding set, less the earlier sets"),
    "serving first": ("§3.1", "First sets won by the match's first server, less second sets"),
    "upsets at Slams": ("§4.2.3", "Upsets at Slams, less those in best of three elsewhere"),
    "Wimbledon 2002": ("§3.1", "The champion's chance before the semifinals, as in Figure 3.16"),
    "semifinals": ("§3.5", "Slams' last three matches picked that way, less by official rank"),
    "two-year ranking": ("§5.6", "Winners picked by two seasons' points, less by one season's"),
    "cycles": ("§5.7", "Triples of the top 128 whose odds run in a circle"),
    "spline trend": (
        "§6.2.3",
        "Places by which a spline misses the next rank, less the last rank's miss",
    ),
    "polynomial trend": ("§6.2.3", "The same for a polynomial of degree five"),
}
# One of four semifinalists, by lot.
_BY_LOT = {"Wimbledon 2002": 0.25}


def both_tours(tours: pd.DataFrame) -> pd.DataFrame:
    return tours[["tour", *tours.columns.drop("tour")]]


def beside_the_null(tours: pd.DataFrame, named_by: list[str]) -> pd.DataFrame:
    """The simulated tour's estimates become a column of the real tours' rows."""
    simulated = tours["tour"] == SIMULATED
    null = tours.loc[simulated, [*named_by, "estimate", "low", "high"]]
    null = null.set_axis([*named_by, "under_null", "null_low", "null_high"], axis=1)
    return both_tours(tours[~simulated].merge(null, how="left", on=named_by))


def other_tests(stages: pd.DataFrame, tours: pd.DataFrame) -> pd.DataFrame:
    tests = pd.concat([stages, beside_the_null(tours, ["test"])], ignore_index=True)
    tests["under_null"] = tests["under_null"].fillna(tests["test"].map(_BY_LOT))
    # The simulated tour plays five sets at its Slams, and women do not.
    tests.loc[(tests["test"] == "upsets at Slams") & (tests["tour"] == "wta"), "under_null"] = None
    about = pd.DataFrame.from_dict(OTHER_TESTS, orient="index", columns=["place", "measure"])
    table = about.rename_axis("test").reset_index().merge(tests, on="test")
    return table[["test", "place", "measure", "tour", "n", "estimate", "low", "high", "under_null"]]
