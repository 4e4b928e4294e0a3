import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt
from made_up import cleaning_table, tour

import tennis_markov as tm
from tennis_markov.matches.select.samples import find_event

TOUR = tour()
HEADER, *LINES = TOUR.to_csv(index=False).splitlines()
COUNTS = [name for name in TOUR if name[:2] in ("w_", "l_")]


def same(ours, theirs):
    pd.testing.assert_frame_equal(ours, theirs, check_categorical=False)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["José Muñoz", "Søren Kjær", "François Lévêque", "Zoë O’Neil"]),
        ("cp1250", ["Jiří Štěpán", "Łucja Świąt", "Márton Čilić", "Michał Krejčí"]),
    ],
)
def test_windows_code_pages(read, caplog, encoding, names):
    text = "winner,loser\n" + "".join(f"{name},Bea Kim\n" for name in names)
    assert list(read(text.encode(encoding), encoding=encoding)["winner"]) == names
    assert (list(read(text.encode(encoding))["winner"]) == names) == (encoding == "cp1252")
    assert "line 2, column winner" in caplog.text and "--encoding" in caplog.text


def test_a_frame_and_a_workbook(matches, tmp_path):
    same(tm.read_matches(TOUR), matches)
    same(tm.read_matches(matches), matches)
    table = TOUR.assign(tourney_date=pd.to_datetime(TOUR["tourney_date"]))
    same(tm.read_matches(table.set_index("tourney_date")), matches)
    with pd.ExcelWriter(path := tmp_path / "Results.XLSX", engine="openpyxl") as book:
        pd.DataFrame({"note": ["By season"]}).to_excel(book, sheet_name="About")
        table[:120].to_excel(book, sheet_name="2021", startrow=2, startcol=1, index=False)
        table[120:].to_excel(book, sheet_name="2022", index=False)
    same(tm.read_matches(path), matches)


def test_an_old_workbook(matches, tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Results")
    for row, values in enumerate([list(TOUR), *TOUR.to_numpy().tolist()]):
        for column, value in enumerate(values):
            sheet.write(row, column, value)
    book.save(tmp_path / "results.xls")
    same(tm.read_matches(tmp_path / "results.xls"), matches)


def test_a_workbook_that_is_huge_unpacked_is_refused(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["winner", "loser"])
    book.active["XFD1000000"] = "stray"
    book.save(sparse := tmp_path / "sparse.xlsx")
    with zipfile.ZipFile(zipped := tmp_path / "zipped.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", "")
        archive.filelist[0].file_size = 700_000_000
    with zipfile.ZipFile(
        repeated := tmp_path / "repeated.xlsx", "w", zipfile.ZIP_DEFLATED
    ) as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 30_000}</t></si></sst>")
        archive.writestr("xl/worksheets/sheet1.xml", '<c r="A1" t="s"><v>0</v></c>' * 30_000)
    for path in (sparse, zipped, repeated):
        with pytest.raises(tm.InputError, match="unpacks to more than the limit"):
            tm.read_matches(path)


def test_a_file_that_is_no_workbook(tmp_path):
    (path := tmp_path / "results.xlsx").write_bytes(b"PK\x03\x04 broken")
    with pytest.raises(tm.InputError, match=r"results\.xlsx is not a workbook"):
        tm.read_matches(path)


@pytest.mark.parametrize(
    "line",
    [
        LINES[5][:60] + LINES[6],
        LINES[5].replace("Aria", '"Aria'),
        LINES[5].replace("20210118", "20211318"),
        LINES[5] + "x",
    ],
    ids=["spliced", "open quote", "no date", "no number"],
)
def test_a_bad_row_costs_a_row(read, caplog, line):
    matches = read("\n".join([HEADER, *LINES[:5], line, *LINES[6:]]))
    assert "matches.csv, line 7" in caplog.text
    assert cleaning_table(matches).query("rows > 0")[["reason", "rows"]].to_numpy().tolist() == [
        ["unreadable", 1]
    ]
    same(matches, tm.read_matches(TOUR.drop(5)))


def test_a_file_that_is_mostly_wrong_is_refused(read):
    with pytest.raises(tm.InputError, match=r"line 2, column l_2ndWon.*130 of its 240 rows"):
        read("\n".join([HEADER, *(f"{line}x" for line in LINES[:130]), *LINES[130:]]))


@pytest.mark.parametrize("rank", ["0", "-1", "−1", "NR", "N/A", "unranked"])
def test_unranked(read, rank):
    assert read(f"winner,loser,winner_rank\nA,B,{rank}\n")["winner_rank"].isna().all()


