from math import isnan

import pytest
from made_up import NAMES

import tennis_markov as tm
from tennis_markov.draws.typed import read_lines, seat_names
from tennis_markov.forecast.evidence import Evidence


def read_draw(path, players):
    return seat_names(read_lines(path), players, str(path))


@pytest.fixture(scope="module")
def players(matches):
    return Evidence(matches, matches)


@pytest.fixture
def seat(players):
    return lambda *lines: seat_names(list(enumerate(lines, start=1)), players, "the draw").places


@pytest.mark.parametrize(
    ("line", "key", "rank", "qualifier"),
    [
        ("3. WC Zoë Abara [2] (ESP)", "P00", None, False),
        ("Zoë Abara ESP", "P00", None, False),
        ("Zoë Abara (Q) rank 12", "P00", 12, True),
        ("Q Zoë Abara", "P00", None, True),
        ("Zoë Abara rank 0", "P00", None, False),
        ("Zoë Abara rank NR", "P00", None, False),
        ("New Face ESP?", "? new face", None, False),
        ("New Old Face ESP #7", "? new old face", 7, False),
        ("Jo LEE?", "? jo lee", None, False),
        ("(Q)", "? line 2", None, True),
        ("Lucky loser", "? line 2", None, True),
        ("Q 2", "? line 2", None, True),
        ("TBD rank 80", "? line 2", 80, False),
    ],
)
def test_what_a_line_says(seat, line, key, rank, qualifier):
    entrant = seat(NAMES[8], line)[1]
    assert (entrant.key, entrant.qualifier) == (key, qualifier)
    assert isnan(entrant.rank) if rank is None else entrant.rank == rank


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([NAMES[0]], "number of names"),
        (NAMES[:3], "has 3 names"),
        ([NAMES[0], "bye"], "at least two players"),
        ([NAMES[0], "bye", NAMES[1], NAMES[0]], "line 4: Zoë Abara is also on line 1"),
        ([NAMES[0], "Q", "Xu Yi", "Wu Qi"], "most names .* 'Xu Yi'"),
        ([NAMES[1], "Zoë Abarra"], "line 2: .* For someone new"),
        ([*NAMES[:3], "Group B", *NAMES[3:7]], "line 4: Group B starts a group"),
        (["Group A", *NAMES[:3], "Group B", "Group C", *NAMES[3:6]], "line 5: Group B has no"),
        (["Group A", *NAMES[:3], "bye"], "a bye in a round-robin group"),
        (["Group A", *NAMES[:3], "Group B", NAMES[3]], "groups of 3, 1"),
        ([NAMES[1], "Abarra Zoë"], "line 2: .* For someone new"),
    ],
)
def test_a_bad_draw_is_explained(seat, lines, message):
    with pytest.raises(tm.InputError, match=message):
        seat(*lines)


def test_half_of_the_names_may_be_strangers(seat, caplog):
    assert all(seat(NAMES[0], "Xu Yi", NAMES[1], "Wu Qi"))
    assert caplog.text.count("rated as a newcomer") == 2
    assert all(seat("Xu Yi?", "Wu Qi rank 5"))
    assert caplog.text.count("rated as a newcomer") == 2


def test_a_spreadsheet_with_a_title_and_a_column_of_ranks(tmp_path, players):
    path = tmp_path / "draw.csv"
    path.write_text(f"# Cup\nplayer,rank\n{NAMES[0]},7\n\n{NAMES[1]},12\n", "utf-8")
    assert [(x.key, x.rank) for x in read_draw(path, players).places] == [("P00", 7), ("P01", 12)]
    path.write_text(f"{NAMES[0]}\n\n{NAMES[0]}\n", "utf-8")
    with pytest.raises(tm.InputError, match=r"line 3: .* line 1"):
        read_draw(path, players)
