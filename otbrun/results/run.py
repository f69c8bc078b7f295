"""What every reader of results returns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from otbrun.boxes import Boxes, Floats
from otbrun.store.record import Record


@dataclass(frozen=True)
class Run:
    """The boxes of one run, 0-based, as they were saved."""

    file: Path
    boxes: Boxes
    fps: float | None = None
    is_rect: bool = True
    """Boxes that were converted from another result type are not repaired."""
    record: Record | None = None


@dataclass(frozen=True)
class Curves:
    """A target's success and precision curves, for results that come without boxes."""

    success: Floats
    precision: Floats


Loader: TypeAlias = Callable[[], list[Run] | Curves]


@dataclass
class TrackerResults:
    """One tracker under one protocol. Files are read only when a loader is called."""

    name: str
    path: Path
    seeds: dict[int | None, dict[str, Loader]]
    """Loaders by seed and target; the first seed is None."""
    ignored: list[str] = field(default_factory=list)
    """Files that look like results but name no known target."""

    @property
    def targets(self) -> set[str]:
        return set().union(*self.seeds.values())
