"""Read our own runs back, checked against their records."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats, checksum
from otbrun.errors import InputError, MissingResultError
from otbrun.sequences.boxfile import read_rows
from otbrun.store.dependencies import Inputs, relative
from otbrun.store.layout import RunFiles
from otbrun.store.record import Record, read_record


def read_recorded(files: RunFiles) -> tuple[Floats, Record]:
    """Return a finished run's rows, as the file has them, and its record."""
    path, record = files.boxes, read_record(files.record)
    if record.failure:
        raise MissingResultError(
            f"{path}: this run failed ({record.failure}); track it again, or choose other targets with --seq"
        )
    if not path.exists():
        raise MissingResultError(f"{path}: this run did not finish; `otbrun track` repeats it")
    rows = read_rows(path)
    if len(rows) != record.frames:
        raise InputError(f"{path}: {len(rows)} rows; expected {record.frames}; `otbrun track` repeats it")
    if checksum(rows) != record.boxes_sha256:
        raise InputError(f"{path}: changed since it was tracked; to score it as it is, delete {files.record}")
    return rows, record


def read_confidence(files: RunFiles) -> Floats | None:
    """Return the tracker's confidence on each frame, NaN where it gave none; None if it never gave one."""
    if not files.confidence.exists():
        return None
    frames = read_record(files.record).frames
    try:
        return np.array(files.confidence.read_bytes().split(), dtype=float).reshape(frames)
    except ValueError as error:
        raise InputError(f"{files.confidence}: expected {frames} rows of one number") from error


def refuse_mixture(folder: Path, records: Sequence[Record]) -> None:
    """Refuse a folder whose runs were not all made by the same tracker, from the same files."""
    inputs = Inputs([record.dependencies for record in records])
    for record in records:
        first = records[0]
        if record.settings != first.settings and (changes := first.settings.differences(record.settings)):
            between = f"from {first.target} to {record.target}"
            raise InputError(f"{folder} mixes runs: {between}, {'; '.join(changes)}")
        if disagreement := inputs.disagreement(record.dependencies, record.target):
            raise InputError(f"{folder} mixes runs: {disagreement}; track them again with --force")


def changed_since(folder: Path, records: Sequence[Record]) -> list[str]:
    """Say, a line each, what these runs depended on that is here and is no longer as it was."""
    runs = [record.dependencies for record in records if record.dependencies.files]
    inputs, here = Inputs([record.dependencies for record in records]), folder.resolve()
    # Where results were copied along with their tracker, it is the copy that counts.
    homes = {place: str(here / relative(*place)) for place in {(run.home, run.results) for run in runs}}
    changes = (inputs.changes(run, homes[run.home, run.results], or_gone=False) for run in runs)
    found = dict.fromkeys(chain(_revised(records), *changes))
    return [f"{change} after the runs were made" for change in found]


def _revised(records: Sequence[Record]) -> Iterator[str]:
    """Format 1 knew no revisions."""
    for name, code in {(r.settings.tracker, r.settings.code) for r in records if r.format_version > 1}:
        from otbrun.trackers.identity import revision_of  # Other people's results need not wait for this.

        if (revision := revision_of(name)) and revision != code:
            yield f"its code changed from {code} to {revision}"
