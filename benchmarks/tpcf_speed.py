"""`tpcf` and `tpnet` against OpenCV's CSRT, as whole processes on one core; and their memory.

Needs OTB_ROOT and OTB_TUNING.
"""

import tempfile
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

import cv2
from jpegs import jpeg, write_sequence
from measure import Cost, data_folder, otbrun, run, show

from otbrun import load

OURS = ("tpcf", "tpnet")


def track(name: str, folder: Path, watch: bool = False) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        return run(otbrun("track", name, "--data", folder, "--jobs", 1, "--out", out), watch=watch)


def against_csrt(sequences: dict[str, Path]) -> Iterator[list[str]]:
    for label, folder in sequences.items():
        frames = sum(len(target.truth) for target in load(folder).values())
        *ours, csrt = (frames / track(tracker, folder).seconds for tracker in (*OURS, "csrt"))
        yield [label, f"{csrt:.0f}", *(f"{rate:.0f} ({rate / csrt:.1f} times)" for rate in ours)]


def as_images(source: Path, folder: Path) -> Path:
    """Write a video's frames as JPEG files, which is how OTB holds them."""
    (target,) = load(source).values()
    return write_sequence(folder, map(jpeg, target.frames()), target.truth)


def to_and_fro(source: Path, folder: Path, frames: int, zoom: float = 1) -> Path:
    """Write a sequence that plays the source's first 30 frames forwards and backwards, again and again."""
    (target,) = load(source).values()
    files = [jpeg(cv2.resize(frame, None, fx=zoom, fy=zoom)) for frame in islice(target.frames(), 30)]
    order = list(islice(cycle([*range(29), *range(29, 0, -1)]), frames))
    return write_sequence(folder, (files[index] for index in order), zoom * target.truth[order])


def main() -> None:
    small, large = data_folder("OTB_ROOT"), data_folder("OTB_TUNING")
    with tempfile.TemporaryDirectory() as scratch:
        clips = {
            f"{frames:,} of {size}": to_and_fro(small / "Crossing", Path(scratch, str(frames)), frames, zoom)
            for frames, zoom, size in (
                (60, 5, "1800 x 1200"),
                (1_000, 1, "360 x 240"),
                (10_000, 1, "360 x 240"),
            )
        }
        track("tpnet", Path(scratch, "60"))  # Compiles both, and fetches the weights.
        sequences = {
            "All of OTB_ROOT": small,
            "David, 320 x 240": small / "David",
            "Woman, 352 x 288": small / "Woman",
            "BlurCar2, 640 x 480": as_images(large / "BlurCar2", Path(scratch, "images")),
            "BlurCar2 as H.264": large / "BlurCar2",
        }
        title = "Frames a second, start-up and decoding included"
        show(title, ["Sequence", "csrt", *OURS], against_csrt(sequences))
        costs = {size: [track(name, folder, watch=True) for name in OURS] for size, folder in clips.items()}
        rows = [
            [size, *(f"{c.seconds:.1f} s, {c.megabytes:.0f} MB" for c in row)] for size, row in costs.items()
        ]
        show("Time, and the peak memory of the largest process", ["Frames", *OURS], rows)


if __name__ == "__main__":
    main()
