"""Tell which of a command's runs are still to do, and refuse to put new runs beside outdated ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from otbrun.boxes import checksum
from otbrun.errors import InputError, some
from otbrun.sequences.boxfile import read_rows
from otbrun.store.dependencies import Inputs
from otbrun.store.footage import Fingerprint
from otbrun.store.layout import RunFiles, all_recorded_runs
from otbrun.store.record import CLIP, DamagedRecordError, Record, Settings, read_record, write_record

_CHOICE = "keep both with --name NAME, or replace with --force"


@dataclass(frozen=True)
class Wanted:
    """A run that a command asks for."""

    files: RunFiles
    record: Record
    """All that is known of the record beforehand."""
    frames: Fingerprint


class Resumption:
    """Compares the runs that a command wants with a tracker's folder, and changes no result.

    The tracker now lies in `home`, and the command names the files `named`.
    """

    def __init__(
        self, folder: Path, wanted: Sequence[Wanted], home: str, named: Sequence[str], force: bool
    ) -> None:
        self._records = _finished_runs(folder)
        self.inputs = Inputs([record.dependencies for record in self._records.values()])
        outdated = set()
        for files, record in self._records.items():
            if changes := self._changes(record, wanted[0].record.settings, home, named):
                if not force:
                    raise InputError(f"{folder} holds results made otherwise: {some(changes)}; {_CHOICE}")
                outdated.add(files)
        self.to_do = {run.files for run in wanted if force or not self._is_current(run)}
        self.in_the_way = self.to_do | outdated
        if force:  # The user may know of a change that no record shows.
            targets = {run.files.target for run in wanted}
            self.in_the_way.update(files for files in all_recorded_runs(folder) if files.target in targets)

    def _changes(self, record: Record, settings: Settings, home: str, named: Sequence[str]) -> list[str]:
        if record.format_version == 1:
            return ["otbrun 0.2 did not record what they depended on"]
        return (
            record.settings.differences(settings)
            or self.inputs.changes(record.dependencies, home, or_gone=True)
            or self.inputs.additions(record.dependencies, home, named)
        )

    def _is_current(self, run: Wanted) -> bool:
        """Tell a finished run from one to repeat, and refuse one that is not ours to replace."""
        files, record = run.files, self._records.get(run.files)
        if record is None:
            if not files.record.exists() and (strangers := files.existing()):
                raise InputError(f"{strangers[0]}: otbrun has no record of writing this file; {_CHOICE}")
            return False
        if record.dataset == CLIP != run.record.dataset:
            return False  # A clip that bears a target's name makes way for it.
        if not run.frames.made(record):
            raise InputError(f"{files.boxes} was made from other frames; {_CHOICE}")
        if record.truth_sha256 != run.record.truth_sha256:
            raise InputError(f"{files.boxes} was made with another ground truth or first box; {_CHOICE}")
        if not _is_whole(files, record):
            return False
        if record.footage_stamp != run.frames.stamp:  # A copy of the frames: do not read them next time too.
            write_record(files.record, replace(record, footage_stamp=run.frames.stamp))
        return True


def _finished_runs(folder: Path) -> dict[RunFiles, Record]:
    records = {}
    for files in all_recorded_runs(folder):
        try:
            record = read_record(files.record)
        except DamagedRecordError:
            continue
        if files.boxes.exists():
            records[files] = record
    return records


def _is_whole(files: RunFiles, record: Record) -> bool:
    try:
        if checksum(read_rows(files.boxes)) == record.boxes_sha256:
            return True
    except InputError:
        pass  # The count of its lines tells below whether it was cut or replaced.
    if files.boxes.read_bytes().count(b"\n") < record.frames:
        return False
    raise InputError(f"{files.boxes} was changed after otbrun wrote it; {_CHOICE}")
