"""One target on disk: its frames, its truth, where it is visible, and its attributes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from otbrun.boxes import Boxes, Flags, Floats, checksum, from_file
from otbrun.errors import InputError
from otbrun.sequences.boxfile import read_rows
from otbrun.sequences.footage import Footage, find_footage

if TYPE_CHECKING:
    from otbrun.datasets.base import Dataset


@dataclass(eq=False)
class Target:
    """Nothing is read before it is used, so a fault in one target does not touch the others."""

    dataset: Dataset
    name: str
    truth_file: Path
    folder: Path
    """Where its frames are."""
    tags: Sequence[str] = ()
    """The codes of its attributes, if they are known beforehand."""
    first_image: int | None = None
    """The number of the image that the first row describes, where other images may lie beside the range."""

    def read_truth(self) -> Floats:
        return read_rows(self.truth_file)

    @cached_property
    def rows(self) -> Floats:
        """The truth as its file has it. Each column is contiguous, as scoring goes by columns."""
        if not self.truth_file.exists():
            raise InputError(f"{self.truth_file}: not found; expected the ground truth of {self.name}")
        return in_pixels(np.asfortranarray(self.read_truth()), self.truth_file)

    @cached_property
    def truth(self) -> Boxes:
        """A 0-based box for each frame; for the first alone if the target `is_withheld`."""
        return from_file(self.rows, self.dataset.origin)

    @cached_property
    def truth_sha256(self) -> str:
        return checksum(self.rows)

    @cached_property
    def has_box(self) -> Flags:
        x, y, w, h = self.rows.T
        return (w > 0) & (h > 0) & ~np.isnan(x + y)

    @property
    def visible(self) -> Flags:
        """The frames in which the target can be seen."""
        return self.has_box

    @property
    def attributes(self) -> Sequence[str]:
        return self.tags

    @property
    def is_withheld(self) -> bool:
        """Whether a server keeps all of the truth but the first box."""
        return False

    @property
    def length(self) -> int | None:
        """The number of frames, where it is known."""
        return len(self.rows)

    @property
    def first_frame(self) -> int:
        """The number by which users know the frame of the first row."""
        return 1 if self.first_image is None else self.first_image

    def footage(self) -> Footage:
        return find_footage(self.folder, self.length, first=self.first_image, as_stored=True)


def in_pixels(rows: Floats, source: Path) -> Floats:
    """Refuse truth in which no box is larger than a pixel."""
    if not rows[0, 2] > 1 and not (rows[:, 2:] > 1).any() and (rows[:, 2:] > 0).any():
        raise InputError(f"{source}: the boxes seem scaled from 0 to 1; expected pixels")
    return rows
