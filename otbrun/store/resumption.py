"""Write runs so that none is lost or mixed, and tell which ones are still to do.

A record is written before its boxes, and each file atomically. So boxes without a record are a stranger's,
and a record without its boxes marks a run that did not finish.
"""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from otbrun.boxes import Boxes, Floats, checksum, format_rows, to_file
from otbrun.errors import InputError, counted
from otbrun.files import set_aside, write_text
from otbrun.sequences.boxfile import read_rows
from otbrun.sequences.names import PROTOCOLS
from otbrun.store.layout import RunFiles, further_seeds, recorded_runs, run_folders
from otbrun.store.record import DamagedRecordError, Record, Settings, read_record, write_record

log = logging.getLogger(__name__)

_CHOICE = "keep both with --name NAME, or replace with --force"


def save_run(
    files: RunFiles, record: Record, boxes: Boxes | None, seconds: Floats | None, output: str
) -> None:
    """Store a finished or a failed run, with what its tracker printed."""
    write_record(files.record, record)
    if output:
        write_text(files.log, output)
    if boxes is not None and seconds is not None:
        write_text(files.times, "%.6g\n" * len(seconds) % tuple(seconds.tolist()))
        write_text(files.boxes, format_rows(to_file(boxes, 1)))


class Resumption:
    """Compares the runs that a command wants with a tracker's folder. Only `clear` changes the folder."""

    def __init__(self, folder: Path, wanted: Sequence[tuple[RunFiles, Record]], force: bool) -> None:
        self._folder = folder
        stale = list(_made_otherwise(folder, wanted[0][1].settings))
        if stale and not force:
            raise InputError(f"{folder} holds results made otherwise: {'; '.join(stale[0][1])}; {_CHOICE}")
        self.to_do = {files for files, record in wanted if force or not _is_valid(files, record)}
        self._in_the_way = self.to_do.union(files for files, _ in stale)

    def clear(self) -> None:
        """Make room for the runs to do. Boxes are moved aside, never deleted."""
        occupied = [files for files in self._in_the_way if files.existing()]
        with_boxes = [files for files in occupied if files.boxes.exists()]
        if with_boxes:
            shelf = set_aside([path for files in with_boxes for path in files.existing()], self._folder)
            log.warning("moved %s to %s", counted(len(with_boxes), "replaced run"), shelf)
        for path in [path for files in occupied for path in files.existing()]:
            path.unlink()
        for path in list(self._folder.rglob(".partial-*")):
            path.unlink()


def _made_otherwise(folder: Path, settings: Settings) -> Iterator[tuple[RunFiles, list[str]]]:
    """Yield the runs of any seed and protocol whose settings differ, with the differences."""
    seeds = [None, *further_seeds(folder)]
    for run_folder in (f for seed in seeds for p in PROTOCOLS for f in run_folders(folder, seed, p)):
        for files in recorded_runs(run_folder):
            try:
                differences = read_record(files.record).settings.differences(settings)
            except DamagedRecordError:
                continue
            if differences and files.boxes.exists():
                yield files, differences


def _is_valid(files: RunFiles, wanted: Record) -> bool:
    """Tell a finished run from one to repeat, and refuse one that is not ours to replace."""
    if not files.record.exists():
        if strangers := files.existing():
            raise InputError(f"{strangers[0]}: otbrun has no record of writing this file; {_CHOICE}")
        return False
    if not files.boxes.exists():
        return False
    try:
        record = read_record(files.record)
    except DamagedRecordError:
        return False
    if record.truth_sha256 != wanted.truth_sha256:
        raise InputError(f"{files.boxes} was made with another ground truth or first box; {_CHOICE}")
    if record.footage_sha256 != wanted.footage_sha256:
        raise InputError(f"{files.boxes} was made from other frames; {_CHOICE}")
    try:
        if checksum(read_rows(files.boxes)) == record.boxes_sha256:
            return True
    except InputError:
        pass  # The count of its lines tells below whether it was cut or replaced.
    if files.boxes.read_bytes().count(b"\n") < record.frames:
        return False
    raise InputError(f"{files.boxes} was changed after otbrun wrote it; {_CHOICE}")
