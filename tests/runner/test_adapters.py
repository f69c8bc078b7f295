"""Other people's trackers, through the real packages."""

import shlex
import sys

import numpy as np
import pytest
from helpers import box_files, otbrun, scores, succeed, walk, write_tracker, write_video

from otbrun.sequences.synthetic import write_sequence

GOT10K = """
from got10k.trackers import Tracker
class Theirs(Tracker):
    def __init__(self, width):
        super().__init__("Theirs")
        self.width = width
    def init(self, image, box):
        assert image.mode == "RGB" and box.tolist() == [11, 11, 20, 20]
    def update(self, image):
        left, top, _, _ = image.getchannel("R").getbbox()
        return np.array([left + 1, top + 1, self.width, 20])
"""

TRAX = """
import sys, cv2, trax, trax.image, trax.region, trax.server
def pixels(image):
    if image.type() == "memory":
        return image.array()
    data = open(image.path(), "rb").read() if image.type() == "path" else image.buffer()
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR_RGB)

with trax.server.Server([sys.argv[1]], [sys.argv[2]]) as server:
    finder = Finder()
    while (request := server.wait()).type != "quit":
        frame = pixels(request.image["color"])
        if request.type == "initialize":
            if request.properties.get("crash", None):
                print("no weights found", file=sys.stderr, flush=True)
                os._exit(7)
            finder.init(frame, None)
            first = request.objects[0][0]
            assert (first.bounds()[:2] if sys.argv[1] == "rectangle" else first.get(0)) == (10, 10)
        x, y, w, h = map(float, finder.update(frame))
        corners = [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]
        region = trax.region.Rectangle.create(x, y, w, h)
        if sys.argv[1] == "polygon":
            region = trax.region.Polygon.create(corners)
        if finder.frames == 9:
            print("lost it", flush=True)
            region = trax.region.Special.create(0)
        server.status([(region, {})])
"""


def assert_perfect(folder):
    np.testing.assert_array_equal(np.loadtxt(folder / "Long.txt", delimiter=","), walk(30))


def trax(tmp_path, *formats):
    return "trax:" + shlex.join([sys.executable, str(write_tracker(tmp_path, TRAX, "my child.py")), *formats])


def test_a_got10k_tracker_runs_unmodified(data, out, tmp_path):
    name = f"{write_tracker(tmp_path, GOT10K)}:Theirs"
    options = ["--data", data / "Long", "--out", out, "--param", "Theirs.width=20"]
    assert "name it as got10k:" in otbrun("track", name, *options).refusal()
    succeed("track", f"got10k:{name}", "got10k:got10k.trackers:IdentityTracker", *options)
    assert_perfect(out / "Theirs")
    assert (out / "IdentityTracker" / "Long.txt").read_text() == "11,11,20,20\n" * 30


@pytest.mark.parametrize("formats", [("rectangle", "path"), ("polygon", "memory"), ("rectangle", "buffer")])
def test_a_trax_tracker_runs_as_a_child(data, out, tmp_path, formats):
    succeed("track", trax(tmp_path, *formats), "--data", data / "Long", "--out", out)
    expected = walk(30)
    expected[7] = np.nan
    np.testing.assert_array_equal(np.loadtxt(out / "my child" / "Long.txt", delimiter=","), expected)
    assert (out / "my child" / "logs" / "Long.log").read_text() == "lost it\n"


def test_a_dead_trax_child_is_reported_with_its_status_and_its_words(data, out, tmp_path):
    finished = otbrun(
        "track", trax(tmp_path, "rectangle", "path"), "--data", data, "--out", out, "--param", "crash=1"
    )
    assert finished.status == 1
    assert finished.err.count("exit status 7") == 2
    assert "no weights found" in (out / "my child" / "logs" / "Long.log").read_text()


