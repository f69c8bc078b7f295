"""Write results for other toolkits: got10k's text and the official `.mat`."""

import io
import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.io import savemat

from otbrun.boxes import format_rows, to_file
from otbrun.errors import InputError
from otbrun.files import atomic, safe_name
from otbrun.results.align import PlacedRun
from otbrun.results.collection import Collection
from otbrun.results.run import Curves
from otbrun.sequences.protocols import SRE_LABELS
from otbrun.sequences.target import Target
from otbrun.store.layout import RunFiles

log = logging.getLogger(__name__)

_GOT10K_NAMES = {"Human4-2": "Human4"} | {
    f"{folder}-{number}": f"{folder}.{number}" for folder in ("Jogging", "Skating2") for number in (1, 2)
}
_MAT_HEADER = b"MATLAB 5.0 MAT-file, written by otbrun".ljust(116)


def export_results(collection: Collection, out: Path, form: str, force: bool) -> list[Path]:
    """Write each tracker's first seed. Nothing is written if a different file is in the way."""
    protocol = collection.coverage.protocol
    if form not in ("got10k", "mat"):
        raise InputError(f"unknown format {form}: expected got10k or mat")
    if form == "got10k" and protocol != "ope":
        raise InputError(f"got10k knows OPE only; export {protocol.upper()} with --format mat")
    contents: dict[Path, bytes] = {}
    for tracker in collection.trackers:
        name = safe_name(tracker.name)
        if len(tracker.seeds) > 1:
            log.warning("%s: these formats hold one seed, so the first is exported", tracker.name)
        for target, runs in collection.read(tracker, next(iter(tracker.seeds)), []):
            if isinstance(runs, Curves):
                raise InputError(f"{tracker.path}: saved curves hold no boxes to export")
            if form == "got10k":
                contents.update(_got10k_files(out / name, target, runs[0]))
            else:
                contents[out / f"{_matlab_name(target)}_{name}.mat"] = _mat_file(target, runs, protocol)
    for path, content in contents.items():
        if not force and path.exists() and path.read_bytes() != content:
            raise InputError(
                f"{path}: another file is here; choose another --out, or replace it with --force"
            )
    for path, content in contents.items():
        with atomic(path) as partial:
            partial.write_bytes(content)
    return list(contents)


def _got10k_files(folder: Path, target: Target, placed: PlacedRun) -> Iterator[tuple[Path, bytes]]:
    """got10k repairs nothing and scores every row of the ground truth, so rows before the start are NaN."""
    files = RunFiles(folder, _GOT10K_NAMES.get(target.name, target.name))
    if placed.row:
        log.warning("%s: got10k will count the %d frames before the start as misses", files.boxes, placed.row)
    yield (
        files.boxes,
        format_rows(to_file(np.vstack([np.full((placed.row, 4), np.nan), placed.repaired()]), 1)).encode(),
    )
    if placed.run.fps:
        # got10k averages 1 / time over frames; the mean time on every row makes that the true speed.
        yield files.times, ("0\n" * placed.row + f"{1 / placed.run.fps:.6g}\n" * len(placed.boxes)).encode()


def _matlab_name(target: Target) -> str:
    """Spell a target as the 2013 toolkit does, since file names are case-sensitive on Linux."""
    if not target.belongs_to("otb2013"):
        return target.name
    if target.name.startswith(("FaceOcc", "FleetFace")):
        return target.name.lower()
    return target.name[0].lower() + target.name[1:]


def _mat_file(target: Target, runs: list[PlacedRun], protocol: str) -> bytes:
    cells = np.empty((1, len(runs)), dtype=object)
    for index, placed in enumerate(runs):
        cells[0, index] = {
            "res": placed.repaired() + np.array([1, 1, 0, 0]),
            "type": "rect",
            "len": float(len(placed.boxes)),
            "annoBegin": float(target.first_frame),
            "startFrame": float(target.first_frame + placed.row),
            "fps": placed.run.fps or 0.0,
        } | ({"shiftType": SRE_LABELS[index]} if protocol == "sre" else {})
    buffer = io.BytesIO()
    savemat(buffer, {"results": cells}, do_compression=True)
    return _MAT_HEADER + buffer.getvalue()[len(_MAT_HEADER) :]  # scipy's header holds the time of day.
