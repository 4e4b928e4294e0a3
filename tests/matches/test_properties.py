"""An invented league, written out in every way that we accept, damaged, and read back."""

import io

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

import tennis_markov as tm
from tennis_markov.draws.typed import entry_list
from tennis_markov.matches.parse.dates import readings, time_of_day
from tennis_markov.matches.parse.scorelines import read_scoreline

MEMBERS = ["Zoë Lefèvre", "José Muñoz", "Ann O'Neil", "Søren Kjær", "Mary-Jo Brühl", "Li Wu"]
SETS = [(6, 0), (6, 3), (6, 4), (7, 5), (7, 6)]
SAME = ["match_date", "winner", "loser", "winner_score", "loser_score", "outcome"]


def league(seed, size=24):
    """`sets` has the winner's side first, and `second` says if he is listed second."""
    generator, rows = np.random.default_rng(seed), []
    for day in range(size):
        winner, loser = generator.choice(MEMBERS, 2, replace=False)
        sets = [SETS[i] for i in generator.integers(len(SETS), size=3)]
        sets = [sets[0][::-1], *sets[1:]] if generator.random() < 0.3 else sets[1:]
        rows.append((pd.Timestamp(2024, 5, 4) + pd.Timedelta(days=day), winner, loser, sets))
    table = pd.DataFrame(rows, columns=["date", "winner", "loser", "sets"])
    return table.assign(second=generator.random(size) < 0.5)


def truth(table):
    games = np.array([np.sum(sets, axis=0) for sets in table["sets"]], float)
    return [
        (*row, *both, "completed") for row, both in zip(table.to_numpy()[:, :3], games, strict=True)
    ]


def written(table, layout, mark="-", between=" "):
    def score(sets, turn):
        return between.join(mark.join(map(str, x[::-1] if turn else x)) for x in sets)

    def by_position(of_winner, of_loser):
        return np.where(table["second"], [of_loser, of_winner], [of_winner, of_loser])

    one, other = by_position(table["winner"], table["loser"])
    plain = table[["date", "winner", "loser"]]
    if layout == "by result":
        return plain.assign(score=[score(x, False) for x in table["sets"]])
    if layout == "a column to a set":
        padded = np.array([[*x, ("", "")][:3] for x in table["sets"]], object).reshape(-1, 6)
        return plain.assign(
            **dict(zip(["W1", "L1", "W2", "L2", "W3", "L3"], padded.T, strict=True))
        )
    if layout == "two scores":
        home, away = by_position(*np.transpose([np.sum(x, axis=0) for x in table["sets"]]))
        return table[["date"]].assign(home=one, away=other, home_score=home, away_score=away)
    turn = table["second"] & (layout == "by position")
    scores = list(map(score, table["sets"], turn, strict=True))
    return table[["date", "winner"]].assign(player_1=one, player_2=other, score=scores)


LAYOUTS = [
    "by result",
    "a column to a set",
    "two scores",
    "by position",
    "by position, winner's score",
]


def with_more_games(table):
    """Two totals show the winner only if he won more games."""
    return table[[sum(a - b for a, b in sets) > 0 for sets in table["sets"]]]


@settings(max_examples=80)
@given(
    seed=st.integers(0, 999),
    layout=st.sampled_from(LAYOUTS),
    spelling=st.sampled_from([("-", " "), ("/", ", "), (":", "; "), ("–", " "), ("", " ")]),
    dates=st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%Y%m%d"]),
    separator=st.sampled_from(",;\t|"),
    saved=st.sampled_from(
        [
            ("utf-8", "\n"),
            ("utf-8-sig", "\r\n"),
            ("utf-16", "\r\n"),
            ("cp1252", "\r\n"),
            ("mac-roman", "\r"),
            ("xlsx", ""),
        ]
    ),
    case=st.sampled_from([str.upper, str.title, str]),
    title=st.sampled_from(["", "Summer league\n\n"]),
)
def test_every_layout_spelling_and_encoding_gives_the_same_matches(
    tmp_path_factory, seed, layout, spelling, dates, separator, saved, case, title
):
    table, (encoding, line_end) = with_more_games(league(seed)), saved
    file = (
        written(table, layout, *spelling)
        .assign(date=table["date"].dt.strftime(dates))
        .rename(columns=case)
    )
    path = tmp_path_factory.mktemp("league") / f"league.{'xlsx' if encoding == 'xlsx' else 'csv'}"
    if encoding == "xlsx":
        file.to_excel(path, index=False, startrow=title.count("\n"))
    else:
        text = title + file.to_csv(index=False, sep=separator, lineterminator="\n")
        path.write_bytes(text.replace("\n", line_end).encode(encoding))
    assert list(tm.read_matches(path)[SAME].itertuples(index=False)) == truth(table)
    assert set(tm.check_matches(path)["action"]) <= {"ignored", "doubt"}


