"""Results as text: our own, checked against their records, and those of got10k, pysot and pytracking."""

import logging
from pathlib import Path

import numpy as np

from otbrun.errors import InputError, MissingResultError
from otbrun.files import check_size
from otbrun.results.layout import RunFiles
from otbrun.results.record import Record, read_record
from otbrun.results.run import Run
from otbrun.sequences.boxfile import MAX_MEGABYTES, checksum, read_boxes

log = logging.getLogger(__name__)

TEXT_SUFFIXES = (".txt", ".csv", ".tsv")


def read_text_run(path: Path) -> Run:
    files = RunFiles(path.parent, path.stem)
    if files.record.exists():
        return _recorded_run(path, files, read_record(files.record))
    timings = [file for file in (files.times, path.with_name(files.times.name)) if file.exists()]
    return Run(path, read_boxes(path), _speed(timings[0]) if timings else None)


def _recorded_run(path: Path, files: RunFiles, record: Record) -> Run:
    if record.failure:
        raise MissingResultError(
            f"{path}: this run failed ({record.failure}); track it again, or choose other targets with --seq"
        )
    if not path.exists():
        raise MissingResultError(f"{path}: this run did not finish; `otbrun track` repeats it")
    boxes = read_boxes(path)
    if len(boxes) != record.frames:
        raise InputError(f"{path}: {len(boxes)} rows; expected {record.frames}; `otbrun track` repeats it")
    if checksum(boxes) != record.boxes_sha256:
        raise InputError(f"{path}: changed since it was tracked; to score it as it is, delete {files.record}")
    return Run(path, boxes, record.frames / record.tracker_seconds, record=record)


def _speed(path: Path) -> float | None:
    """Read seconds a frame. got10k adds a column for each repetition; a frame that was not timed has 0."""
    check_size(path, MAX_MEGABYTES)
    try:
        text = path.read_text("utf-8-sig")
        seconds = np.array(text.replace(",", " " if "." in text else ".").split(), dtype=float)
    except ValueError:
        log.warning("%s: expected one time in seconds a row; its speed is left out", path)
        return None
    seconds = seconds[np.isfinite(seconds) & (seconds > 0)]
    return float(1 / seconds.mean()) if seconds.size else None
