"""`tpcf` against OpenCV's CSRT, as whole processes on one core; and its memory over 10,000 frames.

Needs OTB_ROOT and OTB_TUNING.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from measure import data_folder, otbrun, run, show
from runner_speed import Bench

from otbrun.datasets.data import open_data


def against_csrt(out: Path, sequences: dict[str, Path]) -> Iterator[list[str]]:
    for size, folder in sequences.items():
        (target,) = open_data(folder).targets.values()
        ours, theirs = (
            len(target.truth)
            / run(otbrun("track", name, "--data", folder, "--jobs", 1, "--out", out)).seconds
            for name in ("tpcf", "csrt")
        )
        yield [f"{target.name}, {size}", f"{ours:.0f}", f"{theirs:.0f}", f"{ours / theirs:.1f}"]


def main() -> None:
    small, large = data_folder("OTB_ROOT"), data_folder("OTB_TUNING")
    sequences = {"320 x 240": small / "David", "352 x 288": small / "Woman"}
    sequences |= {"640 x 480": large / "BlurCar2", "480 x 640": large / "Human6"}
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), small)
        run(bench.track("tpcf", *bench.clip(8, "small")))  # Compiles it.
        header = ["Sequence", "tpcf", "csrt", "Ratio"]
        show(
            "Frames a second, start-up and decoding included", header, against_csrt(Path(scratch), sequences)
        )
        rows = []
        for frames, kind in ((1_000, "small"), (10_000, "small"), (120, "1080p")):
            cost = run(bench.track("tpcf", *bench.clip(frames, kind)), watch=True)
            rows.append([f"{frames:,}, {kind}", f"{cost.seconds:.1f} s", f"{cost.megabytes:.0f} MB"])
        show("tpcf on videos", ["Frames", "Time", "Peak"], rows)


if __name__ == "__main__":
    main()
