"""`demo`: the other commands, one after another, on a synthetic benchmark."""

import logging
import shlex
from pathlib import Path

import click

log = logging.getLogger(__name__)

_TRACKERS = ("tpt", "tpcf", "cvt", "csrt")


@click.command()
@click.option("--out", type=Path, default="otbrun-demo", metavar="DIR")
@click.pass_context
def demo(context: click.Context, out: Path) -> int:
    """Track, score and plot a synthetic benchmark.

    It needs no data and no network, and shows the commands that it runs.
    """
    import cv2

    from otbrun.sequences.synthetic import write_benchmark

    trackers = list(_TRACKERS)
    if not hasattr(cv2, "TrackerCSRT"):
        trackers.remove("csrt")
        log.warning("csrt is left out: this OpenCV lacks the contrib modules (opencv-contrib-python)")
    out = out.expanduser()
    data, results = out / "synthetic", out / "results"
    write_benchmark(data)
    log.info("made synthetic sequences in %s; a tracker's first run includes compiling it", data)
    for step in (
        ["track", *trackers, "--out", results],
        ["eval", results],
        ["plot", results, "--out", out / "plots"],
        ["report", results, "--out", out / "report.html"],
    ):
        words = [*map(str, step), "--data", str(data)]
        log.info("$ otbrun %s", shlex.join(words))
        if status := context.find_root().command.main(words, standalone_mode=False):
            return int(status)
    return 0
