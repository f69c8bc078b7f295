"""How `track` grows: resuming a run of LaSOT's size, ten times the frames, and ten times the variants."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from measure import Command, medians, otbrun, run, show

from otbrun.runner.courses import dataset_courses
from otbrun.runner.job import Outcome
from otbrun.runner.ledger import Ledger
from otbrun.runner.options import TrackOptions
from otbrun.runner.plan import plan_runs
from otbrun.runner.variants import named_variants
from otbrun.runner.worker.loop import COLUMNS
from otbrun.runner.worker.messages import Answer

TARGETS, FRAMES = 280, 685_360
IDLE = """
class Idle:
    def __init__(self, variant=0): pass
    def init(self, frame, box): self.box = box
    def update(self, frame): return self.box
"""


def write_sequence(folder: Path, frames: int, image: bytes) -> Path:
    (folder / "img").mkdir(parents=True)
    (folder / "groundtruth_rect.txt").write_text("30,20,40,30\n" * frames)
    for number in range(frames):
        (folder / "img" / f"{number + 1:08d}.jpg").write_bytes(image)
    return folder


def resuming(scratch: Path) -> Iterator[list[str]]:
    """The frames are empty files and the runs are stored without tracking: resuming opens no frame."""
    data, out, rng = scratch / "large", scratch / "resumed", np.random.default_rng(0)
    for number, rows in enumerate(np.array_split(np.arange(FRAMES), TARGETS)):
        write_sequence(data / f"target-{number}", len(rows), b"")
    courses = dataset_courses(data, None, None, None, "ope")
    for folder, runs in plan_runs(
        named_variants(["tpcf"], {}, {}, None), courses, TrackOptions(out=out)
    ).items():
        folder.mkdir(parents=True)
        ledger = Ledger(folder, runs, force=False, is_remote=False)
        for planned in runs:
            ledger.enter(planned, Outcome(Answer(rng.uniform(1, 500, (planned.length, COLUMNS)).tobytes())))
    command = otbrun("track", "tpcf", "--data", data, "--out", out)
    every, one = medians(command, [*command, "--jobs", 1])
    yield [f"{TARGETS} targets, {FRAMES:,} files", f"{every:.1f} s", f"{one:.1f} s", "5 s"]


def growth(scratch: Path) -> Iterator[list[str]]:
    (scratch / "idle.py").write_text(IDLE)
    image = cv2.imencode(".jpg", np.zeros((360, 640, 3), np.uint8))[1].tobytes()
    data = {
        frames: write_sequence(scratch / f"clip-{frames}", frames, image) for frames in (20, 2_000, 20_000)
    }

    def track(tracker: str, frames: int, *words: object) -> Command:
        return otbrun("track", tracker, "--data", data[frames], "--out", scratch / "out", "--force", *words)

    def grid(key: str, count: int) -> list[str]:
        return ["--grid", f"{key}={','.join(map(str, range(1, count + 1)))}"]

    idle = f"{scratch / 'idle.py'}:Idle"
    tasks = {
        "2,000 frames": [track(idle, frames) for frames in (2_000, 20_000)],
        "4 variants of a user's tracker": [track(idle, 20, *grid("variant", count)) for count in (4, 40)],
        "4 variants of `kcf`": [track("kcf", 20, *grid("sigma", count)) for count in (4, 40)],
    }
    for task, commands in tasks.items():
        usual, tenfold = (run(command, watch=True) for command in commands)
        costs = [f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB" for cost in (usual, tenfold)]
        yield [task, *costs, f"{tenfold.seconds / usual.seconds:.1f}"]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        show(
            "Resuming with nothing to do",
            ["Run", "All cores", "One core", "At most"],
            resuming(Path(scratch)),
        )
        show("Growth", ["Task", "As it is", "Ten times as many", "Ratio of times"], growth(Path(scratch)))


if __name__ == "__main__":
    main()
