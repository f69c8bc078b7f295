"""`track` as a whole process: the runner's own cost, two cores, the first run, long and large videos.

Needs OTB_ROOT.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from measure import Command, data_folder, medians, otbrun, run, show

import otbrun as package
from otbrun.datasets.data import open_data
from otbrun.sequences.frames import stream

IDLE = """
class Idle:
    def init(self, frame, box): self.box = box
    def update(self, frame): return self.box
"""
DECODE = """
import sys, cv2
from otbrun.sequences import dataset, frames
cv2.setNumThreads(1)
for target in dataset.open_data(sys.argv[1]).targets.values():
    for frame in frames.stream(target.footage()): pass
"""
SIZES = {"small": (360, 240), "1080p": (1920, 1080)}


class Bench:
    def __init__(self, scratch: Path, data: Path) -> None:
        self.scratch, self.data = scratch, data
        self.targets = open_data(data).targets
        self.idle = scratch / "idle.py"
        self.idle.write_text(IDLE)

    def track(self, *words: object) -> Command:
        return otbrun("track", *words, "--out", self.scratch / "out", "--force")

    def overhead(self) -> Iterator[list[str]]:
        """The whole command, start-up and files included, less a process that only decodes."""
        frames = sum(len(target.truth) for target in self.targets.values())
        ours = self.track(f"{self.idle}:Idle", "--data", self.data)
        decode = [sys.executable, "-c", DECODE, self.data]
        decoding, whole, parallel = medians(decode, [*ours, "--jobs", 1], ours)
        yield ["decoding alone", f"{decoding:.2f} s"]
        yield ["an idle tracker, one core", f"{whole:.2f} s"]
        yield ["so the runner adds, for each frame", f"{1e3 * (whole - decoding) / frames:.3f} ms"]
        yield ["an idle tracker, all cores", f"{parallel:.2f} s"]

    def cores(self) -> Iterator[list[str]]:
        tasks = ("tpt", None), ("tpcf", None), ("tpt", "Woman"), ("cvt", "Woman"), ("tpcf", "Woman")
        for tracker, seq in tasks:
            words = [tracker, "--data", self.data, *(["--seq", seq] if seq else [])]
            run(self.track(tracker, "--data", self.data, "--seq", "Deer"))  # Compiles it.
            one, two = (run(self.track(*words, "--jobs", jobs)).seconds for jobs in (1, 2))
            yield [
                f"{tracker} on {seq or 'every sequence'}",
                f"{one:.1f} s",
                f"{two:.1f} s",
                f"{one / two:.2f}",
            ]

    def first_run(self) -> Iterator[list[str]]:
        """Run a copy of the package in which nothing can be cached: a file has the name `__pycache__`."""
        site, source = self.scratch / "site", Path(package.__file__).parent
        shutil.copytree(source, site / "otbrun", ignore=shutil.ignore_patterns("__pycache__"))
        for catalogue in source.parent.glob("sequences.yaml"):
            shutil.copy(catalogue, site)
        for module in list(site.rglob("__init__.py")):
            module.with_name("__pycache__").touch()
        clip = self.clip(8, "small")
        for tracker in ("tpt", "cvt", "tpcf"):
            cache = str(self.scratch / f"cache-{tracker}")
            command = self.track(tracker, *clip, "--jobs", 1)
            first, second = (run(command, watch=True, cwd=site, XDG_CACHE_HOME=cache) for _ in range(2))
            yield [tracker, f"{first.seconds:.1f} s", f"{second.seconds:.1f} s", f"{first.megabytes:.0f} MB"]

    def videos(self) -> Iterator[list[str]]:
        clips = [self.clip(120, "small"), self.clip(1200, "small"), self.clip(120, "1080p")]
        for tracker in ("tpt", "cvt"):
            costs = [run(self.track(tracker, *clip), watch=True) for clip in clips]
            yield [tracker, *(f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB" for cost in costs)]

    def clip(self, frames: int, kind: str) -> list[object]:
        """Write Crossing, there and back for as long as it takes, and return the options that track it."""
        target, path = self.targets["Crossing"], self.scratch / f"clip-{frames}-{kind}.mp4"
        size = SIZES[kind]
        images = [cv2.resize(frame[..., ::-1], size) for frame in stream(target.footage())]
        images += images[::-1]
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 30, size)
        for index in range(frames):
            writer.write(images[index % len(images)])
        writer.release()
        box = target.truth[0] * np.tile(np.divide(size, SIZES["small"]), 2) + (1, 1, 0, 0)
        return ["--video", path, "--box", ",".join(map(str, box))]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), data_folder("OTB_ROOT"))
        show("The runner", ["Task", "Time"], bench.overhead())
        show("Cores", ["Task", "One core", "Two cores", "Ratio"], bench.cores())
        show("A read-only installation", ["Tracker", "First run", "Second run", "Peak"], bench.first_run())
        show("Videos", ["Tracker", "120 frames", "1,200 frames", "120 frames at 1080p"], bench.videos())


if __name__ == "__main__":
    main()
