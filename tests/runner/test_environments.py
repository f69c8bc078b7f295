"""One tracker in a worker, in an old Python of its own, under a debugger, and on arrays."""

import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import box_files, otbrun, start_otbrun, succeed, walk, write_sequence, write_tracker
from uv import find_uv_bin

import otbrun as api
from otbrun.sequences.footage import find_footage
from otbrun.sequences.frames import stream

NOISY = """
GAIN = float(open(os.path.join(os.path.dirname(__file__), "gain")).read()) + random.random()
class Noisy(Finder):
    def __init__(self, seed, noise):
        super().__init__(noise + np.random.rand() + seed)
        self.kept = []
    def update(self, frame):
        self.kept.append(frame)
        self.confidence = float(self.kept[0].mean())
        x, y, w, h = super().update(frame)
        return None if self.frames == 3 else (x + GAIN, y + frame.std(), w + self.kept[0].argmax() % 7, h)
"""
STOPS = """
class Stops(Finder):
    def update(self, frame):
        print("before the break")
        answer = 6 * 7
        breakpoint()
        raise KeyError("on purpose")
"""


@pytest.fixture(scope="module")
def old_python(tmp_path_factory):
    """An environment with NumPy 1 and nothing else, in the oldest Python at hand."""
    folder, uv = tmp_path_factory.mktemp("old") / "venv", find_uv_bin()
    for python in [*Path.home().glob(".pyenv/versions/3.8.*/bin/python"), "3.8", ">=3.9,<3.13"]:
        if subprocess.run([uv, "venv", "-q", "--no-python-downloads", "-p", python, folder]).returncode == 0:
            break
    subprocess.run([uv, "pip", "install", "-q", "-p", folder, "numpy<2"], check=True)
    return folder


def test_the_boxes_are_the_same_wherever_a_tracker_runs(old_python, tmp_path):
    sequence = write_sequence(tmp_path / "Square", 9, "{:04d}.jpg")
    (tmp_path / "gain").write_text("2")
    name = f"{write_tracker(tmp_path, NOISY)}:Noisy"
    command = ["track", name, "--data", sequence, "--param", "noise=3", "--seed", 4, "--out"]
    ways = {"worker": [], "python": ["--python", old_python], "debug": ["--debug"]}
    for way, words in ways.items():
        succeed(*command, tmp_path / way, *words)
    assert box_files(tmp_path / "worker") == box_files(tmp_path / "python") == box_files(tmp_path / "debug")
    assert len({(tmp_path / way / "Noisy/confidence/Square.value").read_text() for way in ways}) == 1
    frames = stream(find_footage(sequence, 9))
    boxes = api.follow(name, frames, (10, 10, 20, 20), params={"noise": np.int8(3)}, seed=4)
    stored = np.loadtxt(tmp_path / "python" / "Noisy" / "Square.txt", delimiter=",")
    np.testing.assert_allclose(np.add(boxes, (1, 1, 0, 0)), stored, atol=5e-5)
    assert np.isnan(boxes).any(axis=1).tolist() == [False] * 2 + [True] + [False] * 6
    record = json.loads((tmp_path / "python" / "Noisy" / "records" / "Square.json").read_text())
    assert (record["versions"]["numpy"][0], "cv2" in record["versions"]) == ("1", False)
    assert list(record["dependencies"]["files"]) == ["gain", "mine.py"]
    assert "skipped 1 run" in succeed(*command, tmp_path / "python").err


def test_failures_in_another_python_cost_one_run(old_python, data, out, tmp_path):
    code = """
        class Crashes(Finder):
            def update(self, frame):
                if self.frames == 25:
                    print("last words")
                    os._exit(3)
                return super().update(frame)
        """
    (write_sequence(data / "Cut", 5) / "img" / "0004.png").write_bytes(b"no image")
    runs = api.track(f"{write_tracker(tmp_path, code)}:Crashes", data, out=out, python=old_python, jobs=1)
    assert dict(zip(runs.target, runs.status, strict=True)) == {
        "Cut": "unreadable",
        "Long": "failed",
        "Short": "done",
    }
    assert "0004.png" in runs.problem[0]
    assert "exit status 3" in runs.problem[1]
    assert "last words" in (out / "Crashes" / "logs" / "Long.log").read_text()
    np.testing.assert_array_equal(np.loadtxt(runs.file[2], delimiter=","), walk(22))


def test_an_environment_without_numpy_gets_one_line(finder, data, out, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    refusal = otbrun("track", finder, "--data", data, "--out", out, "--python", tmp_path / "bare").refusal()
    assert "expected Python 3.8 or later with NumPy (ModuleNotFoundError" in refusal
    assert "--python is for" in otbrun("track", "kcf", "--data", data, "--python", sys.executable).refusal()


def test_debug_shows_prints_takes_commands_and_stops_at_the_first_failure(old_python, data, out, tmp_path):
    command = ["track", f"{write_tracker(tmp_path, STOPS)}:Stops", "--data", data, "--out", out, "--debug"]
    with start_otbrun(*command, "--python", old_python, stdin=subprocess.PIPE) as process:
        messages = process.communicate("p answer + 1\ncontinue\n", timeout=60)[1]
    assert process.returncode == 1
    assert [messages.count(words) for words in ("before the break", "(Pdb) 43", "Traceback")] == [1, 1, 1]
    assert "Stops on Long failed: KeyError on frame 2" in messages


class Still:
    def __init__(self, shift=0):
        self.shift = shift

    def init(self, frame, box):
        self.box = np.array(box)

    def update(self, frame):
        frame[:] = 0
        return self.box + self.shift


def test_follow_takes_a_class_a_function_or_an_instance_and_leaves_the_caller_alone():
    frames, state = np.full((2, 30, 40, 3), 9, np.uint8), random.getstate()
    for tracker, params in (Still, {"shift": 2}), (lambda: Still(2), None), (Still(2), None):
        assert api.follow(tracker, frames, [1, 2, 3, 4], params=params).tolist() == [
            [1, 2, 3, 4],
            [3, 4, 5, 6],
        ]
    assert (frames.min(), random.getstate()) == (9, state)


FRAMES = np.zeros((2, 30, 40, 3), np.uint8)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"tracker": 3}, "expected a class with init"),
        ({"tracker": "tppt"}, "did you mean tpt"),
        ({"tracker": Still("x"), "params": {"shift": 1}}, "no parameter shift"),
        ({"tracker": Still(np.nan)}, "expected x, y, w, h or None"),
        ({"frames": []}, "at least one"),
        ({"frames": "clip.mp4"}, "H x W x 3 arrays"),
        ({"frames": FRAMES[0]}, "frame 1: uint8 of shape"),
        ({"frames": FRAMES / 255}, "frame 1: float64"),
        ({"frames": [FRAMES[0], FRAMES[1, :9]]}, "frame 2"),
        ({"box": (1, 2, 0, 4)}, "above 0"),
        ({"box": "1,2,3,4"}, "expected x, y, w, h"),
        ({"box": (40, 2, 3, 4)}, "outside the 40 x 30 frames"),
        ({"seed": -1}, "seed"),
    ],
)
def test_follow_refuses_what_is_wrong(wrong, message):
    with pytest.raises(api.InputError, match=message):
        api.follow(**{"tracker": Still, "frames": FRAMES, "box": (1, 2, 3, 4)} | wrong)