def test_a_module_and_an_installed_package_are_found(data, out, tmp_path, monkeypatch):
    package, metadata = tmp_path / "site" / "theirs", tmp_path / "site" / "theirs-1.0.dist-info"
    for folder in (package, metadata):
        folder.mkdir(parents=True)
    write_tracker(package, name="core.py")
    (package / "__init__.py").write_text("from .core import Finder\n")
    (metadata / "METADATA").write_text("Name: theirs\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[otbrun.trackers]\nsquare = theirs:Finder\n")
    monkeypatch.syspath_prepend(package.parent)
    command = ["track", "square", "theirs.core:Finder", "--data", data, "--out", out]
    succeed(*command)
    assert_perfect(out / "square")
    assert_perfect(out / "Finder")
    assert "square: theirs:Finder" in succeed("trackers").out
    write_tracker(package, "GAIN = 2", name="core.py")
    assert "theirs/core.py changed" in otbrun(*command).refusal()


def test_opencvs_trackers_follow_a_target_whichever_runs_came_before(tmp_path):
    for seed in (0, 1):
        write_sequence(tmp_path / "data" / f"S{seed}", "Lighting", 8, seed)
    for jobs in (1, 2):
        succeed(
            "track",
            "csrt",
            "kcf",
            "mil",
            "--data",
            tmp_path / "data",
            "--out",
            tmp_path / str(jobs),
            "-j",
            jobs,
        )
    succeed("track", "mil", "--data", tmp_path / "data" / "S1", "--out", tmp_path / "alone")
    assert box_files(tmp_path / "1") == box_files(tmp_path / "2")
    assert box_files(tmp_path / "alone").items() < box_files(tmp_path / "1").items()
    assert all(tracker["auc"] > 0.7 for tracker in scores(tmp_path / "1", tmp_path / "data").values())


MASKS = """
import cv2, trax, trax.server
with trax.server.Server(["mask"], ["path"]) as server:
    paths = []
    while (request := server.wait()).type != "quit":
        paths.append(request.image["color"].path())
        assert paths[-1].endswith(".png") and cv2.imread(paths[0])[10, 10, 2] == 255
        if request.type == "initialize":
            assert cv2.boundingRect(request.objects[0][0].array(True))[:2] == (10, 10)
        mask = np.ascontiguousarray(cv2.imread(paths[-1])[4:, 6:, 2] // 255 * (len(paths) != 3))
        server.status([(trax.region.Mask.create(mask, 6, 4), {"confidence": str(1 / len(paths))})])
"""


def test_a_trax_tracker_may_answer_with_masks_and_read_an_earlier_path(out, tmp_path):
    name = "trax:" + shlex.join([sys.executable, str(write_tracker(tmp_path, MASKS))])
    succeed(
        "track", name, "--video", write_video(tmp_path / "c.avi", 5), "--box", "11,11,20,20", "--out", out
    )
    expected = walk(5)
    expected[2] = np.nan
    np.testing.assert_array_equal(np.loadtxt(out / "mine" / "c.txt", delimiter=","), expected)
    assert (out / "mine" / "confidence" / "c.value").read_text() == "nan\n0.5\n0.333333\n0.25\n0.2\n"


@pytest.mark.parametrize("name", ["csrt", "kcf"])
def test_without_opencvs_contrib_modules_a_tracker_says_so(data, out, monkeypatch, name):
    monkeypatch.delattr(f"cv2.Tracker{name.upper()}")
    assert "needs OpenCV's contrib" in otbrun("track", "mil", name, "--data", data, "--out", out).refusal()
    assert not out.exists()
    assert f"{name} needs OpenCV's contrib" in succeed("trackers", name).out


def test_a_trax_script_that_is_edited_while_it_runs_stops_the_command(data, out, tmp_path):
    name = trax(tmp_path, "rectangle", "path")
    write_tracker(tmp_path, "open(__file__, 'a').write('GAIN = 2\\n')\n" + TRAX, "my child.py")
    assert (
        "my child.py changed while" in otbrun("track", name, "--data", data / "Short", "--out", out).refusal()
    )
