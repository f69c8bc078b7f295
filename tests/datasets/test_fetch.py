"""`fetch` and `check`. Every download here is from a loopback server that the test starts."""

import hashlib
import io
import shutil
import zipfile

import pytest
from helpers import otbrun, succeed, walk, write_rows, write_sequence
from loopback import serving

import otbrun as api
from otbrun.datasets.otb import sources
from otbrun.sequences import download


@pytest.fixture(autouse=True)
def no_public_addresses(monkeypatch):
    monkeypatch.setattr(sources, "MIRRORS", ())
    monkeypatch.setattr(sources, "ARCHIVE", "no such address")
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
    return write_sequence(tmp_path / "source" / "OTB2015" / "Deer", 71, "{:04d}.jpg")


@pytest.fixture
def official_deer(deer, otb_truth, tmp_path):
    """Made-up frames under the real truth, and their zip in `tmp_path`."""
    shutil.copyfile(otb_truth / "Deer" / "groundtruth_rect.txt", deer / "groundtruth_rect.txt")
    (tmp_path / "deer.ZIP").write_bytes(zipped(deer))
    return deer


@pytest.fixture
def server(deer):
    """Serves Deer.zip under several paths, each with a fault of its own, and an archive of two sequences."""
    good, requests = zipped(deer), []
    write_sequence(deer.with_name("Skiing"), 81)
    bodies = dict.fromkeys(["good", "cut", "deaf", "busy", "stalled"], good) | {
        "html": b"<html>Moved</html>",
        "flipped": good[:400] + b"x" * 20 + good[420:],
        "short": zipped(deer, leave_out="0050.jpg"),
        "escape": zipped(deer, extra="../../../escaped.txt"),
        "all.zip": zipped(deer.parent, extra="OTB2015/credits.txt"),
    }

    def answer(path, start):
        kind = path.split("/")[1]
        requests.append((kind, start))
        is_first = len(requests) == 1
        if kind not in bodies or (kind == "busy" and is_first):
            return 503 if kind == "busy" else 404, {}, b""
        if kind == "stalled" and 1 < len(requests) <= 1 + download.FRUITLESS_TRIES:
            return 503, {}, b""
        start = 0 if kind == "deaf" else start
        body = bodies[kind][start:]
        headers = {"Content-Range": f"bytes {start}-{len(good) - 1}/{len(good)}"} if start else {}
        is_cut = kind == "cut" or (kind in ("deaf", "stalled") and is_first)
        return 206 if start else 200, headers | {"Content-Length": len(body)}, body[:4000] if is_cut else body

    with serving(answer) as address:
        answer.address, answer.requests, answer.archive = address, requests, bodies["all.zip"]
        answer.mirrors = lambda *kinds: [f"--mirror={address}/{kind}" for kind in kinds]
        yield answer


def fetch_deer(out, *options):
    return otbrun("fetch", "--data", out, "--seq", "deer", *options)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def statuses(out):
    return dict(api.check(out)[["target", "status"]].values)


@pytest.mark.parametrize("kind", ["good", "cut", "deaf", "busy", "all.zip"])
def test_a_download_survives_cuts_and_busy_servers(server, out, kind):
    assert fetch_deer(out, *server.mirrors(kind)).status == 0
    assert statuses(out) == {"Deer": "present"}
    assert kind != "cut" or server.requests[:3] == [("cut", 0), ("cut", 4000), ("cut", 8000)]


def test_a_later_command_resumes_the_download(server, out):
    assert fetch_deer(out, *server.mirrors("stalled")).status == 1
    assert fetch_deer(out, *server.mirrors("stalled")).status == 0
    assert server.requests[-1] == ("stalled", 4000)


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
    assert not files_in(out)
    assert not list(tmp_path.rglob("escaped.txt"))
    assert fetch_deer(out, *server.mirrors(kind, "good")).status == 0
    assert statuses(out) == {"Deer": "present"}


