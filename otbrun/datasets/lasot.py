"""LaSOT and its extension (Fan et al., CVPR 2019 and IJCV 2021)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from otbrun.boxes import Flags, Floats
from otbrun.datasets.base import Dataset, Fitted, Subset, with_unusable_truth
from otbrun.datasets.labels import read_labels
from otbrun.datasets.tables import table, tags
from otbrun.datasets.target import Target
from otbrun.files import folder_name, listing
from otbrun.metrics.curves import NORM_PRECISION
from otbrun.metrics.definitions import mean_of, point_of, usual_metrics
from otbrun.metrics.frames import FrameScores, Pairing, centres, length, overlap

_NAME = re.compile(r"[a-zA-Z]+-\d+")
_FLAG_FILES = ("full_occlusion.txt", "out_of_view.txt")
_AUC, *_OTHERS = usual_metrics()


class LasotTarget(Target):
    @property
    def flag_files(self) -> list[Path]:
        if self.truth_file.stem == self.name:  # The toolkit's `annos/`.
            return [self.truth_file.parent / "absent" / self.truth_file.name]
        return [self.truth_file.with_name(name) for name in _FLAG_FILES]

    @cached_property
    def visible(self) -> Flags:
        """By the flags, since many absent frames have a box all the same."""
        return ~np.any([read_labels(file, len(self.rows)) for file in self.flag_files], axis=0)


class Lasot(Dataset):
    key, title = "lasot", "LaSOT"
    folder_names = r"lasot([-_]?(test|benchmark))?"
    attribute_names: Mapping[str, str] = {
        "IV": "illumination variation",
        "POC": "partial occlusion",
        "DEF": "deformation",
        "MB": "motion blur",
        "CM": "camera motion",
        "ROT": "rotation",
        "BC": "background clutter",
        "VC": "viewpoint change",
        "SV": "scale variation",
        "FOC": "full occlusion",
        "FM": "fast motion",
        "OV": "out of view",
        "LR": "low resolution",
        "ARC": "aspect ratio change",
    }
    metrics = (
        _AUC,
        point_of(NORM_PRECISION, 0.2, "norm_precision", "Norm. precision", "at 0.20"),
        mean_of(NORM_PRECISION, "norm_precision_auc", "Norm. precision AUC", "the mean of that curve"),
        *_OTHERS,
    )
    usual = ("auc", "norm_precision", "precision")

    @cached_property
    def subsets(self) -> Mapping[str, Subset]:
        return {"test": Subset(self.title, list(table(self.key)))}

    def find(self, root: Path) -> Iterator[Target]:
        """Take `<class>/<class>-<n>/`, the same without the classes' folders, or the toolkit's `annos/`."""
        files, folders = listing(root)
        classes = {name.partition("-")[0] for name in self.names}
        inner = [sequence for folder in folders if folder.name in classes for sequence in listing(folder)[1]]
        places = [
            (folder_name(folder), folder / "groundtruth.txt", folder) for folder in (root, *folders, *inner)
        ]
        if (root / "absent").is_dir():
            places += [(file.stem, file, root / file.stem) for file in files]
        for name, truth_file, folder in places:
            if _NAME.fullmatch(name) and name.partition("-")[0] in classes:
                yield LasotTarget(self, name, truth_file, folder / "img", tags(self.key, name))

    def recognises(self, targets: Sequence[Target]) -> bool:
        return any(
            target.flag_files[0].exists() or target.name.startswith(f"{target.folder.parent.parent.name}-")
            for target in targets
            if isinstance(target, LasotTarget)
        )

    def fit(self, target: Target, row: int, rows: Floats) -> Fitted | None:
        frames = len(target.rows)
        if len(rows) > frames:
            return Fitted(
                0, rows[:frames], f"{target.name} has {len(rows)} rows; the first {frames} are scored"
            )
        return None

    def is_repaired(self, rows: Floats, truth: Floats) -> Flags:
        """One NaN is enough."""
        bad = (rows[:, 2] <= 0) | (rows[:, 3] <= 0) | np.isnan(rows).any(axis=1)
        return bad & ~np.isnan(truth).any(axis=1)

    def measure(self, target: Target, pairing: Pairing) -> FrameScores:
        """Absent frames miss on every curve, and stay in the denominator."""
        ours, true, size = centres(pairing.boxes), centres(pairing.truth), pairing.truth[2:]
        measures = {
            "overlap": overlap(pairing.boxes, pairing.truth),
            "error": length(ours - true),
            "norm_error": length(ours / size - true / size),
        }
        return with_unusable_truth(measures, pairing).overrule(~pairing.visible, np.nan, np.nan)


class LasotExtension(Lasot):
    key, title = "lasot-ext", "LaSOT extension"
    folder_names = r"lasot[-_]?ext(ension)?([-_]?subset)?"
