"""Which frames a run was made from."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from otbrun.sequences.footage import Footage
from otbrun.store.contents import digest, stamp
from otbrun.store.record import Record

_HEAD_BYTES = 1 << 22


@dataclass
class Fingerprint:
    """Footage as it was when it was stamped. Its files are read only where the stamp does not settle it."""

    footage: Footage
    stamp: str

    @cached_property
    def sha256(self) -> str:
        """The digest of every frame; empty if one has changed since the stamp."""
        files = self.footage.files()
        found = digest(files)
        return found if stamp(files) == self.stamp else ""

    def made(self, record: Record) -> bool:
        """Tell whether a run was made from this footage, given whole, or from a copy of it."""
        if record.format_version == 1:  # It knew only the head of the first file.
            with Path(self.footage.files()[0]).open("rb") as file:
                return record.footage_sha256 == hashlib.sha256(file.read(_HEAD_BYTES)).hexdigest()
        return bool(record.footage_sha256) and (
            record.footage_stamp == self.stamp or record.footage_sha256 == self.sha256
        )


def stamp_footage(footage: Footage) -> str:
    return stamp(footage.files())
