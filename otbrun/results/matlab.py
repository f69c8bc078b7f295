"""The official toolkit's `.mat` files, v5 and v7.3."""

from pathlib import Path
from typing import Any

import numpy as np

from otbrun.errors import InputError
from otbrun.files import check_size
from otbrun.results.result_types import runs_from
from otbrun.results.run import Run

MAX_MEGABYTES = 500


def read_mat_runs(path: Path) -> list[Run]:
    """Read `results`, one struct a run."""
    results = read_variables(path, "results")[0]
    runs = []
    for number, run in enumerate(results if isinstance(results, list | np.ndarray) else [results], 1):
        if not isinstance(run, dict) or "res" not in run:
            raise InputError(f"{path}, run {number}: empty; expected a struct with the field `res`")
        kind, rows = run.get("type"), run["res"]
        if kind is None:
            kind, rows = run.get("transformType"), np.transpose(rows)
        runs += runs_from(path, number, kind, rows, run)
    if not runs:
        raise InputError(f"{path}: `results` is empty; expected one struct a run")
    return runs


def read_variables(path: Path, *names: str) -> list[Any]:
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
