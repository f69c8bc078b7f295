"""The official toolkit's `.mat` files, v5 and v7.3: results and saved curves."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from otbrun.errors import InputError
from otbrun.files import check_size
from otbrun.results.result_types import run_from
from otbrun.results.run import Curves, Loader, Run, TrackerResults
from otbrun.sequences.catalogue import catalogue

MAX_MEGABYTES = 500
CURVES_FILE = re.compile(r"(aveSuccessRatePlot_.*)(overlap|error)_(OPE|TRE|SRE)\.mat", re.IGNORECASE)


def read_mat_runs(path: Path) -> list[Run]:
    """Read `results`, one struct a run."""
    results = _variables(path, "results")[0]
    runs = []
    for number, run in enumerate(results if isinstance(results, list | np.ndarray) else [results], 1):
        if not isinstance(run, dict) or "res" not in run:
            raise InputError(f"{path}, run {number}: empty; expected a struct with the field `res`")
        kind, rows = run.get("type"), run["res"]
        if kind is None:
            kind, rows = run.get("transformType"), np.transpose(rows)
        runs.append(run_from(path, number, kind, rows, run.get("tmplsize"), run.get("fps")))
    if not runs:
        raise InputError(f"{path}: `results` is empty; expected one struct a run")
    return runs


def read_saved_curves(files: list[Path], protocol: str) -> list[TrackerResults]:
    """Read the trackers in the overlap and error files among `files` that belong to a protocol."""
    matches = [(file, match) for file in files if (match := CURVES_FILE.fullmatch(file.name))]
    pairs = {
        tuple(file.with_name(f"{match[1]}{kind}_{match[3]}.mat") for kind in ("overlap", "error"))
        for file, match in matches
        if match[3].lower() == protocol
    }
    order = {entry.name: entry.curve_index - 1 for entry in catalogue().values() if entry.curve_index}
    trackers = []
    for overlap_file, error_file in sorted(pairs):
        success, precision = _curves(overlap_file, len(order), 21), _curves(error_file, len(order), 51)
        if success.keys() != precision.keys():
            raise InputError(f"{overlap_file} and {error_file.name} name different trackers")
        for name in success:
            loaders: dict[str, Loader] = {
                target: partial(Curves, success[name][index], precision[name][index])
                for target, index in order.items()
            }
            trackers.append(TrackerResults(name, overlap_file, {None: loaders}))
    return trackers


def _curves(path: Path, targets: int, thresholds: int) -> dict[str, Any]:
    names, curves = _variables(path, "nameTrkAll", "aveSuccessRatePlot")
    names = [str(name) for name in np.atleast_1d(names)]
    if np.shape(curves)[-2:] != (targets, thresholds) or np.size(curves) != len(names) * targets * thresholds:
        raise InputError(
            f"{path}: curves of shape {np.shape(curves)}; expected {thresholds} thresholds for each tracker "
            f"on the {targets} targets of OTB-2013"
        )
    return dict(zip(names, np.reshape(curves, (-1, targets, thresholds)).astype(float), strict=True))


def _variables(path: Path, *names: str) -> list[Any]:
    check_size(path, MAX_MEGABYTES)
    with path.open("rb") as file:
        is_hdf5 = file.read(10) == b"MATLAB 7.3"
    try:
        found = _read_v73(path, names) if is_hdf5 else _read_v5(path, names)
    except Exception as error:  # Both libraries raise errors of many types on a damaged file.
        raise InputError(f"{path}: unreadable ({error}); expected a MATLAB file") from error
    if missing := [name for name in names if name not in found]:
        raise InputError(f"{path}: expected a variable named `{missing[0]}`")
    return [found[name] for name in names]


def _read_v5(path: Path, names: tuple[str, ...]) -> dict[str, Any]:
    from scipy.io import loadmat

    return loadmat(path, variable_names=names, simplify_cells=True)


def _read_v73(path: Path, names: tuple[str, ...]) -> dict[str, Any]:
    import h5py

    def simplify(node: Any) -> Any:
        if isinstance(node, h5py.Group):
            return {key: simplify(child) for key, child in node.items()}
        if node.attrs.get("MATLAB_empty"):
            return np.empty(0)
        values = node[()].T
        if values.dtype == object:
            return [simplify(node.file[reference]) for reference in values.ravel()]
        if node.attrs.get("MATLAB_class") == b"char":
            return "".join(map(chr, values.ravel()))
        return values.squeeze()

    with h5py.File(path, "r") as file:
        return {name: simplify(file[name]) for name in names if name in file}
