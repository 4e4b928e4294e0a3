import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import tennis_markov as tm
from tennis_markov.matches import sources

CONTENT = b"winner,loser\nA,B\n"


@pytest.fixture
def host(monkeypatch):
    """A loopback mirror whose 2007 is pinned to a made-up file."""

    class Handler(BaseHTTPRequestHandler):
        body, length, status = CONTENT, len(CONTENT), 200

        def do_GET(self):
            self.send_response(self.status if self.path == "/matches/2007.csv" else 404)
            self.send_header("Content-Length", str(self.length))
            self.end_headers()
            self.wfile.write(self.body)

        def log_message(self, *_):
            pass

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv(sources.MIRROR_VARIABLE, f"http://127.0.0.1:{server.server_port}/")
    pinned = sources.pins()["matches"]["sha256"]
    monkeypatch.setitem(pinned, "2007", hashlib.sha256(CONTENT).hexdigest())
    yield Handler
    server.shutdown()
    server.server_close()


def test_download(host, tmp_path):
    assert sources.answers("matches", 2007)
    assert not sources.answers("matches", 2008)
    assert sources.fetch("matches", 2007, tmp_path).read_bytes() == CONTENT


@pytest.mark.parametrize(
    "fault", [{"body": CONTENT.lower()}, {"body": CONTENT[:5]}, {"status": 500}], ids=str
)
def test_a_bad_download_is_not_kept(host, tmp_path, fault):
    for name, value in fault.items():
        setattr(host, name, value)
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


def test_the_public_address(monkeypatch):
    monkeypatch.delenv(sources.MIRROR_VARIABLE)
    assert sources.location("rankings", 2009) == (
        "https://raw.githubusercontent.com/Tennismylife/TML-Rankings-Database/"
        "66abe784b8885580310022355c3f343e93960ddf/Official%20ATP%20Rankings/2009.csv"
    )


def test_an_unpinned_season():
    with pytest.raises(tm.InputError, match="1968 to 2026"):
        tm.season_files([1950])
