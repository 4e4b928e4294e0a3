import io

import pandas as pd
import pytest
from made_up import NAMES, cleaning_table, tour

import tennis_markov as tm
from tennis_markov.core import limits
from tennis_markov.matches.select import samples, timeline
from tennis_markov.tabular.results import read_csv, write_csv

TOUR = tour()
TEXT = TOUR.to_csv(index=False)
HEADER, *LINES = TEXT.splitlines()
COUNTS = [name for name in TOUR if name[:2] in ("w_", "l_")]


def dated(spelling):
    return TOUR.assign(tourney_date=pd.to_datetime(TOUR["tourney_date"]).dt.strftime(spelling))


def faults(matches):
    return cleaning_table(matches).query("rows > 0").groupby("reason")["rows"].sum().to_dict()


SAVED_AS = {
    "semicolons": TOUR.to_csv(index=False, sep=";", decimal=","),
    "tabs in UTF-16": TOUR.to_csv(index=False, sep="\t").encode("utf-16"),
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "Windows": TEXT.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": TEXT.replace("\n", "\r"),
    "capitals": TOUR.rename(columns=lambda name: name.upper().replace("_", " ")),
    "title": f"Winner and loser, by match\nsep=,\n\n{TEXT}",
    "blank rows": "\n".join([HEADER, "", *LINES[:5], ",,,", "  ", *LINES[5:], "," * 23, ""]),
    "header twice": "\n".join([HEADER, *LINES[:5], HEADER, *LINES[5:]]),
    "decimals": TOUR.astype(dict.fromkeys([*COUNTS, "tourney_date", "best_of"], float)),
    "padded": TEXT.replace(",", " , "),
    "quoted": TOUR.to_csv(index=False, quoting=1),
    "other order": TOUR[TOUR.columns[::-1]],
    "trailing separators": "\n".join([HEADER, *(f"{line},," for line in LINES)]),
    "serial dates": TOUR.assign(
        tourney_date=(pd.to_datetime(TOUR["tourney_date"]) - pd.Timestamp("1899-12-30")).dt.days
    ),
    **{
        spelling: dated(spelling)
        for spelling in (
            *("%Y-%m-%d", "%Y/%m/%d 00:00", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y"),
            "%B %d, %Y",
        )
    },
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it(read, matches, form):
    pd.testing.assert_frame_equal(read(SAVED_AS[form]), matches, check_categorical=False)


def test_the_tidy_table_reads_back(read, matches):
    pd.testing.assert_frame_equal(read(matches), matches, check_categorical=False)


def test_a_file_given_twice_counts_once(tour_file, matches, tmp_path):
    assert tm.read_matches([tour_file, tour_file]).equals(matches)
    results = tmp_path / "results.csv"
    results.write_text("winner,loser\nA,B\nA,B\nB,A\n")
    assert len(tm.read_matches(results)) == len(tm.read_matches([results, results])) == 3


def test_faults_are_mended_and_counted(read):
    table = TOUR.astype(object)
    table.loc[8, COUNTS] = table.loc[0, COUNTS]
    table.loc[2, "score"] = "W/O"
    table.loc[3, "w_1stWon"] = table.at[3, "w_1stIn"] + 1
    table.loc[4, ["l_svpt", "l_1stIn", "l_1stWon", "l_2ndWon"]] = 0
    table.loc[5, ["loser_id", "loser_name"]] = list(table.loc[5, ["winner_id", "winner_name"]])
    table.loc[6, "loser_name"] = ""
    table.loc[7, "winner_id"] = ""
    text = pd.concat([table, table.loc[[9]].assign(w_svpt=99), table.loc[[239]]]).drop(239)
    matches = read(text.to_csv(index=False) + LINES[-1][:-9])
    assert faults(matches) == {
        "statistics copied from another match": 1,
        "walkover with statistics": 1,
        "impossible or incomplete serve counts": 3,
        "winner and loser are the same player": 1,
        "no winner or no loser": 1,
        "repeats another match": 1,
        "walkover, which fills its place in a draw but is no win": 1,
    }
    assert len(matches) == len(TOUR) - 2
    assert matches["winner_serve_points"].isna().sum() == 5
    assert set(matches["winner_id"]) <= set(TOUR["winner_id"])


def test_an_event_has_one_date_and_season(read):
    matches = read(
        "tourney_id,tourney_name,date,round,winner,loser\n"
        "77,Us Open,2019-12-30,SF,A,B\n77,Us Open,2020-01-04,Final,A,C\n"
        "2019-5,Masters,2020-01-08,F,B,C\n"
    )
    assert list(matches["season"]) == [2020, 2020, 2019]
    assert matches["date"].nunique() == 2
    assert list(matches["event"][:2]) == ["US Open"] * 2


def test_a_league_keeps_the_date_of_each_match(read):
    matches = read("event,date,winner,loser\nLeague,2020-03-02,A,B\nLeague,2020-03-05,A,B\n")
    assert matches["date"].nunique() == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TOUR.drop(columns="loser_name"), "line 1: the header has no column for loser"),
        (TOUR.drop(columns="l_svpt"), r"line 1: .*loser_serve_points \(or l_svpt\)"),
        (TOUR.drop(columns="w_2ndWon"), "line 1: .*w_2ndWon"),
        (TOUR.drop(columns="tourney_date"), "line 1: .*date"),
        (
            "t\n\nwinner,loser,Date Played\nA,B,20240504\n\nA,C,x\n",
            "line 6, column Date Played: 'x' is not",
        ),
        (
            'winner,loser,date\n"A\nB",C,20240504\nA,C,2.5\n',
            "line 4, column date: '2.5' is not a date",
        ),
        ("date,winner,loser\n01/02/2024,A,B\n", "line 2, column date: .*2024-02-01 or 2024-01-02"),
        ("date,winner,loser\n13/2/24,A,B\n14/2/24,A,B\n2/15/24,A,B\n", "line 4, column date"),
        ("date,winner,loser\nMay 2024,A,B\n", "line 2, column date: 'May 2024' is not a date"),
        ("date,winner,loser\n2024-01-01,A,B\n,A,B\n", "line 3, column date: .*missing"),
        ("winner,loser\nA,B\nSmith, J,B\n", "line 3: 3 cells"),
        ('winner,loser\nA,B\nC,"D\nE,"F\n', "line 3: a quote"),
        ("winner,loser,winner\nA,B,C\n", "winner appears twice"),
        ("winner,loser\n", "no matches"),
        ("", "empty"),
        (b"PK\x03\x04\x00\x00", "not plain text"),
    ],
)
def test_bad_files_name_the_place(read, content, message):
    with pytest.raises(tm.InputError, match=f"matches.csv.*{message}"):
        read(content)


