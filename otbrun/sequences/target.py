"""One target on disk, with its ground truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from otbrun.boxes import Boxes, from_file
from otbrun.errors import InputError
from otbrun.sequences.boxfile import read_rows
from otbrun.sequences.catalogue import Entry
from otbrun.sequences.footage import Footage, find_footage


@dataclass(frozen=True)
class Target:
    """A sequence folder and one ground-truth file in it. `entry` is None outside the catalogue."""

    name: str
    folder: Path
    truth_file: Path
    entry: Entry | None

    @cached_property
    def truth(self) -> Boxes:
        """One box a frame, from `first_frame` on."""
        if not self.truth_file.exists():
            raise InputError(f"{self.truth_file}: not found; expected the ground truth of {self.name}")
        truth = from_file(read_rows(self.truth_file), 1)
        if self.entry is None:
            return truth
        first, last = self.entry.frames
        # Some copies cut Tiger1's ground truth to the frames that are scored.
        scored_from = next((end + 1 for start, end in self.entry.tre_omit if start == first), first)
        if len(truth) not in (last - first + 1, last - scored_from + 1):
            raise InputError(
                f"{self.truth_file}: {len(truth)} rows; expected {last - first + 1} for OTB's {self.name} "
                "(a sequence of your own needs another folder name)"
            )
        return truth

    @property
    def first_frame(self) -> int:
        """The number of the image that the first row of the ground truth describes."""
        return self.entry.frames[1] - len(self.truth) + 1 if self.entry else 1

    @property
    def footage(self) -> Footage:
        first = self.first_frame if self.entry else None
        return find_footage(self.folder, len(self.truth), first=first, as_stored=self.entry is not None)

    def belongs_to(self, set_name: str) -> bool:
        return self.entry is not None and set_name in self.entry.sets

    def attributes(self, of_2013: bool) -> Sequence[str]:
        if self.entry is None:
            return ()
        return self.entry.attributes_2013 if of_2013 else self.entry.attributes
