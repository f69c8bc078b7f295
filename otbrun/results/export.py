"""Write results for others: got10k's text, the official `.mat`, and the zips that servers take."""

import io
import logging
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats, format_rows
from otbrun.datasets.base import Attempt, Dataset
from otbrun.datasets.robustness import SRE_LABELS
from otbrun.datasets.target import Target
from otbrun.errors import InputError, MissingResultError, some
from otbrun.files import safe_name
from otbrun.results.align import PlacedRun, distinct_notes, held
from otbrun.results.collection import Collection
from otbrun.results.readers import speed_of
from otbrun.results.run import Run, TrackerResults
from otbrun.store.layout import RunFiles
from otbrun.store.reading import changed_since, refuse_mixture

log = logging.getLogger(__name__)

_MAT_HEADER = b"MATLAB 5.0 MAT-file, written by otbrun".ljust(116)

type Read = list[tuple[Target, list[list[PlacedRun]]]]
"""Each target's runs, by seed."""


def exported(collection: Collection, out: Path, form: str) -> dict[Path, bytes]:
    """Return the contents of the files to write."""
    protocol = collection.protocol
    if form == "got10k" and protocol != "ope":
        raise InputError(f"got10k knows OPE only; export {protocol.upper()} with --format mat")
    is_one_zip = form == "submission" and out.suffix.lower() == ".zip"
    if is_one_zip and len(collection.trackers) > 1:
        raise InputError(f"{out}: a submission is one tracker's; choose it with --trackers, or give a folder")
    contents: dict[Path, bytes] = {}
    for tracker in collection.trackers:
        if not isinstance(tracker, TrackerResults):
            raise InputError(f"{tracker.path}: saved curves hold no boxes to export")
        name, read = safe_name(tracker.name), _read(collection, tracker)
        if form == "submission":
            contents[out if is_one_zip else out / f"{name}.zip"] = _submission(collection, read)
            continue
        if form == "got10k" and collection.dataset.got10k_reads_submission:
            contents |= {
                out / name / file: text.encode() for file, text in _submitted(collection.dataset, read)
            }
            continue
        if len(read[0][1]) > 1:
            log.warning("%s: this format holds one seed, so the first is exported", tracker.name)
        for target, (runs, *_) in read:
            stem = collection.dataset.name_for(form, target)
            if form == "got10k":
                contents.update(_got10k_files(RunFiles(out / name, stem), runs[0]))
            else:
                contents[out / f"{stem}_{name}.mat"] = _mat_file(target, runs, protocol)
    return contents


def _read(collection: Collection, tracker: TrackerResults) -> Read:
    read, notes = [], []
    for target in collection.targets:
        seeds, remarks = collection.read(tracker, target)
        read.append((target, seeds))
        notes += remarks
    records = [p.run.record for _, seeds in read for runs in seeds for p in runs if p.run.record]
    refuse_mixture(tracker.path, records)
    for note in distinct_notes(notes, len(read)) + changed_since(tracker.path, records):
        log.warning("%s: %s", tracker.name, note)
    return read


def _submission(collection: Collection, read: Read) -> bytes:
    dataset, coverage = collection.dataset, collection.coverage
    files = list(_submitted(dataset, read))
    if collection.untracked:
        raise MissingResultError(
            f"no result for {some(collection.untracked)}, and the server wants all; "
            "to export a part all the same, name it with --seq"
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in files:
            member = zipfile.ZipInfo(name)  # Without a date, the same results give the same zip.
            member.external_attr = 0o644 << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
    if not coverage.is_whole:
        log.warning("this is %s; the server wants a whole test set", coverage.label)
    if unchecked := [target.name for target, _ in read if target.length is None]:
        log.warning("without their frames, the count of rows is not checked for %s", some(unchecked))
    return buffer.getvalue()


def _submitted(dataset: Dataset, read: Read) -> Iterator[tuple[str, str]]:
    for target, seeds in read:
        yield from dataset.submission(
            target, [Attempt(_answered(runs[0].rows), _times(runs[0])) for runs in seeds]
        )


def _answered(rows: Floats) -> Floats:
    """A server wants numbers on every row."""
    return np.nan_to_num(held(rows, np.isnan(rows.sum(axis=1))))


def _speed(run: Run, by_frame: bool = False) -> tuple[float | None, Floats | None]:
    try:
        return speed_of(run, by_frame)
    except InputError as error:
        log.warning("%s; its speed is left out", error)
        return None, None


def _times(placed: PlacedRun) -> Floats | None:
    """Each frame's seconds, or else their mean on every row."""
    fps, seconds = _speed(placed.run, by_frame=True)
    if seconds is not None and len(seconds) == len(placed.rows):
        return seconds
    return np.full(len(placed.rows), 1 / fps) if fps else None


def _got10k_files(files: RunFiles, placed: PlacedRun) -> Iterator[tuple[Path, bytes]]:
    """got10k repairs nothing and scores every row of the ground truth, so rows before the start are NaN."""
    if placed.row:
        log.warning("%s: got10k will count the %d frames before the start as misses", files.boxes, placed.row)
    yield files.boxes, format_rows(np.vstack([np.full((placed.row, 4), np.nan), placed.rows])).encode()
    if fps := _speed(placed.run)[0]:
        # got10k averages 1 / time over frames; the mean time on every row makes that the true speed.
        yield files.times, ("0\n" * placed.row + f"{1 / fps:.6g}\n" * len(placed.rows)).encode()


def _mat_file(target: Target, runs: list[PlacedRun], protocol: str) -> bytes:
    from scipy.io import savemat

    cells = np.empty((1, len(runs)), dtype=object)
    for index, placed in enumerate(runs):
        cells[0, index] = {
            "res": placed.rows,
            "type": "rect",
            "len": float(len(placed.rows)),
            "annoBegin": float(target.first_frame),
            "startFrame": float(target.first_frame + placed.row),
            "fps": _speed(placed.run)[0] or 0.0,
        } | ({"shiftType": SRE_LABELS[index]} if protocol == "sre" else {})
    buffer = io.BytesIO()
    savemat(buffer, {"results": cells}, do_compression=True)
    return _MAT_HEADER + buffer.getvalue()[len(_MAT_HEADER) :]  # scipy's header holds the time of day.
