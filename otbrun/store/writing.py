"""Write runs so that none is lost.

A record is written before its boxes, and each file atomically. So boxes without a record are a stranger's,
and a record without its boxes marks a run that did not finish.
"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from otbrun.boxes import Floats, checksum, format_rows
from otbrun.errors import InputError, counted
from otbrun.files import LOCK, exclusive, set_aside, write_text
from otbrun.store.layout import RunFiles
from otbrun.store.record import Record, write_record

log = logging.getLogger(__name__)


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Lock a tracker's folder for a command. Folders that it makes for this, and never uses, go again."""
    with ExitStack() as stack:
        try:
            made = [each for each in (folder, *folder.parents) if not each.exists()]
            stack.callback(_remove_empty, made)
            stack.enter_context(exclusive(folder))
        except OSError as error:
            raise InputError(f"{folder}: {error.strerror}; expected a place for results") from error
        try:
            yield
        finally:
            with suppress(OSError):  # Windows deletes no open file; there, freeing the lock removes it.
                if made and list(folder.iterdir()) == [folder / LOCK]:
                    (folder / LOCK).unlink()


def _remove_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


def save_failure(files: RunFiles, record: Record, output: str) -> None:
    write_record(files.record, record)
    write_text(files.log, f"{output}{record.failure}\n")


def save_run(
    files: RunFiles, record: Record, output: str, rows: Floats, seconds: Floats, confidence: Floats | None
) -> None:
    """Store a finished run: what its tracker printed, and its box, time and confidence on each frame."""
    sums = replace(record, frames=len(rows), boxes_sha256=checksum(rows), tracker_seconds=seconds.sum())
    write_record(files.record, sums)
    if output:
        write_text(files.log, output)
    for path, values in (files.times, seconds), (files.confidence, confidence):
        if values is not None:
            write_text(path, "%.6g\n" * len(values) % tuple(values.tolist()))
    write_text(files.boxes, format_rows(rows))


def clear(folder: Path, runs: Iterable[RunFiles]) -> None:
    """Take runs out of a tracker's folder. Boxes are moved aside, never deleted."""
    occupied = [files for files in runs if files.existing()]
    if with_boxes := [files for files in occupied if files.boxes.exists()]:
        shelf = set_aside([path for files in with_boxes for path in files.existing()], folder)
        log.warning("moved %s to %s", counted(len(with_boxes), "replaced run"), shelf)
    for files in occupied:
        for path in files.existing():
            path.unlink()
    for path in list(folder.rglob(".partial-*")):
        if not any((above / LOCK).exists() for above in path.parents if folder in above.parents):
            path.unlink()  # Under another lock lies another data set, which may be in progress.