@pytest.mark.parametrize("is_genuine", [True, False])
def test_the_archive_comes_first_for_most_of_otb_if_its_checksum_is_right(
    server, out, monkeypatch, is_genuine
):
    monkeypatch.setattr(sources, "MIRRORS", [f"{server.address}/gone"])
    monkeypatch.setattr(sources, "ARCHIVE", f"{server.address}/all.zip")
    if is_genuine:
        monkeypatch.setattr(sources, "ARCHIVE_SHA256", hashlib.sha256(server.archive).hexdigest())
    assert api.fetch(out, seq="Deer").status.tolist() == ["failed"]
    table = api.fetch(out, set_name="otb2013")
    assert [kind for kind, _ in server.requests] == ["gone", "all.zip"] + ["gone"] * (
        48 if is_genuine else 50
    )
    assert table.sequence[table.status == "fetched"].tolist() == ["Deer", "Skiing"] * is_genuine
    assert is_genuine or "its SHA-256 is" in table.detail[0]
    assert not files_in(out / ".fetch")


@pytest.mark.parametrize("given", ["OTB2015.zip", "."])
def test_a_local_copy_of_the_archive_is_unpacked_and_kept(server, out, tmp_path, given):
    (tmp_path / "OTB2015.zip").write_bytes(server.archive)
    succeed("fetch", "--data", out, "--seq", "Deer,Skiing", "--zips", tmp_path / given)
    assert statuses(out) == {"Deer": "present", "Skiing": "present"}
    assert (tmp_path / "OTB2015.zip").read_bytes() == server.archive


@pytest.mark.parametrize("damaged", ["img/0007.jpg", "groundtruth_rect.txt"])
def test_check_names_the_damage_and_its_remedy_mends_it(official_deer, out, tmp_path, damaged):
    assert fetch_deer(out, "--zips", tmp_path).status == 0
    assert "1 present" in fetch_deer(out, "--zips", tmp_path).err
    (out / "Deer" / damaged).write_bytes((out / "Deer" / damaged).read_bytes()[:200])
    (out / "Deer" / "notes.txt").write_text("mine")
    checked = otbrun("check", "--data", out, "--seq", "Deer,Woman")
    assert checked.status == 2
    assert f"; remedy: otbrun fetch --data {out} --seq Deer" in checked.out
    assert f"Woman  missing  remedy: otbrun fetch --data {out} --seq Woman" in checked.out
    assert fetch_deer(out, "--zips", tmp_path).status == 0
    assert "OTB-2013: 1 of 51 present" in succeed("check", "--data", out).out
    assert [path.read_text() for path in out.rglob("notes.txt")] == ["mine"]


@pytest.mark.parametrize("kind", ["sound", "broken", "unlabelled", "relabelled", "class"])
def test_other_data_under_an_otb_name_is_never_moved(official_deer, out, tmp_path, kind):
    folder = out / "deer" / "deer-1" if kind == "class" else out / "Deer"
    write_sequence(folder, 71 if kind == "relabelled" else 90, "{:04d}.jpg")
    if kind == "unlabelled":
        (folder / "groundtruth_rect.txt").unlink()
    elif kind != "sound":
        (folder / "img" / "0007.jpg").write_bytes(b"cut")
    before = files_in(out)
    assert "fetch" not in otbrun("check", "--data", out).out.replace(str(out), "")
    refused = fetch_deer(out, "--zips", tmp_path)
    assert refused.status == 1
    assert "is not known to be OTB's Deer" in refused.err
    assert files_in(out) == before


def test_check_reads_other_data_sets_and_their_labels(tmp_path):
    for name in ("basketball-1", "basketball-6"):
        folder = write_sequence(tmp_path / "basketball" / name, 5, "{:08d}.jpg", truth="groundtruth.txt")
        write_rows(folder / "out_of_view.txt", [[0] * 5])
        write_rows(folder / "full_occlusion.txt", [[0] * (5 if name.endswith("1") else 3)])
    checked = otbrun("check", "--data", tmp_path, "--dataset", "lasot")
    assert checked.status == 2
    assert "basketball-1  present  5 frames\nbasketball-6  damaged" in checked.out
    assert "1 of 280 present" in checked.out
    assert "otbrun fetch" not in checked.out


def test_check_tells_missing_frames_from_damage(tmp_path):
    write_rows(tmp_path / "anno" / "UAV123" / "bike1.txt", walk(5))
    found = api.check(tmp_path, dataset="uav123")
    assert found[["target", "status", "remedy"]].values.tolist() == [["bike1", "missing", ""]]
