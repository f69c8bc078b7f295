"""`eval` and `check` as whole processes. Needs OTB_TRUTH and OTB_ROOT."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from invented import copy_truth, invent_results
from measure import data_folder, medians, otbrun, run, show

PEER = [sys.executable, Path(__file__).with_name("got10k_peer.py")]


def against_got10k(scratch: Path, truth: Path) -> Iterator[list[str]]:
    invented, both = invent_results(scratch / "one", truth, 1), scratch / "both" / "tracker0"
    run(otbrun("export", invented, "--data", truth, "--format", "got10k", "--out", both.parent))
    own, peer = medians(otbrun("eval", both, "--data", truth), [*PEER, "score", truth, both], repeats=7)
    yield ["eval, 1 tracker, 51 targets", f"{own:.2f} s", f"{peer:.2f} s", f"{peer / own:.1f}"]


def alone(scratch: Path, truth: Path, frames: Path) -> Iterator[list[str]]:
    ten = invent_results(scratch / "ten", truth, 10)
    tre = invent_results(scratch / "tre", truth, 30, "tre")
    many = invent_results(scratch / "on-many", copy_truth(scratch / "many", truth, 10), 1)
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
        "check, the sequences in OTB_ROOT": otbrun("check", "--data", frames),
    }
    for title, command in commands.items():
        (seconds,) = medians(command)
        yield [title, f"{seconds:.2f} s"]


def main() -> None:
    truth, frames = data_folder("OTB_TRUTH"), data_folder("OTB_ROOT")
    with tempfile.TemporaryDirectory() as scratch:
        show("Against got10k", ["Task", "otbrun", "got10k", "Ratio"], against_got10k(Path(scratch), truth))
        show("Other commands", ["Task", "Time"], alone(Path(scratch), truth, frames))


if __name__ == "__main__":
    main()
