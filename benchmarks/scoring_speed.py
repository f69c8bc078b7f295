"""`eval`, `export`, `check` and the arrays, as whole processes.

Needs OTB_TRUTH, OTB_ROOT, OTB_SETS and the git history.
"""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from invented import copy_truth, invent_results, repeat_tracker
from measure import PEER, Command, data_folder, medians, otbrun, released, run, show


def python(code: str, *arguments: object) -> Command:
    return [sys.executable, "-c", f"import sys, otbrun; a, b = sys.argv[1:]; {code}", *arguments]


def against_others(scratch: Path, truth: Path, sets: Path, on_lasot: list[Path]) -> Iterator[list[str]]:
    one, lasot = scratch / "both" / "tracker0", sets / "lasot" / "dataset"
    invented = invent_results(scratch / "one", truth, 1)
    run(otbrun("export", invented, "--data", truth, "--format", "got10k", "--out", one.parent))
    real = repeat_tracker(
        Path(shutil.copytree(sets / "lasot" / "results" / "ATOM", scratch / "real" / "ATOM")), 20
    )
    for title, trackers, data in (
        ("1 tracker, OTB-2013", [one], truth),
        ("1 tracker, LaSOT", on_lasot[:1], lasot),
        ("20 trackers, LaSOT", on_lasot[:20], lasot),
        ("20 trackers, LaSOT, ATOM's whole numbers", real, lasot),
    ):
        commands = otbrun("eval", *trackers, "--data", data), [*PEER, "score", data, *trackers]
        yield compared(title, "got10k", *medians(*commands, repeats=3 if trackers[1:] else 7))
    tre = repeat_tracker(invent_results(scratch / "tre", truth, 1, "tre") / "tracker0", 30)
    words = ["eval", *tre, "--data", truth, "--protocol", "tre"]
    yield compared("30 trackers, TRE", "0.2.0", *medians(otbrun(*words), [*released(scratch), *words]))


def compared(title: str, other: str, own: float, theirs: float) -> list[str]:
    return [title, f"{own:.2f} s", other, f"{theirs:.2f} s", f"{theirs / own:.1f}"]


def growth(scratch: Path, truth: Path, sets: Path, on_lasot: list[Path]) -> Iterator[list[str]]:
    lasot, few, many = sets / "lasot" / "dataset", *(copy_truth(scratch / f"x{n}", truth, n) for n in (1, 10))
    on_few, on_many = (invent_results(data.with_suffix(".out"), data, 1) for data in (few, many))
    inputs = [(on_few, few), (on_many, many)]
    score = "[otbrun.score(t.truth, t) for t in otbrun.load(b).values()]"
    for title, commands in {
        "eval on LaSOT: 10 and 100 trackers": [
            otbrun("eval", *on_lasot[:n], "--data", lasot) for n in (10, 100)
        ],
        "eval: 51 and 510 targets": [otbrun("eval", results, "--data", data) for results, data in inputs],
        "evaluate(by='frame'): the same": [python("otbrun.evaluate(a, b, by='frame')", *i) for i in inputs],
        "load and score: the same": [python(score, *i) for i in inputs],
    }.items():
        small, large = (run(command) for command in commands)
        peak = run(commands[1], watch=True).megabytes
        yield [title, f"{small.seconds:.2f} s", f"{large.seconds:.2f} s", f"{peak:.0f} MB"]


def others(scratch: Path, frames: Path, truth: Path, sets: Path) -> Iterator[list[str]]:
    def on(*keys: str) -> list[object]:
        return [
            *(sets / k / "results" for k in keys),
            *(w for k in keys for w in ("--data", sets / k / "dataset")),
        ]

    got10k, archive = sets / "got10k", Path(__file__).parents[1] / "results" / "reference" / "boxes.zip"
    submit = [got10k / "submission_example", "--data", got10k / "dataset" / "test", "--out", scratch]
    for title, command in {
        "--help": otbrun("--help"),
        "eval, 2 trackers' .mat files on UAV123": otbrun("eval", *on("uav123")),
        "eval, 2 trackers on GOT-10k val": otbrun("eval", *on("got10k"), "--set", "val"),
        "eval, a table of LaSOT, UAV123, TC128 and DTB70": otbrun(
            "eval", *on("lasot", "uav123", "tc128", "dtb70")
        ),
        "eval of boxes.zip, with --published": otbrun("eval", archive, "--data", truth, "--published"),
        "export, a GOT-10k submission": otbrun("export", *submit, "--format", "submission"),
        "check, the sequences in OTB_ROOT": otbrun("check", "--data", frames),
    }.items():
        yield [title, f"{medians(command)[0]:.2f} s"]


def main() -> None:
    truth, frames, sets = map(data_folder, ("OTB_TRUTH", "OTB_ROOT", "OTB_SETS"))
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        on_lasot = repeat_tracker(
            invent_results(scratch / "lasot", sets / "lasot" / "dataset", 1) / "tracker0", 100
        )
        header = ["Results", "otbrun", "Against", "Its time", "Ratio"]
        show("eval", header, against_others(scratch, truth, sets, on_lasot))
        header = ["Task", "Usual", "Ten times", "Its largest process"]
        show("Ten times the trackers or targets", header, growth(scratch, truth, sets, on_lasot))
        show("Other commands", ["Task", "Time"], others(scratch, frames, truth, sets))


if __name__ == "__main__":
    main()
