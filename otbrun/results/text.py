"""Results as text: our own, checked against their records, and those of got10k, pysot and pytracking."""

import logging
from pathlib import Path

from otbrun.boxes import from_file
from otbrun.errors import InputError
from otbrun.results.run import Run
from otbrun.sequences.boxfile import read_rows
from otbrun.sequences.timefile import read_seconds
from otbrun.store.layout import RunFiles
from otbrun.store.reading import read_recorded

log = logging.getLogger(__name__)

TEXT_SUFFIXES = (".txt", ".csv", ".tsv")


def read_text_run(path: Path) -> Run:
    files = RunFiles(path.parent, path.stem)
    if files.record.exists():
        rows, record = read_recorded(files)
        return Run(path, from_file(rows, 1), record.frames / record.tracker_seconds, record=record)
    timings = [file for file in (files.times, path.with_name(files.times.name)) if file.exists()]
    return Run(path, from_file(read_rows(path), 1), _speed(timings[0]) if timings else None)


def _speed(path: Path) -> float | None:
    """Return the frames a second. A frame that was not timed has 0."""
    try:
        seconds = read_seconds(path)
    except InputError as error:
        log.warning("%s; its speed is left out", error)
        return None
    seconds = seconds[seconds > 0]
    return float(1 / seconds.mean()) if seconds.size else None