def mistyped(cell, place):
    place %= len(cell) or 1
    return cell[:place] + "x" + cell[place + 1 :]


DAMAGE = {
    "emptied": lambda cell, _: "",
    "an error": lambda cell, _: "#REF!",
    "a slip": mistyped,
    "a date": lambda cell, _: "4-4-2001",
    "a remark": lambda cell, _: f"{cell}; see note",
    "a separator": lambda cell, _: f"{cell}\t9",
    "a quote": lambda cell, _: f'"{cell}',
}


@settings(max_examples=150)
@given(
    st.integers(0, 999),
    st.sampled_from(LAYOUTS),
    st.integers(0, 99),
    st.integers(0, 99),
    st.sampled_from(list(DAMAGE)),
)
def test_a_damaged_cell_changes_nothing_or_is_in_the_log(
    tmp_path_factory, seed, layout, row, column, how
):
    table = with_more_games(league(seed, 40))
    file = written(table, layout).astype(str)
    cells = [list(file), *file.to_numpy().tolist()]
    row, column = 1 + row % len(file), column % file.shape[1]
    is_a_name = cells[row][column] in MEMBERS
    # Nothing can show that a name with a remark is no name, or that a blank score was once filled.
    if (is_a_name and how == "a remark") or (how == "emptied" and cells[0][column][0] in "sWL"):
        how = "a slip"
    cells[row][column] = DAMAGE[how](cells[row][column], seed)
    path = tmp_path_factory.mktemp("damaged") / "league.csv"
    path.write_text("\n".join(map("\t".join, cells)) + "\n", "utf-8")
    matches, log = tm.read_matches(path), tm.check_matches(path)
    assert list(matches[SAME].itertuples(index=False)) == truth(table) or row + 1 in set(
        log["line"]
    )
    dropped = log["line"][log["action"] == "dropped"]
    assert len(matches) + len(dropped) == len(table) and dropped.is_unique


def test_every_real_row_is_a_match_or_dropped(real_seasons, sackmann):
    files = [*real_seasons([2007, 2020]), sackmann / "atp_matches_2020.csv"]
    dropped = tm.check_matches(files).query("action == 'dropped'")
    assert not dropped.duplicated(["file", "line"]).any()
    assert len(tm.read_matches(files)) + len(dropped) == sum(len(pd.read_csv(x)) for x in files)


def test_a_row_with_only_a_note_is_accounted_for(read, tmp_path):
    text = "winner,loser,note\nA,B,\n,,rain\n,,\n\nwinner,loser,note\n"
    assert len(read(text)) == 1
    for source in (
        tmp_path / "matches.csv",
        pd.read_csv(io.StringIO(text), skip_blank_lines=False),
    ):
        assert list(tm.check_matches(source).query("action == 'dropped'")["line"]) == [3, 6]


@settings(max_examples=400)
@given(st.text("0123456789 -/:.,()[]?#RETAWOpmh²٣", max_size=24))
def test_no_text_breaks_a_parser(text):
    line = read_scoreline(text)
    assert line.fault or line.text == read_scoreline(line.text).text
    for parse in (readings, time_of_day, lambda x: entry_list([(1, x), (2, "Ana")], None, "")):
        try:
            parse(text)
        except ValueError as error:
            assert isinstance(error, tm.InputError) or str(error).startswith("is not")
