"""`evaluate` and `export`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Literal

from otbrun.api.common import Names
from otbrun.api.selection import Selection
from otbrun.errors import InputError
from otbrun.files import PathLike, Paths, as_path

if TYPE_CHECKING:
    from pandas import DataFrame


VIEWS = ("overall", "attribute", "target", "losses")
EXPORT_FORMATS = ("got10k", "mat", "submission")


def evaluate(
    results: Paths,
    data: Paths | None = None,
    *,
    dataset: Names = None,
    set_name: Names = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Names = (),
    published: bool = False,
    by: Literal["overall", "attribute", "target", "losses", "curve", "frame"] = "overall",
    jobs: int | None = None,
    baseline: PathLike | None = None,
    tolerance: float | None = None,
    target_tolerance: float | None = None,
) -> DataFrame:
    """Score results, best first. The index is the tracker, with whatever `by` asks for.

    With a `baseline`, the column `regressed` says whose scores fell, `attrs["passed"]` whether the gate
    passed, and `attrs["changes"]` what moved.
    """
    from otbrun.api.data_frames import scores_frame
    from otbrun.scoring.regression import Gate

    gate = Gate(as_path(baseline), tolerance, target_tolerance) if baseline else None
    scored = Selection(results, data, dataset, set_name, seq, protocol, trackers, published).evaluations(jobs)
    table = scores_frame(scored, by)
    if gate:
        changes = gate.changes(scored)
        table["regressed"] = table.index.get_level_values("tracker").isin(
            [c.tracker for c in changes if c.regressed]
        )
        table.attrs = {"passed": not any(c.regressed for c in changes), "changes": list(map(str, changes))}
    return table


def export(
    results: Paths,
    data: PathLike | None = None,
    *,
    out: PathLike,
    format: Literal["got10k", "mat", "submission"],
    dataset: str | None = None,
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Names = (),
    force: bool = False,
) -> list[Path]:
    """Write results for got10k, for the official MATLAB toolkit or for a server, and return the files."""
    from otbrun.output.guard import write_files
    from otbrun.results.export import exported

    if format not in EXPORT_FORMATS:
        raise InputError(f"unknown format {format}: expected {', '.join(EXPORT_FORMATS)}")
    found = Selection(results, data, dataset, set_name, seq, protocol, trackers).collection()
    contents = exported(found, as_path(out), format)
    write_files(contents, force)
    return list(contents)
