"""Tables 5.2-5.6: three methods on the results of Table 5.1, with no prior."""

import numpy as np
import pandas as pd

from tennis_markov.ranking import keener, records, walks
from tennis_markov.ranking.results import Results
from tennis_markov.ranking.solvers import unit

_WALKER = 0.75


def standings(rivalries: pd.DataFrame) -> pd.DataFrame:
    results = _results(rivalries)
    table = pd.DataFrame(
        {"player": results.names.array, "wins": results.wins, "losses": results.losses}
    )
    return table.iloc[np.argsort(-results.wins / results.played)]


def keener_table(rivalries: pd.DataFrame) -> pd.DataFrame:
    results = _results(rivalries)
    return _ranked(results, rating=keener.eigenvector(keener.win, results, prior=0))


def colley_table(rivalries: pd.DataFrame) -> pd.DataFrame:
    results = _results(rivalries)
    ratings = records.colley(results)
    return _ranked(results, rating=ratings, normalised=unit(ratings))


def walker_table(rivalries: pd.DataFrame) -> pd.DataFrame:
    results = _results(rivalries)
    return _ranked(results, rating=walks.random_walker(results, p=_WALKER))


def comparison(keener: pd.DataFrame, colley: pd.DataFrame, walker: pd.DataFrame) -> pd.DataFrame:
    players = keener["player"]
    return keener[["player"]].assign(
        keener=keener["rating"],
        colley=players.map(colley.set_index("player")["normalised"]),
        random_walker=players.map(walker.set_index("player")["rating"]),
        rank=keener["rank"],
    )


def matrices(rivalries: pd.DataFrame) -> pd.DataFrame:
    """The entries of equations 5.15, 5.26, 5.27 and 5.32, and the eigenvalues of the first."""
    results = _results(rivalries)
    order = np.argsort(-results.wins / results.played)
    preference = keener.preference_matrix(results, keener.win).toarray() / results.played[:, None]
    colley, target = records.colley_system(results)
    rates = walks.walker_rates(results, _WALKER)
    squares = {"A": preference, "C": colley.toarray(), "D": rates.toarray()}
    rows = [
        (name, i + 1, j + 1, value)
        for name, matrix in squares.items()
        for (i, j), value in np.ndenumerate(matrix[np.ix_(order, order)])
    ]
    eigenvalues = sorted(np.linalg.eigvals(preference).real, key=abs, reverse=True)
    for name, vector in {"b": list(target[order]), "eigenvalues of A": eigenvalues}.items():
        rows += [(name, i + 1, 1, value) for i, value in enumerate(vector)]
    return pd.DataFrame(rows, columns=["matrix", "row", "column", "value"])


def _results(rivalries: pd.DataFrame) -> Results:
    pairs = [
        pair
        for a, b, wins, losses in rivalries.itertuples(index=False)
        for pair in [(a, b)] * wins + [(b, a)] * losses
    ]
    matches = pd.DataFrame(pairs, columns=["winner", "loser"])
    return Results(matches.assign(winner_id=matches["winner"], loser_id=matches["loser"]))


def _ranked(results: Results, **ratings: np.ndarray) -> pd.DataFrame:
    table = pd.DataFrame({"player": results.names.array, **ratings})
    table = table.sort_values("rating", ascending=False)
    table.insert(0, "rank", range(1, len(table) + 1))
    return table