def test_an_absurd_age_is_blank(read):
    assert read("winner,loser,winner_age\nA,B,27203\n")["winner_age"].isna().all()


def test_a_remark_is_not_a_status(read):
    matches = read("winner,loser,comment\nA,B,nearly abandoned\nA,C,Abandoned\nA,D,Retired\n")
    assert list(matches["outcome"]) == ["completed", "retired"]


def test_level_codes_count_only_in_a_tours_file(read):
    rows = "date,{},winner,loser\n2024-01-01,C,A,B\n2024-01-02,{},A,B\n"
    assert list(read(rows.format("tourney_level", "D"))["level"]) == ["lower", "team"]
    assert list(read(rows.format("level", "G"))["level"]) == ["lower", "grand-slam"]
    assert list(read(rows.format("level", "ATP Challenger"))["level"]) == ["tour", "lower"]


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 1, 0], [1, 2, 0]])
def test_the_genuine_statistics_are_those_that_fit_the_score(order):
    table = TOUR[:3].assign(score=["6-3 6-3", "6-4 6-4", "6-1 6-0"], w_SvGms=10, l_SvGms=10)
    table[COUNTS] = table.loc[0, COUNTS].to_numpy()
    matches = tm.read_matches(table.iloc[order])
    assert list(matches["score"][matches["winner_serve_points"].notna()]) == ["6-4 6-4"]


def test_result_and_played_are_read_by_what_they_hold(read):
    rows = ["2024-05-04,A,B,6-4 6-4", "2024-05-05,A,C,w/o", "2024-05-06,A,D,abandoned"]
    matches = read("\n".join(["Played,winner,loser,result", *rows]))
    assert (list(matches["score"]), matches["date"].max().day) == (["6-4 6-4", "W/O"], 5)
    matches = read("Played,winner,loser,result\nyes,A,B,W\nyes,A,C,Retired\n")
    assert list(matches["outcome"]) == ["completed", "retired"]


@pytest.mark.parametrize(
    ("column", "cell"),
    [("winner_rank", "WC"), ("winner_age", "27203"), ("loser_age", "U18"), ("best_of", "Bo3")],
)
def test_an_odd_optional_cell_costs_only_itself(read, caplog, column, cell):
    matches = read(f"winner,loser,{column}\nA,B,{cell}\n")
    assert matches[column].isna().all()
    assert f"line 2, column {column}" in caplog.text
    assert cleaning_table(matches)["rows"].sum() == 1


def test_a_merged_date_holds_for_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in ([], ["date", "winner", "loser"], ["2024-05-04", "A", "B"], [None, "C", "D"]):
        book.active.append([None, *row])
    book.active.merge_cells("B3:B4")
    book.create_chartsheet().add_chart(openpyxl.chart.BarChart())
    book.create_sheet()
    book.save(path := tmp_path / "merged.xlsx")
    assert list(tm.read_matches(path)["date"].dt.day) == [4, 4]


def test_players_numbered_in_a_column_with_a_gap():
    matches = tm.read_matches(pd.DataFrame({"winner": [1, 2, 1], "loser": [2.0, 3.0, None]}))
    assert list(matches["loser"]) == ["2", "3"]


def test_surfaces_by_brand_and_letter(read):
    cells = ["DecoTurf", "Plexicushion", "H", "i.hard", "Hard (I)", "C", "G"]
    matches = read("winner,loser,surface\n" + "".join(f"A,B,{x}\n" for x in cells))
    assert list(matches["surface"]) == [*["Hard"] * 5, "Clay", "Grass"]
    assert list(matches.index[matches["indoor"]]) == [3, 4]


def test_an_event_is_found_by_its_location(read):
    matches = read("location,event,winner,loser\nArden,Acme,A,B\nBray,X,A,B\nBray,Y,A,B\n")
    assert list(find_event(matches, "arden")["event"]) == ["Acme"]
    with pytest.raises(tm.InputError, match="X or Y"):
        find_event(matches, "Bray")


def test_a_club_has_neither_the_tours_side_events_nor_its_calendar(read):
    rows = ["Arden United Cup,", "NextGen Juniors,", "Box,Challenger", "Box,Team"]
    text = "".join(f"2024-12-28,{row},A,P{i}\n" for i, row in enumerate(rows))
    matches = read("date,event,level,winner,loser\n" + text)
    assert (set(matches["level"]), set(matches["season"])) == ({"tour"}, {2024})
    same(tm.read_matches(matches)[["level", "season"]], matches[["level", "season"]])
