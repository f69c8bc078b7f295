"""The curves that the official MATLAB toolkits save: for each tracker, a row for each target."""

import re
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.base import Dataset
from otbrun.errors import InputError
from otbrun.results.matlab import read_variables
from otbrun.results.run import SavedCurves

_FILE = re.compile(r"(aveSuccessRatePlot_.*)(overlap|error)_(OPE|TRE|SRE)\.mat", re.IGNORECASE)
_FILE_KINDS = {"success": "overlap", "precision": "error"}


def is_curves_file(name: str) -> bool:
    return _FILE.fullmatch(name) is not None


def read_saved_curves(
    files: list[Path], dataset: Dataset, protocol: str, set_size: int | None
) -> tuple[list[SavedCurves], list[str]]:
    """Return the trackers that cover a whole set, and notes on the files that are passed over.

    The files name no targets, so only their count tells the set. Of several, the largest is taken.
    """
    matches = ((file, _FILE.fullmatch(file.name)) for file in files)
    stems = sorted({(file.parent, m[1], m[3]) for file, m in matches if m and m[3].lower() == protocol})
    if not stems or dataset.curves.keys() != _FILE_KINDS.keys():
        return [], []
    sets = {len(subset.names): subset for subset in dataset.subsets.values()}
    pairs = {}
    for folder, head, tail in stems:
        paths = {key: folder / f"{head}{kind}_{tail}.mat" for key, kind in _FILE_KINDS.items()}
        pair = {key: _curves(path, len(dataset.curves[key].thresholds)) for key, path in paths.items()}
        shapes = {tuple((name, len(rows)) for name, rows in curves.items()) for curves in pair.values()}
        if len(shapes) > 1:
            raise InputError(
                f"{paths['success']} and {paths['precision'].name} differ in trackers or targets"
            )
        pairs[paths["success"]] = pair
    sizes = {path: len(next(iter(pair["success"].values()))) for path, pair in pairs.items()}
    whole = [size for size in sizes.values() if size in sets]
    if not whole:
        path, expected = next(iter(sizes)), " or ".join(map(str, sorted(sets))) or "boxes"
        raise InputError(
            f"{path}: curves of {sizes[path]} unnamed targets; expected a whole set's, {expected}"
        )
    size = set_size if set_size in whole else max(whole)
    order, trackers = dataset.saved_curve_order(size), dict[str, SavedCurves]()
    for path, pair in pairs.items():
        for name in pair["success"] if sizes[path] == size else ():
            curves = {key: pair[key][name] for key in pair}
            known = trackers.get(name)  # The toolkit saves a new file whenever a tracker is added.
            if known is None or not all(np.array_equal(known.curves[key], curves[key]) for key in curves):
                label = f"{path.stem}/{name}" if known else name
                trackers[label] = SavedCurves(
                    label, path, list(order or sets[size].names), curves, bool(order)
                )
    notes = [
        f"{path.name} is not read: it has {n} targets, not {size}" for path, n in sizes.items() if n != size
    ]
    return list(trackers.values()), notes


def _curves(path: Path, thresholds: int) -> dict[str, Floats]:
    names, curves = read_variables(path, "nameTrkAll", "aveSuccessRatePlot")
    names = [str(name) for name in np.atleast_1d(np.asarray(names, dtype=object))]
    try:
        shaped: Floats = np.asarray(curves, dtype=float).reshape(len(names), -1, thresholds)
    except TypeError, ValueError:
        shaped = np.empty(0)
    if not shaped.size or np.shape(curves)[-1] != thresholds or not ((shaped >= 0) & (shaped <= 1)).all():
        raise InputError(f"{path}: expected a curve of {thresholds} shares for each tracker and target")
    return dict(zip(names, shaped, strict=True))
