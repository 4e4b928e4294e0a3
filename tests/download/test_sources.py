import base64
import hashlib
import os
import shutil
import socket
import ssl
import subprocess
import threading
import time
from contextlib import contextmanager
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from made_up import tour

import tennis_markov as tm
from tennis_markov.download import seasons, sources
from tennis_markov.download.pins import pins

CONTENT = b"winner,loser\nA,B\n"


class Today(date):
    @classmethod
    def today(cls):
        return date(2026, 12, 1)


@contextmanager
def serving(handler, tls=None):
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def host(monkeypatch, tmp_path):
    """A loopback mirror of made-up files. Each of `faults` spoils one answer."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.asked.append(self.path)
            self.logins.append(self.headers["Proxy-Authorization"])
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
    Handler.logins = []
    for name in list(os.environ):
        if name.lower().endswith(("_proxy", "_ca_bundle")) or name.startswith("SSL_CERT"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(time, "sleep", Handler.waits.append)
    monkeypatch.setattr(seasons, "date", Today)
    monkeypatch.chdir(tmp_path)
    with serving(Handler) as Handler.address:
        monkeypatch.setenv(sources.MIRROR_VARIABLE, f"http://{Handler.address}/")
        yield Handler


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
    assert host.waits[0] == 7 and len(host.waits) == 3


@pytest.mark.parametrize("fault", ["wrong", "cut", 500, 404])
def test_a_bad_download_is_not_kept(host, tmp_path, fault):
    host.faults += [fault] * 20
    host.files["/matches/2007.csv"] = CONTENT.lower() if fault == "wrong" else CONTENT
    with pytest.raises(tm.InputError, match=r"Try again, or set TENNIS_MARKOV_MIRROR"):
        sources.fetch("matches", 2007, tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_changed_file_is_moved_aside_and_fetched_again(host, tmp_path, caplog):
    path = sources.fetch("matches", 2007, tmp_path / "raw")
    path.write_text("my own work")
    assert sources.verified(path).read_bytes() == CONTENT
    assert next((tmp_path / "rejected").iterdir()).read_text() == "my own work"
    assert "does not have the pinned checksum" in caplog.text


@pytest.mark.parametrize(
    ("variable", "form", "login"),
    [
        ("http_proxy", "{}", None),
        ("HTTP_PROXY", "http://ana%40club:p%3A%2Fss@{}", b"ana@club:p:/ss"),
        ("ALL_PROXY", "http://{}", None),
    ],
)
def test_proxies_as_people_write_them(host, monkeypatch, tmp_path, variable, form, login):
    """The mirror is a closed port on this machine, so only the proxy can answer."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        mirror = f"http://127.0.0.1:{unused.getsockname()[1]}"
    host.files[f"{mirror}/matches/2007.csv"] = CONTENT
    monkeypatch.setenv(sources.MIRROR_VARIABLE, mirror)
    monkeypatch.setenv(variable, form.format(host.address))
    assert sources.fetch("matches", 2007, tmp_path).read_bytes() == CONTENT
    assert host.logins == [login and f"Basic {base64.b64encode(login).decode()}"]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl command")
@pytest.mark.parametrize("variable", ["SSL_CERT_DIR", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"])
def test_a_folder_of_certificates(host, monkeypatch, tmp_path, variable):
    (folder := tmp_path / "certificates").mkdir()
    key, certificate = tmp_path / "key.pem", folder / "own.pem"
    make = "req -x509 -newkey rsa:2048 -nodes -subj /CN=own -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *make.split(), "-keyout", key, "-out", certificate], check=True)
    subprocess.run(["openssl", "rehash", folder], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with serving(host, context) as address:
        monkeypatch.setenv(sources.MIRROR_VARIABLE, f"https://{address}")
        assert not sources.answers("matches", 2007)
        monkeypatch.setenv(variable, str(folder))
        assert sources.fetch("matches", 2007, tmp_path).read_bytes() == CONTENT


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


def wins(command, *options):
    return command("rank", "--season", 2026, "--method", "colley", "--csv", *options)["wins"].sum()


def grow_old(cache):
    for path in cache.rglob("*.csv"):
        os.utime(path, (time.time() - 86_400,) * 2)


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (season(2026, slice(70))[:-40], 68),
        (season(2026, slice(40)), 68),
        (season(2026, slice(0)), 68),
        (season(2026, slice(1, 68)), 67),
        (season(2026, slice(70)).rstrip(), 70),
    ],
    ids=["inside a row", "after a row", "after the header", "a row withdrawn", "no last newline"],
)
def test_a_reply_cut_short_leaves_the_cached_season(host, command, tmp_path, later, expected):
    host.files["/live/2026.csv"] = season(2026, slice(68))
    assert wins(command) == 68
    grow_old(tmp_path)
    host.files["/live/2026.csv"] = later
    assert wins(command) == expected
    assert ("cut short" in command.messages) == (expected == 68)
    host.files["/live/2026.csv"] = season(2026, slice(75))
    assert wins(command) == (75 if expected == 68 else expected)


def test_a_damaged_live_file_is_fetched_again(host, command, tmp_path):
    host.files["/live/2026.csv"] = season(2026, slice(68))
    wins(command)
    next(tmp_path.rglob("2026.csv")).write_bytes(season(2026, slice(9)))
    assert wins(command) == 68


def test_challengers_are_live_only_where_the_pins_stop(host, caplog):
    def lower(year, rows, **changes):
        table = tour((year,), seed=3)[rows].assign(tourney_level="C", **changes)
        table["tourney_id"], table["tourney_name"] = table["tourney_id"] + "C", "Low Cup"
        table[["winner_id", "loser_id"]] += "C"
        table[["winner_name", "loser_name"]] = "Junior " + table[["winner_id", "loser_id"]]
        return table.to_csv(index=False).encode()

    def learned_from():
        caplog.clear()
        history = tm.forecaster(seasons=2026)._chooser.informed().evidence.history
        return (history["level"] == "lower").sum()

    host.files["/live/2026.csv"] = season(2026)
    host.pin("challengers", 2025, lower(2025, slice(15)))
    host.pin("challengers", 2026, lower(2026, slice(45)))
    assert learned_from() == 60
    assert "The Challengers since 2026-04-06 are missing" in caplog.text
    host.files |= {
        "/live/2025_challenger.csv": lower(2025, slice(120)),
        "/live/2026_challenger.csv": lower(2026, slice(30, 105)),
        "/live/challenger_ongoing_tourneys.csv": lower(2026, slice(105, 113)),
        "/live/atp_quali/2026_atp_quali.csv": lower(2026, slice(113, 115), round="Q1"),
    }
    assert learned_from() == 15 + 115
    assert "are missing" not in caplog.text


def test_a_season_that_is_pinned_whole_is_never_fetched_live(host):
    host.pin("wta", 2023, season(2023))
    host.files["/live/2024_wta.csv"] = season(2024)
    assert len(tm.season_files([2023, 2024], "wta")) == 2
    assert sorted(host.asked) == ["/live/2024_wta.csv", "/wta/2023.csv"]
