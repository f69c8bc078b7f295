"""`fetch` and `check`. Every download here is from a loopback server that the test starts."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from helpers import otbrun, succeed, write_sequence

import otbrun as api
from otbrun.datasets.otb import fetch
from otbrun.sequences import download


@pytest.fixture(autouse=True)
def no_public_mirrors(monkeypatch):
    monkeypatch.setattr(fetch, "MIRRORS", ())
    monkeypatch.setattr(download, "FIRST_PAUSE", 0.001)
    monkeypatch.setenv("no_proxy", "*")


def zipped(folder, leave_out="", extra=None):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(folder.rglob("*.*")):
            if path.name != leave_out:
                archive.write(path, path.relative_to(folder.parent))
        if extra:
            archive.writestr(extra, "x")
    return buffer.getvalue()


@pytest.fixture
def deer(tmp_path):
    return write_sequence(tmp_path / "source" / "Deer", 71)


@pytest.fixture
def server(deer):
    """Serves Deer.zip under several paths, each with a fault of its own."""
    good, requests = zipped(deer), []
    bodies = dict.fromkeys(["good", "cut", "deaf", "busy", "stalled"], good) | {
        "html": b"<html>Moved</html>",
        "flipped": good[:200] + bytes(20) + good[220:],
        "short": zipped(deer, leave_out="0050.png"),
        "escape": zipped(deer, extra="../../../escaped.txt"),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            kind, asked = self.path.split("/")[1], self.headers.get("Range")
            requests.append((kind, asked))
            is_first = len(requests) == 1
            if kind not in bodies or (kind == "busy" and is_first):
                return self.send_error(503 if kind == "busy" else 404)
            if kind == "stalled" and 1 < len(requests) <= 1 + download.FRUITLESS_TRIES:
                return self.send_error(503)
            start = int(asked[6:-1]) if asked and kind != "deaf" else 0
            body = bodies[kind][start:]
            self.send_response(206 if start else 200)
            if start:
                self.send_header("Content-Range", f"bytes {start}-{len(good) - 1}/{len(good)}")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            is_cut = kind == "cut" or (kind in ("deaf", "stalled") and is_first)
            self.wfile.write(body[:4000] if is_cut else body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,)).start()
        httpd.requests = requests
        httpd.mirrors = lambda *kinds: [f"--mirror=http://127.0.0.1:{httpd.server_port}/{k}" for k in kinds]
        yield httpd
        httpd.shutdown()


def fetch_deer(out, *options):
    return otbrun("fetch", "--data", out, "--seq", "deer", *options)


def is_whole(out):
    return api.check(out).status.tolist() == ["present"]


@pytest.mark.parametrize("kind", ["good", "cut", "deaf", "busy"])
def test_a_download_survives_cuts_and_busy_servers(server, out, kind):
    assert fetch_deer(out, *server.mirrors(kind)).status == 0
    assert is_whole(out)
    assert kind != "cut" or server.requests[:3] == [
        ("cut", None),
        ("cut", "bytes=4000-"),
        ("cut", "bytes=8000-"),
    ]


def test_a_later_command_resumes_the_download(server, out):
    assert fetch_deer(out, *server.mirrors("stalled")).status == 1
    assert fetch_deer(out, *server.mirrors("stalled")).status == 0
    assert server.requests[-1] == ("stalled", "bytes=4000-")


@pytest.mark.parametrize(
    ("kind", "reason"),
    [
        ("gone", "HTTP 404"),
        ("html", "not a sound zip"),
        ("flipped", "not a sound zip"),
        ("short", "70 of the 71 frames"),
        ("escape", "outside its folder"),
    ],
)
def test_a_bad_mirror_leaves_nothing_and_the_next_is_tried(server, out, tmp_path, kind, reason):
    failed = fetch_deer(out, *server.mirrors(kind))
    assert failed.status == 1
    assert reason in failed.err
    assert [path.name for path in out.rglob("*") if path.name not in (".fetch", ".lock")] == []
    assert not list(tmp_path.rglob("escaped.txt"))
    assert fetch_deer(out, *server.mirrors(kind, "good")).status == 0
    assert is_whole(out)


def test_check_names_the_damage_and_its_remedy_mends_it(deer, out, tmp_path):
    (tmp_path / "deer.ZIP").write_bytes(zipped(deer))
    assert fetch_deer(out, "--zips", tmp_path).status == 0
    assert "1 present" in fetch_deer(out, "--zips", tmp_path).err
    (out / "Deer" / "img" / "0007.png").write_bytes(b"cut")
    (out / "Deer" / "notes.txt").write_text("mine")
    checked = otbrun("check", "--data", out, "--seq", "Deer,Woman")
    assert checked.status == 2
    assert "0007.png: unreadable frame" in checked.out
    assert f"Woman  missing  remedy: otbrun fetch --data {out} --seq Woman" in checked.out
    assert fetch_deer(out, "--zips", tmp_path).status == 0
    assert "OTB-2013: 1 of 51 present" in succeed("check", "--data", out).out
    assert [path.read_text() for path in out.rglob("notes.txt")] == ["mine"]
