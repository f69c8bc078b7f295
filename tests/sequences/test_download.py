"""Every download here is from a loopback server that the test starts."""

import email.utils
import io
import time
import zipfile

import pytest
from loopback import serving

from otbrun import InputError
from otbrun.sequences import download

with zipfile.ZipFile(_buffer := io.BytesIO(), "w") as _archive:
    _archive.writestr("a", bytes(range(256)) * 40)
ZIP = _buffer.getvalue()


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(download.time, "sleep", taken.append)
    monkeypatch.setenv("no_proxy", "*")
    return taken


def downloaded(tmp_path, answer):
    with serving(answer) as address:
        download.download(f"{address}/a.zip", tmp_path / "a.part")
    return (tmp_path / "a.part").read_bytes()


@pytest.mark.parametrize("as_date", [False, True])
def test_the_pause_that_a_server_asks_for_is_kept(tmp_path, pauses, as_date):
    when = email.utils.formatdate(time.time() + 90, usegmt=True) if as_date else "90"
    busy = (429, {"Retry-After": when}, b"")
    assert downloaded(tmp_path, lambda path, start: busy if len(pauses) < 5 else (200, {}, ZIP)) == ZIP
    assert pauses == pytest.approx([90] * 5, abs=10)


def test_a_pause_of_hours_is_not_waited_for(tmp_path, pauses):
    with pytest.raises(InputError, match="try again in 120 minutes"):
        downloaded(tmp_path, lambda path, start: (503, {"Retry-After": "7200"}, b""))
    assert pauses == []


@pytest.mark.parametrize("total", [len(ZIP), "*"])
@pytest.mark.parametrize("has_length", [False, True])
def test_cuts_without_a_length_and_short_parts_are_resumed(tmp_path, pauses, total, has_length):
    starts = []

    def answer(path, start):
        starts.append(start)
        part = ZIP[start : start + 4000]
        headers = {"Content-Range": f"bytes {start}-{start + len(part) - 1}/{total}"}
        headers |= {"Content-Length": len(part)} if has_length else {}
        return (206, headers, part) if start else (200, {}, part)

    assert downloaded(tmp_path, answer) == ZIP
    assert starts == [0, 4000, 8000]


def test_a_part_that_leaves_a_gap_is_not_joined_on(tmp_path, pauses):
    (tmp_path / "a.part").write_bytes(ZIP[:100])
    with pytest.raises(InputError, match="another part"):
        downloaded(tmp_path, lambda path, start: (206, {"Content-Range": "bytes 200-299/300"}, ZIP[200:300]))
    assert (tmp_path / "a.part").read_bytes() == ZIP[:100]
