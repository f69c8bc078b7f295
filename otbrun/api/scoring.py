"""`evaluate` and `export`, and the first step of every command that shows results."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from otbrun.api.common import Names, listed
from otbrun.cores import cores_to_use
from otbrun.errors import InputError
from otbrun.files import PathLike, Paths, as_path, as_paths

if TYPE_CHECKING:
    from pandas import DataFrame

    from otbrun.results.collection import Collection
    from otbrun.scoring.evaluation import Evaluation

log = logging.getLogger(__name__)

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
    scored = evaluations(results, data, dataset, set_name, seq, protocol, trackers, published, jobs)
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
    contents = exported(
        collection(results, data, dataset, set_name, seq, protocol, trackers), as_path(out), format
    )
    write_files(contents, force)
    return list(contents)


def collections(
    results: Paths,
    data: Paths | None = None,
    dataset: Names = None,
    set_name: Names = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Names = (),
    published: bool = False,
) -> list[Collection]:
    """Find the results on each data folder. Each folder takes the first of the sets that it knows."""
    from otbrun.datasets.data import open_several
    from otbrun.results.collection import Collection, refuse_unknown_trackers

    paths, only, sets = as_paths(results), listed(trackers), listed(set_name)
    folders, datasets = as_paths(data) if data else [None], listed(dataset)
    # A folder counts twice only for two data sets or two sets in it.
    opened = open_several(folders if sets[1:] or datasets[1:] else list(dict.fromkeys(folders)), datasets)
    is_several, found = len(opened) > 1, []
    if not paths:
        raise InputError("no results: name a folder of them")
    if is_several and seq:
        raise InputError("--seq goes with one --data")
    for each in opened:
        chosen = next((name for name in sets if not is_several or each.dataset.subset_named(name)), None)
        if chosen:
            sets.remove(chosen)
        found.append(Collection(paths, each, chosen, seq, protocol, only, is_several))
        for note in found[-1].notes:
            log.warning("%s", note)
    if sets:
        raise InputError(f"--set {sets[0]}: expected a --data of its own that has this set")
    rivals = [name for each in found if published and only for name in each.dataset.published(each.protocol)]
    refuse_unknown_trackers(only, [name for each in found for name in each.names_found] + rivals)
    return found


def collection(
    results: Paths,
    data: Paths | None = None,
    dataset: Names = None,
    set_name: Names = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Names = (),
    published: bool = False,
) -> Collection:
    """The same for a command that takes one data folder."""
    if data and len(as_paths(data)) > 1:
        raise InputError("only `eval` takes several --data")
    return collections(results, data, dataset, set_name, seq, protocol, trackers, published)[0]


def evaluations(
    results: Paths,
    data: Paths | None = None,
    dataset: Names = None,
    set_name: Names = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Names = (),
    published: bool = False,
    jobs: int | None = None,
) -> list[Evaluation]:
    from otbrun.scoring.evaluation import evaluate_collection

    found = collections(results, data, dataset, set_name, seq, protocol, trackers, published)
    return [evaluate_collection(each, published=published, jobs=cores_to_use(jobs)) for each in found]


def evaluation(
    results: Paths,
    data: PathLike | None = None,
    dataset: Names = None,
    set_name: Names = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Names = (),
    published: bool = False,
    jobs: int | None = None,
) -> Evaluation:
    from otbrun.scoring.evaluation import evaluate_collection

    found = collection(results, data, dataset, set_name, seq, protocol, trackers, published)
    return evaluate_collection(found, published=published, jobs=cores_to_use(jobs))
