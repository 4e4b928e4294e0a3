import pandas as pd
import pytest
from made_up import NAMES, tour

import tennis_markov as tm
from tennis_markov.matches.parse.directory import Directory


def frame(text):
    header, *rows = (line.split("|") for line in text.strip().splitlines())
    return pd.DataFrame(rows, columns=header)


def players(*texts):
    matches = tm.read_matches(list(map(frame, texts)))
    return sorted(
        dict(
            zip(
                [*matches["winner_id"], *matches["loser_id"]],
                [*matches["winner"], *matches["loser"]],
                strict=True,
            )
        ).values()
    )


@pytest.mark.parametrize(
    "listed", ["Ana Maria O'Roe", "O Roe A.M.", "O'ROE, Ana Maria", "A. O'Roe"]
)
@pytest.mark.parametrize("typed", ["Ana Maria O'Roe", "O Roe A.", "OROE, Ana Maria", "oroe"])
def test_spellings_find_each_other(listed, typed):
    assert Directory("xyz", [listed, "Ana Kim", "Kim B."]).find(typed) == "x"


def test_initials_that_fit_two_are_refused():
    directory = Directory("xyz", ["Xinyu Wong", "Xiyu Wong", "Wong Yan"])
    assert directory.find("Wong Xin.") == "x"
    with pytest.raises(tm.InputError, match="Xinyu Wong or Xiyu Wong"):
        directory.find("Wong X.")


def test_spellings_are_one_player_across_files():
    files = (
        "winner|loser\nRuiz A.|Kim B.",
        "Winner|Loser\nRUIZ, Ana|Bea Kim",
        "winner|loser\nAna Ruiz|Kim Bea",
    )
    assert len(players(*files)) == 2


def test_initials_join_nobody_when_two_fit_or_they_met():
    assert len(players("winner|loser\nRuiz A.|Kim B.", "winner|loser\nAna Ruiz|Alba Ruiz")) == 4
    assert len(players("winner|loser\nRuiz A.|Ana Ruiz")) == 2


def test_an_id_needs_a_name_that_fits():
    head = "winner_id|winner|loser_id|loser\n"
    rows = ["1|Ana Ruiz|2|Bea Kim"] * 2 + ["1|Omar Diaz|2|Bea Kim", "1|Anna Ruiz|2|Kim B."]
    assert players(head + "\n".join(rows)) == ["Ana Ruiz", "Bea Kim", "Omar Diaz"]
    assert len(players(head + "1|Member 1|2|Member 2", head + "1|Member 3|2|Member 1")) == 3


def test_namesakes_stay_apart_by_id_or_by_age():
    assert len(players("winner_id|winner|loser_id|loser\n1|Jo Roe|3|B\n2|Jo Roe|3|B")) == 3
    head = "date|winner_id|winner|winner_age|loser\n"
    assert len(players(head + "1995-01-02|D1|Jo Roe|22|B", head + "2024-01-02|D2|Jo Roe|20|B")) == 3
    assert len(players(head + "1995-01-02|D1|Jo Roe|22|B", head + "1999-01-02|77|Jo Roe|26|B")) == 2


def test_two_sources_of_a_season_merge(matches):
    other = tour().rename(columns=str.upper).replace(NAMES[2], f"{NAMES[2]}-Lund")
    other["TOURNEY_DATE"] = pd.to_datetime(other["TOURNEY_DATE"]) - pd.Timedelta(days=1)
    other["TOURNEY_NAME"] = "ATP " + other["TOURNEY_NAME"]
    for name in ("WINNER_ID", "LOSER_ID", "TOURNEY_ID"):
        other[name] = other[name].str[-2:].str.strip("-").radd("9")
    merged = tm.read_matches([tour().drop(index=[3, 200]), other])
    columns = ["date", "event_id", "round", "winner_id", "loser_id", "winner_serve_won"]
    pd.testing.assert_frame_equal(merged[columns], matches[columns])


def test_a_rematch_in_another_file_survives():
    head = "date|winner|loser|score\n"
    files = [
        frame(head + row)
        for row in ("2024-05-04|A|B|6-4 6-4", "2024-05-05|A|B|6-4 6-4\n2024-05-04|A|B|6-1 6-1")
    ]
    assert len(tm.read_matches(files)) == 3


@pytest.mark.parametrize(
    "name",
    [
        "bye",
        "(Bye)",
        "TBA",
        "Unknown Unknown3",
        "Tie",
        "Winner of match 3",
        "?",
        "N/A",
        "Qualifier",
        *("To be confirmed", "Default", "No match", "WO", "Q", "Player Unknown", "Not known"),
        *("N.N.", "LL", "DNP", "Rained off", "Withdrawn", "Retired", "null", "#REF!", "#DIV/0!"),
    ],
)
def test_nobody_is_no_player(name):
    assert players(f"winner|loser\nAna|Bea\nAna|{name}") == ["Ana", "Bea"]


