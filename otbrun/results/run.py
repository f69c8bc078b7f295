"""What the readers of results return."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from otbrun.boxes import Floats
from otbrun.store.record import Record

TEXT_SUFFIXES = (".txt", ".csv", ".tsv")
SUFFIXES = (*TEXT_SUFFIXES, ".mat", ".json")


@dataclass(slots=True)
class Run:
    """One run, as it was saved."""

    file: str
    rows: Floats
    """Its boxes, in the origin of its data set's files. Scoring is fastest if each column is contiguous."""
    fps: float | None = None
    timing: Path | None = None
    """A file with the seconds of each frame."""
    repetition: int = 0
    """Its column there."""
    is_rect: bool = True
    """Boxes that were converted from another result type are not repaired."""
    shift: str = ""
    """The start of SRE that it names, if any."""
    record: Record | None = None


class ResultFile(NamedTuple):
    """A file that was found and has not been read."""

    folder: Path
    name: str
    is_recorded: bool = False
    timing: Path | None = None
    repetition: int = 0
    twins: tuple[str, ...] = ()
    """Files beside it that spell the same target otherwise."""

    @property
    def path(self) -> str:
        """As text, since making a `Path` takes a quarter as long as reading a short file."""
        return f"{self.folder}{os.sep}{self.name}"

    @property
    def is_text(self) -> bool:
        return self.name.lower().endswith(TEXT_SUFFIXES)


@dataclass
class TrackerResults:
    """One tracker's boxes under one protocol."""

    name: str
    path: Path
    seeds: dict[str, dict[str, list[ResultFile]]]
    """Files by seed and target. The first seed is "", and the others read like "seed 1"."""

    @property
    def targets(self) -> set[str]:
        return set().union(*self.seeds.values())

    @property
    def is_recorded(self) -> bool:
        """Whether otbrun ran it."""
        return any(files[0].is_recorded for targets in self.seeds.values() for files in targets.values())


@dataclass
class SavedCurves:
    """A tracker that comes without boxes: its curves for each target of a whole set."""

    name: str
    path: Path
    names: list[str]
    curves: dict[str, Floats] = field(repr=False)
    is_ordered: bool
    """False where the rows are known to be these targets, but not which is which."""

    @property
    def targets(self) -> set[str]:
        return set(self.names)


type Tracker = TrackerResults | SavedCurves
