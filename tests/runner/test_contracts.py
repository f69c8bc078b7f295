"""Trackers that follow other toolkits' contracts, laid out as their repositories are."""

import textwrap
from dataclasses import replace

import numpy as np
import pytest
from helpers import FINDER, otbrun, succeed, walk, write_sequence, write_video

from otbrun.runner import command
from otbrun.store.layout import RunFiles
from otbrun.store.reading import read_confidence

REPOSITORY = {
    ".git/HEAD": "",
    "lib/find.py": FINDER,
    "lib/test/base.py": "from lib.find import Finder",
    "lib/test/os_track.py": """
        from .base import Finder
        class OSTrack:
            def __init__(self, params): self.params, self.loads = params, 0
            def initialize_features(self): self.loads += 1
            def initialize(self, image, info):
                assert (self.loads, self.params.debug, list(info)) == (1, 0, ["init_bbox"])
                assert type(info["init_bbox"]) is list
                self.origin, self.finder = info["init_bbox"][0] - 10, Finder()
                self.finder.init(image, None)
                return {"count": 1}
            def track(self, image, info):
                assert list(info) == ["previous_output"]
                count, (x, y, w, h) = info["previous_output"]["count"] + 1, self.finder.update(image)
                box = [x + self.origin, y + self.origin, w, h]
                return {"target_bbox": box, "object_presence_score": 1 / count, "count": count}
        def build(): return OSTrack(type("Params", (), {})())
        """,
    "tools/siam.py": """
        from lib.find import Finder, np
        class Siam(Finder):
            def init(self, image, box):
                assert box == [11, 11, 20, 20]
                super().init(image, box)
            def track(self, image):
                assert image.flags.c_contiguous
                box = np.add(self.update(image[..., ::-1]), (1, 1, 0, 0))
                return {"bbox": list(box), "best_score": np.float32(1 / self.frames)}
        """,
    "siamfc/__init__.py": "from .siamfc import TrackerSiamFC",
    "siamfc/ops.py": "import cv2\ndef read_image(path): return cv2.imread(path)[..., ::-1]",
    "siamfc/siamfc.py": """
        from lib.find import Finder, np
        from . import ops
        class TrackerSiamFC(Finder):
            def track(self, img_files, box, visualize=False):
                self.init(ops.read_image(img_files[0]), box)
                later = [np.add(self.update(ops.read_image(file)), (1, 1, 0, 0)) for file in img_files[1:]]
                return np.array([box, *later]), np.full(len(img_files), 1e-6)
        class Alone:
            def track(self, img_files, box): return TrackerSiamFC().track(img_files, box)
        """,
}


@pytest.fixture
def repository(tmp_path):
    for name, text in REPOSITORY.items():
        path = tmp_path / "repository" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
    write_sequence(tmp_path / "repository" / "Square", 4)
    return tmp_path / "repository"


def rows(folder):
    return np.loadtxt(folder / "Square.txt", delimiter=",")


@pytest.mark.parametrize("name", ["pytracking:{}/lib/test/os_track.py:build", "pysot:{}/tools/siam.py:Siam"])
def test_boxes_and_confidence_come_through(repository, out, name):
    succeed("track", name.format(repository), "--data", repository / "Square", "--out", out, "--name", "t")
    np.testing.assert_array_equal(rows(out / "t"), walk(4))
    confidence = read_confidence(RunFiles(out / "t", "Square"))
    np.testing.assert_allclose(confidence, [np.nan, 1 / 2, 1 / 3, 1 / 4], rtol=1e-5)


def test_the_origin_and_the_subfolder_are_the_data_sets(repository, out, monkeypatch):
    courses = command.dataset_courses(repository / "Square", None, None, None, "ope")
    monkeypatch.setattr(
        command, "dataset_courses", lambda *_: [replace(courses[0], origin=0, subfolder="zero")]
    )
    monkeypatch.chdir(repository)
    succeed("track", "pytracking:lib.test.os_track:build", "--out", out)
    np.testing.assert_array_equal(rows(out / "build" / "zero"), walk(4) - (1, 1, 0, 0))


def test_a_got10k_tracker_with_its_own_loop_gets_paths_and_keeps_its_times(repository, out):
    name = f"got10k:{repository}/siamfc/siamfc.py"
    succeed("track", f"{name}:TrackerSiamFC", "--data", repository / "Square", "--out", out)
    np.testing.assert_array_equal(rows(out / "TrackerSiamFC"), walk(4))
    assert (out / "TrackerSiamFC" / "times" / "Square_time.txt").read_text() == "1e-06\n" * 4
    assert read_confidence(RunFiles(out / "TrackerSiamFC", "Square")) is None
    clip = write_video(repository / "Square.avi", 4)
    succeed("track", f"{name}:Alone", "--video", clip, "--box", "11,11,20,20", "--out", out)
    np.testing.assert_array_equal(rows(out / "Alone"), walk(4))


def test_a_missing_prefix_is_named(repository, out):
    name = f"{repository}/lib/test/os_track.py:build"
    assert "put pytracking:" in otbrun("track", name, "--data", repository / "Square", "--out", out).refusal()
