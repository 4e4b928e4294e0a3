import hashlib
import os
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from made_up import tour

import tennis_markov as tm
from tennis_markov.download import sources
from tennis_markov.download.pins import pins

CONTENT = b"winner,loser\nA,B\n"


@pytest.fixture
def host(monkeypatch, tmp_path):
    """A loopback mirror of made-up files. Each of `faults` spoils one answer."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.asked.append(self.path)
            body, fault = self.files.get(self.path), self.faults.pop(0) if self.faults else None
            self.send_response(fault if isinstance(fault, int) else 200 if body else 404)
            self.send_header("Content-Length", str(len(body or b"")))
            if fault == 429:
                self.send_header("Retry-After", "7")
            self.end_headers()
            self.wfile.write((body or b"")[: 5 if fault == "cut" else None])

        def log_message(self, *_):
            pass

    def pin(collection, season, content):
        Handler.files[f"/{collection}/{season}.csv"] = content
        monkeypatch.setitem(
            pins()[collection]["sha256"], str(season), hashlib.sha256(content).hexdigest()
        )

    Handler.files, Handler.faults, Handler.asked, Handler.waits = {}, [], [], []
    Handler.pin = staticmethod(pin)
    pin("matches", 2007, CONTENT)
    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv(sources.MIRROR_VARIABLE, f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(time, "sleep", Handler.waits.append)
    monkeypatch.chdir(tmp_path)
    yield Handler
    server.shutdown()
    server.server_close()


def season(year, rows=slice(None)):
    return tour(seasons=(year,), seed=year)[rows].to_csv(index=False).encode()


def test_download(host, tmp_path):
    assert sources.answers("matches", 2007)
    assert not sources.answers("matches", 2008)
    path = sources.fetch("matches", 2007, tmp_path)
    (usual := tmp_path / "usual").touch()
    assert (path.read_bytes(), path.stat().st_mode) == (CONTENT, usual.stat().st_mode)


def test_passing_faults_are_retried_after_a_wait(host, tmp_path):
    host.faults += [429, 503, "cut"]
    assert sources.fetch("matches", 2007, tmp_path).read_bytes() == CONTENT
    assert host.waits[0] == 7 and 0 < host.waits[1] < host.waits[2]


@pytest.mark.parametrize("fault", ["wrong", "cut", 500, 404])
def test_a_bad_download_is_not_kept(host, tmp_path, fault):
    host.faults += [fault] * 20
    host.files["/matches/2007.csv"] = CONTENT.lower() if fault == "wrong" else CONTENT
    with pytest.raises(tm.InputError, match=r"Try again, or set TENNIS_MARKOV_MIRROR"):
        sources.fetch("matches", 2007, tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_changed_file_is_moved_aside(host, tmp_path):
    path = sources.fetch("matches", 2007, tmp_path / "raw")
    path.write_text("my own work")
    with pytest.raises(tm.InputError, match="checksum"):
        sources.fetch("matches", 2007, tmp_path / "raw")
    assert not path.exists()
    assert next((tmp_path / "rejected").iterdir()).read_text() == "my own work"


def test_the_public_addresses(monkeypatch):
    monkeypatch.delenv(sources.MIRROR_VARIABLE)
    assert sources.location("rankings", 2009) == (
        "https://raw.githubusercontent.com/Tennismylife/TML-Rankings-Database/"
        "66abe784b8885580310022355c3f343e93960ddf/Official%20ATP%20Rankings/2009.csv"
    )
    assert sources.location("wta", 2019).endswith("ddbe34/wta_matches_2019.csv")


@pytest.mark.parametrize("year", [1950, 2190])
def test_no_such_season(year):
    with pytest.raises(tm.InputError, match="1968 to 2026"):
        tm.season_files([year])


@pytest.mark.parametrize(
    ("tour_name", "files"),
    [
        ("atp", ("2026.csv", "ongoing_tourneys.csv")),
        ("wta", ("2026_wta.csv", "wta_ongoing_tourneys.csv")),
    ],
)
def test_a_season_in_progress_is_fetched_live_and_cached(host, command, tmp_path, tour_name, files):
    host.pin("matches", 2026, season(2026, slice(15)))
    host.files |= {
        f"/live/{files[0]}": season(2026, slice(68)),
        f"/live/{files[1]}": season(2026, slice(60, 72)),
    }
    arguments = ("rank", "--season", 2026, "--tour", tour_name, "--method", "colley", "--csv")
    assert command(*arguments)["wins"].sum() == 72
    assert "The last match used is dated 2026-06-29" in command.messages
    host.asked.clear()
    assert command(*arguments)["wins"].sum() == 72
    assert host.asked == []

    for path in (tmp_path / "cache").rglob("*.csv"):
        os.utime(path, (time.time() - 3 * 86_400,) * 2)
    host.files[f"/live/{files[0]}"] = b"<html>Down for repairs</html>"
    assert command(*arguments)["wins"].sum() == 72
    assert "3 days old" in command.messages


def test_without_the_live_file_the_pinned_part_is_named_as_such(host, command):
    host.pin("matches", 2026, season(2026, slice(15)))
    assert command("rank", "--season", 2026, "--method", "colley", "--csv")["wins"].sum() == 15
    assert "only the part" in command.messages and "dated 2026-01-12" in command.messages


def test_a_season_and_your_own_files_combine(host, command, tmp_path):
    host.pin("wta", 2019, season(2019))
    (own := tmp_path / "own.csv").write_text("date,winner,loser\n2020-02-01,Abara Z.,New Face\n")
    table = command(
        "rank", "--season", 2019, "--tour", "WTA", "--matches", own, "--method", "dynamic", "--csv"
    )
    assert (table["wins"].sum(), len(table)) == (121, 25)
    assert "Going on without the wta of 2013" in command.messages
