"""The 100 OTB targets, as `sequences.yaml` describes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

SETS = {"otb2013": "OTB-2013", "tb50": "TB-50", "tb100": "TB-100"}
ATTRIBUTES = {
    "IV": "illumination variation",
    "SV": "scale variation",
    "OCC": "occlusion",
    "DEF": "deformation",
    "MB": "motion blur",
    "FM": "fast motion",
    "IPR": "in-plane rotation",
    "OPR": "out-of-plane rotation",
    "OV": "out of view",
    "BC": "background clutter",
    "LR": "low resolution",
}


@dataclass(frozen=True)
class Entry:
    """One target. The head of `sequences.yaml` explains the fields."""

    name: str
    folder: str
    truth: str
    truth_sha256: Sequence[str]
    frames: Sequence[int]
    sets: Sequence[str]
    attributes: Sequence[str]
    attributes_2013: Sequence[str] = ()
    curve_index: int | None = None
    tre_omit: Sequence[Sequence[int]] = ()
    tre_starts: Sequence[int] = ()
    last_frame_2015: int | None = None
    unlabelled_tail: bool = False

    def first_frame(self, rows: int) -> int | None:
        """Return the image that the first of so many rows describes; None if no copy has that many."""
        first, last = self.frames
        # Some copies cut Tiger1's truth to the frames that are scored.
        scored_from = next((end + 1 for start, end in self.tre_omit if start == first), first)
        return last - rows + 1 if last - rows + 1 in (first, scored_from) else None


@cache
def _document() -> dict[str, Any]:
    packaged = Path(__file__).with_name("sequences.yaml")
    path = packaged if packaged.exists() else Path(__file__).parents[3] / "sequences.yaml"
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def catalogue() -> dict[str, Entry]:
    """Return every target by its name."""
    return {name: Entry(name, **fields) for name, fields in _document()["targets"].items()}


def members(key: str) -> list[str]:
    """Name the targets of one of `SETS`, or of `ci`, the subset of the regression gate."""
    if key == "ci":
        return list(_document()["ci_subset"])
    return [name for name, entry in catalogue().items() if key in entry.sets]