def test_the_date_order_can_be_given(read):
    matches = read("date,winner,loser\n01/02/2024,A,B\n", date_order="month-first")
    assert matches.at[0, "date"] == pd.Timestamp("2024-01-02")


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(tm.InputError, match="600 MB"):
        tm.read_matches(path)


def test_names(matches):
    find = samples.player_directory(matches).find
    assert NAMES[5] == "Ana-Lía Brühlo"
    assert {
        find(x) for x in ("ana lia bruhlo", "BRÜHLO", "Bruhlo, Ana-Lia", "A. Bruhlo", "p05")
    } == {"P05"}
    assert find("dewit") == find("de Wit") == "P12"
    with pytest.raises(tm.InputError, match="Did you mean Zoë Caplan"):
        find("Kaplan")


def test_names_without_ids_are_merged_only_by_spelling(read):
    matches = read("winner,loser\nJosé O’Roe,张伟\nJOSE O'ROE,章伟\n")
    assert (matches["winner_id"].nunique(), matches["loser_id"].nunique()) == (1, 2)


def test_a_shared_surname_lists_the_candidates(read):
    with pytest.raises(tm.InputError, match="Ida Roe or Jo Roe"):
        samples.player_directory(read("winner,loser\nJo Roe,Ida Roe\n")).find("roe")


def test_an_event_in_play_is_not_yet_evidence(matches):
    start = samples.find_event(matches, "Coda", 2022)["date"].iloc[0]
    counts = [len(timeline.before(matches, start + pd.Timedelta(days=d))) for d in (0, 3, 6, 7)]
    assert counts == [150, 150, 150, 165]


def test_formulas_stay_text_and_read_back(tmp_path):
    table = pd.DataFrame({"player": ["=1+1", "-x", "@a", "'=b", "NA", "007"], "printed": "-0.5"})
    write_csv(table, text := io.StringIO())
    assert text.getvalue().split()[1:4] == ["'=1+1,-0.5", "'-x,-0.5", "'@a,-0.5"]
    write_csv(table, tmp_path / "t.csv")
    assert read_csv(tmp_path / "t.csv").to_dict("list") == table.to_dict("list")


@pytest.mark.parametrize(("spare", "kept"), [(0, True), (-1, False)])
def test_no_more_second_serves_are_won_than_were_played(read, spare, kept):
    table = tour()[:1]
    table["w_1stIn"] = table["w_svpt"] - table["w_2ndWon"] - spare
    assert read(table)["winner_serve_points"].notna().item() == kept


@pytest.mark.parametrize("step", [1, -1])
def test_of_two_sources_the_one_with_statistics_is_believed(step):
    rich = tour()[:15]
    poor = rich.filter(regex="^(?![wl]_)").assign(score="7-5 7-5")
    assert list(tm.read_matches([rich, poor][::step])["score"]) == list(
        tm.read_matches(rich)["score"]
    )
