"""`plot`, `report` and `render` as whole processes. Needs OTB_TRUTH, OTB_ROOT and the git history."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from invented import copy_truth, invent_results
from measure import PEER, data_folder, medians, otbrun, released, run, show


def against_others(scratch: Path, truth: Path, trackers: list[Path]) -> Iterator[list[str]]:
    one = scratch / "one" / trackers[0].name
    run(otbrun("export", trackers[0], "--data", truth, "--format", "got10k", "--out", one.parent))
    overall = [
        "plot",
        one,
        "--data",
        truth,
        "--figure",
        "overall",
        "--format",
        "png",
        "--out",
        scratch / "two",
    ]
    everything = ["plot", *trackers[:10], "--data", truth, "--out"]
    old = [*released(scratch), *everything, scratch / "before"]
    for title, ours, other, theirs, repeats in (
        ("The 2 overall plots of 1 tracker", otbrun(*overall), "got10k", [*PEER, "plot", truth, one], 9),
        ("25 figures of 10 trackers in 3 formats", otbrun(*everything, scratch / "all"), "0.2.0", old, 3),
    ):
        own, peer = medians(ours, theirs, repeats=repeats)
        yield [title, f"{own:.2f} s", other, f"{peer:.2f} s", f"{peer / own:.1f}"]


def growth(scratch: Path, truth: Path, trackers: list[Path]) -> Iterator[list[str]]:
    many = copy_truth(scratch / "many", truth, 10)
    inputs = {
        "3 trackers, 51 targets": [*trackers[:3], "--data", truth],
        "30 trackers, 51 targets": [*trackers, "--data", truth],
        "3 trackers, 510 targets": [invent_results(scratch / "on-many", many, 3), "--data", many],
    }
    page, plots = scratch / "report.html", ["--figure", "overall", "--out", scratch / "plots"]
    for title, selection in inputs.items():
        plot, report = medians(
            otbrun("plot", *selection, *plots), otbrun("report", *selection, "--out", page)
        )
        yield [title, f"{plot:.2f} s", f"{report:.2f} s", f"{page.stat().st_size / 1e6:.1f} MB"]


def others(scratch: Path, truth: Path, frames: Path, trackers: list[Path]) -> Iterator[list[str]]:
    ten = [*trackers[:10], "--data"]
    for title, words, out in (
        ("The attribute grids and the radar", ["plot", *ten, truth, "--figure", "grid,radar"], "grid"),
        ("The timelines of OTB_ROOT's targets", ["plot", *ten, frames, "--figure", "frames"], "timelines"),
        ("The report with OTB_ROOT's frames", ["report", *ten, frames], "frames.html"),
        ("A video of Woman", ["render", *ten, frames, "--seq", "Woman"], "woman.mp4"),
        ("A figure of 3 sequences", ["render", *ten, frames, "--seq", "Woman,Deer,Skiing"], "figure.pdf"),
    ):
        yield [title, f"{run(otbrun(*words, '--out', scratch / out)).seconds:.2f} s"]


def main() -> None:
    truth, frames = data_folder("OTB_TRUTH"), data_folder("OTB_ROOT")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        trackers = sorted(invent_results(scratch / "results", truth, 30).iterdir())
        header = ["Task", "otbrun", "Against", "Its time", "Ratio"]
        show("plot, on 51 targets", header, against_others(scratch, truth, trackers))
        header = ["Results", "The overall plots", "The report, no frames", "Its size"]
        show("Ten times the trackers or targets", header, growth(scratch, truth, trackers))
        show("Other drawings, of 10 trackers", ["Task", "Time"], others(scratch, truth, frames, trackers))


if __name__ == "__main__":
    main()
