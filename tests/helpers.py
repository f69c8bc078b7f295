"""What the tests share: running a command, and making small sequences, results and trackers."""

import json
import subprocess
import sys
import textwrap
import time
from dataclasses import dataclass

import cv2
import numpy as np
from click.testing import CliRunner

from otbrun.cli import main

AWKWARD = "_<!--<script><img src=x>$^$"
"""A name that is markup or a formula to most programs."""


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refusal(self):
        """Return the one line with which bad input was refused."""
        errors = [line for line in self.err.splitlines() if line.startswith("error: ")]
        assert (self.status, len(errors), self.out) == (2, 1, ""), self
        assert "Traceback" not in self.err
        return errors[0]


def otbrun(*words):
    """Run a command in this process."""
    with CliRunner().isolation() as (out, err, _):
        try:
            main([str(word) for word in words])
        except SystemExit as end:
            sys.stdout.flush()
            return Finished(end.code, out.getvalue().decode(), err.getvalue().decode())


def succeed(*words):
    finished = otbrun(*words)
    assert finished.status == 0, finished.err
    return finished


def start_otbrun(*words, **options):
    """Start a command as a process of its own."""
    command = [sys.executable, "-m", "otbrun", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def scores(results, data, *options):
    return otbrun("eval", results, "--data", data, "--format", "json", *options).json["trackers"]


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def walk(frames):
    """The 1-based boxes of a square that moves a pixel a frame, there and back."""
    return np.array([[11 + abs((n + 30) % 60 - 30), 11, 20, 20] for n in range(frames)], dtype=float)


def write_rows(path, rows, separator=","):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(separator.join(f"{value:g}" for value in row) + "\n" for row in rows))
    return path


def draw(box):
    """A red square on black, in OpenCV's colour order."""
    x, y, w, h = (int(value) for value in box)
    image = np.zeros((48, 64, 3), np.uint8)
    image[y - 1 : y - 1 + h, x - 1 : x - 1 + w] = (0, 0, 255)
    return image


def write_sequence(folder, frames=25, name="{:04d}.png", first=1, truth="groundtruth_rect.txt"):
    (folder / "img").mkdir(parents=True)
    for number, box in enumerate(walk(frames), first):
        path = folder / "img" / name.format(number)
        path.write_bytes(cv2.imencode(path.suffix, draw(box))[1].tobytes())
    write_rows(folder / truth, walk(frames))
    return folder


def write_video(path, frames):
    path.parent.mkdir(parents=True, exist_ok=True)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"FFV1"), 30, (64, 48))
    for box in walk(frames):
        writer.write(draw(box))
    writer.release()
    return path


FINDER = """
import os, random, time
import numpy as np

class Finder:
    '''Finds the red square exactly, if frames are RGB and boxes 0-based.'''

    def __init__(self, noise=0.0, pause=0.0):
        self.noise, self.pause = noise, pause

    def init(self, frame, box):
        self.frames = 1

    def update(self, frame):
        self.frames += 1
        time.sleep(self.pause)
        ys, xs = np.nonzero(frame[..., 0] > 127)
        return xs.min() + self.noise * random.random(), ys.min() + self.noise * np.random.rand(), 20, 20
"""


def write_tracker(folder, extra="", name="mine.py"):
    path = folder / name
    path.write_text(FINDER + textwrap.dedent(extra))
    return path


def box_files(folder):
    """Return the contents of every result file under a folder, by its path there."""
    paths = [path.relative_to(folder) for path in sorted(folder.rglob("*.txt"))]
    visible = [path for path in paths if not any(part.startswith((".", "times")) for part in path.parts)]
    return {path.as_posix(): (folder / path).read_bytes() for path in visible}
