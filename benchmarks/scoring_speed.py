"""`eval`, `plot`, `report` and `render` as whole processes. Needs OTB_TRUTH and OTB_ROOT.

The results are the real ground truth with noise and a drift, so that their size and digits are realistic.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from measure import data_folder, medians, otbrun, run, show

from otbrun.boxes import format_rows, to_file
from otbrun.datasets.data import open_data
from otbrun.sequences.protocols import starts
from otbrun.store.layout import run_folder

PEER = [sys.executable, Path(__file__).with_name("got10k_peer.py")]


def invent_results(out: Path, data: Path, trackers: int, protocol: str = "ope") -> Path:
    rng, dataset = np.random.default_rng(0), open_data(data)
    targets = [
        target for target in dataset.targets.values() if not target.entry or target.belongs_to("otb2013")
    ]
    for number in range(trackers):
        for target in targets:
            for start in starts(target, protocol):
                boxes = target.truth[start.row :].copy()
                boxes[1:] += rng.normal(0, 2, boxes[1:].shape)
                boxes[1:, :2] += rng.normal(0, 2, boxes[1:, :2].shape).cumsum(axis=0)
                folder = run_folder(out / f"tracker{number}", None, protocol, start.label)
                folder.mkdir(parents=True, exist_ok=True)
                (folder / f"{target.name}.txt").write_text(format_rows(to_file(boxes, 1)))
    return out


def against_got10k(scratch: Path, truth: Path) -> Iterator[list[str]]:
    invented, both = invent_results(scratch / "one", truth, 1), scratch / "both" / "tracker0"
    run(otbrun("export", invented, "--data", truth, "--format", "got10k", "--out", both.parent))
    plot = ["--figure", "overall", "--format", "png", "--out", scratch / "plots"]
    for title, ours, theirs in (
        ("eval, 1 tracker, 51 targets", otbrun("eval", both, "--data", truth), "score"),
        ("the same, with the 2 overall plots", otbrun("plot", both, "--data", truth, *plot), "plot"),
    ):
        own, peer = medians(ours, [*PEER, theirs, truth, both], repeats=7)
        yield [title, f"{own:.2f} s", f"{peer:.2f} s", f"{peer / own:.1f}"]


def alone(scratch: Path, truth: Path, frames: Path) -> Iterator[list[str]]:
    ten, page = invent_results(scratch / "ten", truth, 10), scratch / "report.html"
    tre = invent_results(scratch / "tre", truth, 30, "tre")
    for copy in range(10):
        for target in open_data(truth).select("otb2013", None) or ():
            (scratch / "many" / f"Copy{copy}{target.name}").mkdir(parents=True)
            shutil.copyfile(
                target.truth_file, scratch / "many" / f"Copy{copy}{target.name}" / "groundtruth.txt"
            )
    many = invent_results(scratch / "on-many", scratch / "many", 1)
    hundred = invent_results(scratch / "hundred", truth, 100)
    api = "import otbrun, sys; otbrun.evaluate(*sys.argv[1:])"
    commands = {
        "--help": otbrun("--help"),
        "eval, 1 tracker, 510 targets": otbrun("eval", many, "--data", scratch / "many"),
        "eval, 10 trackers": otbrun("eval", ten, "--data", truth),
        "the same by otbrun.evaluate, with its imports": [sys.executable, "-c", api, ten, truth],
        "eval, 100 trackers": otbrun("eval", hundred, "--data", truth),
        "eval, 3 trackers, TRE": otbrun(
            "eval", *sorted(tre.iterdir())[:3], "--data", truth, "--protocol", "tre"
        ),
        "eval, 30 trackers, TRE": otbrun("eval", tre, "--data", truth, "--protocol", "tre"),
        "plot, 10 trackers, 25 figures in 3 formats": otbrun(
            "plot", ten, "--data", truth, "--out", scratch / "plots"
        ),
        "render, 10 trackers on Woman": otbrun(
            "render", ten, "--data", frames, "--seq", "Woman", "--out", scratch / "w.mp4"
        ),
        "check, the sequences in OTB_ROOT": otbrun("check", "--data", frames),
        "report, 10 trackers, with OTB_ROOT's frames": otbrun("report", ten, "--data", frames, "--out", page),
        "report, 10 trackers, 51 targets, no frames": otbrun("report", ten, "--data", truth, "--out", page),
    }
    for title, command in commands.items():
        (seconds,) = medians(command)
        yield [
            title + (f" ({page.stat().st_size / 1e6:.1f} MB)" if "report" in title else ""),
            f"{seconds:.2f} s",
        ]


def main() -> None:
    truth, frames = data_folder("OTB_TRUTH"), data_folder("OTB_ROOT")
    with tempfile.TemporaryDirectory() as scratch:
        show("Against got10k", ["Task", "otbrun", "got10k", "Ratio"], against_got10k(Path(scratch), truth))
        show("Other commands", ["Task", "Time"], alone(Path(scratch), truth, frames))


if __name__ == "__main__":
    main()
