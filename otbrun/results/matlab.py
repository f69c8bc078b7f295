"""The official toolkit's `.mat` files, v5 and v7.3."""

from pathlib import Path
from typing import Any

import numpy as np

from otbrun.cores import isolated
from otbrun.errors import InputError
from otbrun.files import read_bytes
from otbrun.results.mat5 import read_mat5
from otbrun.results.result_types import runs_from
from otbrun.results.run import Run

MAX_MEGABYTES = 500
_MOST_BYTES = MAX_MEGABYTES * 10**6
_BEST_COMPRESSION = 1032  # Of deflate.
_HDF5_SECONDS = 3.0  # And one more for each megabyte.


def read_mat_runs(path: Path) -> list[Run]:
    """Read `results`, one struct a run."""
    results = read_variables(path, "results")[0]
    runs = []
    for number, run in enumerate(results if isinstance(results, list) else [results], 1):
        if not isinstance(run, dict) or "res" not in run:
            raise InputError(f"{path}, run {number}: empty; expected a struct with the field `res`")
        kind, rows = run.get("type"), run["res"]
        if kind is None:
            kind, rows = run.get("transformType"), rows.T if isinstance(rows, np.ndarray) else None
        runs += runs_from(path, number, kind, rows, run)
    if not runs:
        raise InputError(f"{path}: `results` is empty; expected one struct a run")
    return runs


def read_variables(path: Path, *names: str) -> list[Any]:
    content = read_bytes(path, MAX_MEGABYTES)
    try:
        found = (
            _read_v73(path, names)
            if content.startswith(b"MATLAB 7.3")
            else read_mat5(content, names, _MOST_BYTES)
        )
    except Exception as error:  # A damaged file raises errors of many types.
        raise InputError(
            f"{path}: unreadable ({str(error) or 'cut short'}); expected a MATLAB file"
        ) from error
    if missing := [name for name in names if name not in found]:
        raise InputError(f"{path}: expected a variable named `{missing[0]}`")
    return [found[name] for name in names]


def _read_v73(path: Path, names: tuple[str, ...]) -> dict[str, Any]:
    import h5py

    size = path.stat().st_size
    # Damage can give an array any size, or make references lead in circles.
    allowance = min(_BEST_COMPRESSION * size, _MOST_BYTES)

    def simplify(node: Any) -> Any:
        nonlocal allowance
        allowance -= _BEST_COMPRESSION + getattr(node, "nbytes", 0)
        if allowance < 0:
            raise ValueError("it states more data than it can hold")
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

    def read() -> dict[str, Any]:
        with h5py.File(path, "r") as file:
            return {name: simplify(file[name]) for name in names if name in file}

    try:
        return isolated(read, _HDF5_SECONDS + size / 10**6)
    except ChildProcessError as error:
        raise ValueError("it makes the HDF5 library crash or hang") from error