@pytest.mark.parametrize(
    "name", ["Kari Bye", "Li Na", "Nan", "Unknown Lucci", "Drew", "007", "Wo", "Null", "Rainer"]
)
def test_real_names_are_kept(name):
    assert name in players(f"winner|loser\nAna|{name}")


@pytest.mark.parametrize(
    "pair", [("Maria Lopez", "Mario Lopez"), ("Dan Smith", "Ian Smith"), ("Paul Roe", "Paula Roe")]
)
def test_an_id_is_one_player_only_within_its_source(pair):
    head, rows = "winner_id|winner|loser\n", [f"1|{name}|Bea" for name in pair]
    assert len(players(head + "\n".join(rows))) == 2
    assert tm.check_matches(frame(head + "\n".join(rows))).at[0, "cell"] in pair
    assert len(players(*(head + x for x in rows))) == 3


@pytest.mark.parametrize(
    ("names", "people"),
    [
        (["Ana Ruiz", "Ruiz A.", "A. Ruiz"], 1),
        (["Ana Ruiz", "Ana Ruiz (3)", "[1] Ana Ruiz", "Ana Ruiz [Q]", "Ana Ruiz (ESP)"], 1),
        (["KIM Bea", "Bea Kim"], 1),
        (["Ana Ruiz (ESP)", "Ana Ruiz (ARG)", "Miami (FL)", "Miami (OH)"], 4),
        (["David S", "Sam David", "Arden B", "Arden Bears"], 4),
    ],
)
def test_spellings_in_one_file(names, people):
    assert len(players("winner|loser\n" + "\n".join(f"{x}|Cy" for x in names))) == people + 1


def test_marks_stay_on_two_who_met():
    assert players("winner|loser\nArden (1)|Arden (2)") == ["Arden (1)", "Arden (2)"]


def test_sisters_with_like_results_are_two_players():
    one = "date|winner|loser|score\n2024-05-04|Ana Ruiz|Bea Kim|6-4 6-4"
    other = "date|winner|loser|score|surface\n2024-05-05|Eva Ruiz|Bea Kim|6-4 6-4|Clay"
    assert len(players(one, other)) == 3


def test_a_row_with_anothers_id_and_age_goes_by_its_name():
    rows = """date|winner_id|winner|winner_age|loser
2024-05-04|7|Ana Ruiz|31.4|Cleo Diaz
2024-05-11|7|Ana Ruiz|31.4|Cleo Diaz
2024-05-18|9|Bea Kim|24.3|Cleo Diaz
2024-05-25|7|Bea Kim|31.5|Cleo Diaz"""
    assert players(rows) == ["Ana Ruiz", "Bea Kim", "Cleo Diaz"]


def test_doubles_are_left_out_of_singles_but_can_be_ranked_alone():
    doubles = "winner|loser\nAna/Bea|Cleo & Dee"
    assert players(doubles) == ["Ana/Bea", "Cleo & Dee"]
    assert players(f"{doubles}\nAna|Bea") == ["Ana", "Bea"]


def test_files_that_share_their_ids_share_their_namesakes():
    head, others = "winner_id|winner|loser_id|loser\n", "3|Bo Ek|4|Cy Roe\n"
    seasons = (head + others + f"{key}|Sam Lee|3|Bo Ek" for key in "12")
    assert players(*seasons).count("Sam Lee") == 2


def test_a_file_shows_which_way_round_its_initials_are():
    full = "winner|loser\nJames Tolley|Tara James\nBo Ek|Cy Roe"
    for short, meant in (("Ek B.|Roe C.", "Tara James"), ("Bo E.|Cy R.", "James Tolley")):
        matches = tm.read_matches([frame(full), frame(f"winner|loser\n{short}\nJames T.|Di")])
        assert matches["winner"].iloc[-1] == meant


@pytest.mark.parametrize("step", [1, -1])
def test_copied_statistics_are_blanked_whatever_the_names(read, step):
    table = tour()[:2].assign(score="6-4 6-4", tourney_date=["20210104", "20210111"])
    table[["winner_name", "loser_name"]] = [["Ann Ash", "Bo Ash"], ["Cy Ash", "Di Ash"]][::step]
    table = table.drop(columns=["winner_id", "loser_id", "tourney_id"])
    counts = list(table.filter(regex="^[wl]_"))
    table[counts] = [[70, 50, 35, 12, 70, 50, 30, 10]] * 2
    assert list(read(table)["winner_serve_points"].notna()) == [True, False]
