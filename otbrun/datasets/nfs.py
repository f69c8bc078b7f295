"""Need for Speed (Kiani Galoogahi et al., ICCV 2017). It has no official scorer; these are got10k's rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.base import Dataset, Subset, never_repaired
from otbrun.datasets.labels import read_text
from otbrun.datasets.tables import table
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.files import folder_name, listing, names_in
from otbrun.metrics.curves import SUCCESS
from otbrun.metrics.definitions import usual_metrics
from otbrun.metrics.frames import FrameScores, Pairing, overlap_and_error

_SLOWER = 8
"""The frames at 240 a second for each one at 30."""


class NfsTarget(Target):
    def read_truth(self) -> Floats:
        """Read `id left top right bottom ...`. The file for 30 fps often has the lines for 240."""
        corners = []
        for number, line in enumerate(read_text(self.truth_file).splitlines(), 1):
            try:
                if cells := line.split():
                    corners.append([float(cells[column]) for column in (1, 2, 3, 4)])
            except ValueError, IndexError:
                expected = "expected a track's number, then left, top, right and bottom"
                raise InputError(f"{self.truth_file}, line {number}: {expected}") from None
        if not corners:
            raise InputError(f"{self.truth_file}, line 1: no boxes")
        rows = np.array(corners)
        rows[:, 2:] -= rows[:, :2]
        images = self._images() or len(rows)
        if abs(len(rows) / images - _SLOWER) < 1:
            rows = rows[::_SLOWER]
        if abs(len(rows) - images) > 1:
            raise InputError(
                f"{self.truth_file}: {len(corners)} rows; expected 1 or 8 for each of {images} images"
            )
        return rows[:images]

    def _images(self) -> int:
        if self.folder.is_dir():
            return sum(name.endswith(".jpg") for name in names_in(self.folder)[0])
        is_listed = self.truth_file.parent.name == "30" and self.name in table("nfs")
        return int(table("nfs")[self.name]["frames"]) if is_listed else 0


class Nfs(Dataset):
    key, title = "nfs", "NfS"
    origin = 0
    result_prefix = "nfs_"
    folder_names = r"nfs([-_]?30)?"
    metrics = usual_metrics(replace(SUCCESS, thresholds=np.linspace(0, 1, 21)))
    drops_empty_curves = False
    is_repaired = staticmethod(never_repaired)
    rate = "30"

    @cached_property
    def subsets(self) -> Mapping[str, Subset]:
        return {"all": Subset(self.title, list(table("nfs")))}

    def find(self, root: Path) -> Iterator[Target]:
        """Take the download's `<name>/<rate>/<name>.txt`, or pytracking's `anno/nfs_<name>.txt`."""
        for folder in (root, *listing(root)[1]):
            name = folder_name(folder)
            if (file := folder / self.rate / f"{name}.txt").is_file():
                yield NfsTarget(self, name, file, folder / self.rate / name, first_image=1)
        for file in root.glob("anno/nfs_*.txt") if self.rate == "30" else ():
            name = file.stem.removeprefix("nfs_")
            yield Target(self, name, file, root / "sequences" / name, first_image=1)

    def recognises(self, targets: Sequence[Target]) -> bool:
        return True

    def remarks(self, targets: Sequence[Target]) -> list[str]:
        is_repackaged = not isinstance(targets[0], NfsTarget)
        return ["this is pytracking's copy of NfS, whose truth differs from the download's"] * is_repackaged

    def measure(self, target: Target, pairing: Pairing) -> FrameScores:
        measures = overlap_and_error(pairing.boxes, pairing.truth, last=0)
        return FrameScores(measures, np.ones_like(pairing.visible))


class NfsAt240Fps(Nfs):
    key, title = "nfs-240", "NfS at 240 fps"
    folder_names = r"nfs[-_]?240"
    rate = "240"

    def recognises(self, targets: Sequence[Target]) -> bool:
        """Papers report 30 frames a second, so a folder with both rates is taken for that."""
        return not (targets[0].truth_file.parent.parent / Nfs.rate).is_dir()
