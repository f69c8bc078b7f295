"""What the runner costs a frame: on its own, beside a tracker that waits, and across to another Python.

Needs OTB_ROOT. Start-up is left out by timing a long and a short run, and taking the difference.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
from measure import Command, data_folder, medians, otbrun, show

from otbrun.datasets.data import open_data
from otbrun.sequences.frames import stream

TRACKERS = """
import time
class Idle:
    def init(self, frame, box): self.box = box
    def update(self, frame): return self.box
class Waits(Idle):
    def update(self, frame): return time.sleep(0.005) or self.box
"""
PLAIN_LOOP = """
import sys, time, cv2
from otbrun.datasets.data import open_data
from otbrun.sequences.frames import stream
cv2.setNumThreads(1)
pause = float(sys.argv[2])
for target in open_data(sys.argv[1]).targets.values():
    for frame in stream(target.footage()): pause and time.sleep(pause)
"""
SLEEPING = "import sys, time\nfor _ in range(int(sys.argv[1])): time.sleep(0.005)"
SHORT, LONG = 20, 420


class Bench:
    def __init__(self, scratch: Path, data: Path) -> None:
        self.scratch, self.data = scratch, data
        self.targets = open_data(data).targets
        (scratch / "trackers.py").write_text(TRACKERS)
        images = [
            cv2.resize(frame[..., ::-1], (1280, 720)) for frame in stream(self.targets["Deer"].footage())
        ]
        encoded = [cv2.imencode(".jpg", image)[1].tobytes() for image in images]
        for frames in SHORT, LONG:
            (folder := scratch / str(frames)).mkdir()
            (folder / "groundtruth_rect.txt").write_text("300,200,90,60\n" * frames)
            for number in range(frames):
                (folder / f"{number + 1:04d}.jpg").write_bytes(encoded[number % len(encoded)])

    def track(self, name: str, data: Path, *words: object) -> Command:
        tracker = f"{self.scratch / 'trackers.py'}:{name}"
        return otbrun("track", tracker, "--data", data, "--out", self.scratch / "out", "--force", *words)

    def overhead(self) -> Iterator[list[str]]:
        """The whole command, with start-up, fingerprints and files, less a process that only decodes."""
        frames = sum(len(target.truth) for target in self.targets.values())
        decode = [sys.executable, "-c", PLAIN_LOOP, self.data, 0]
        decoding, whole = medians(decode, self.track("Idle", self.data, "--jobs", 1))
        yield ["decoding alone", f"{decoding:.2f} s", ""]
        yield ["an idle tracker, one core", f"{whole:.2f} s", ""]
        yield ["so the runner adds, for each frame", f"{1e3 * (whole - decoding) / frames:.3f} ms", "0.2 ms"]

    def large_frames(self) -> Iterator[list[str]]:
        def commands(frames: int) -> list[Command]:
            data, python = self.scratch / str(frames), ["--python", sys.executable]
            return [
                [sys.executable, "-c", SLEEPING, frames],
                [sys.executable, "-c", PLAIN_LOOP, data, 0.005],
                self.track("Waits", data, "--jobs", 1),
                self.track("Waits", data, "--jobs", 1, *python),
                self.track("Idle", data, "--jobs", 1),
                self.track("Idle", data, "--jobs", 1, *python),
            ]

        times = zip(medians(*commands(LONG)), medians(*commands(SHORT)), strict=True)
        sleeping, plain, ours, across, idle, idle_across = (1e3 * (a - b) / (LONG - SHORT) for a, b in times)
        yield ["sleeping 5 ms", f"{sleeping:.2f} ms", ""]
        yield ["a plain loop that decodes, then sleeps", f"{plain / sleeping:.2f} times that", ""]
        yield ["`track`", f"{ours / sleeping:.2f} times that", "1.15"]
        yield ["`track --python`", f"{across / sleeping:.2f} times that", "1.15"]
        yield ["`--python` adds to an idle tracker's frame", f"{idle_across - idle:.2f} ms", "1 ms"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), data_folder("OTB_ROOT"))
        show("The runner", ["Task", "Time", "At most"], bench.overhead())
        show("A frame of 720p JPEGs", ["Task", "Time", "At most"], bench.large_frames())


if __name__ == "__main__":
    main()
