"""TrackingNet (Müller et al., ECCV 2018), scored as by the script that its server runs."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats, format_rows
from otbrun.datasets.base import Attempt, Dataset, Fitted, Subset, never_repaired, padded
from otbrun.datasets.tables import table
from otbrun.datasets.target import Target
from otbrun.files import listing
from otbrun.metrics.curves import NORM_PRECISION, PRECISION, SUCCESS
from otbrun.metrics.definitions import Metric, area_of, usual_metrics
from otbrun.metrics.frames import FrameScores, Pairing, centres, overlap_and_error
from otbrun.sequences.footage import Footage, find_footage

_NAME = re.compile(r"(?!(?i:groundtruth))[\w-]{11}_\d+")
"""A YouTube video and the number of its object."""

_SUCCESS = replace(SUCCESS, passes=">=", thresholds=np.linspace(0, 1, 21))
_PRECISION = replace(PRECISION, thresholds=np.linspace(0, 50, 21))
_NORM_PRECISION = replace(NORM_PRECISION, thresholds=np.linspace(0, 0.5, 21))


class TrackingNetTarget(Target):
    @property
    def is_withheld(self) -> bool:
        return len(self.rows) == 1

    @cached_property
    def length(self) -> int | None:
        if not self.is_withheld:
            return len(self.rows)
        return self.footage().length if self.folder.exists() else None

    def footage(self) -> Footage:
        return find_footage(self.folder, None if self.is_withheld else len(self.rows), as_stored=True)


class TrackingNet(Dataset):
    """Numbers are rounded, a missing file counts as zeros, and missing rows miss."""

    key, title = "trackingnet", "TrackingNet"
    origin = 0
    folder_names = r"tracking[-_]?net"
    metrics = (
        area_of(_SUCCESS, "auc", "AUC", "the area under the success curve"),
        area_of(_NORM_PRECISION, "norm_precision", "Norm. precision", "the area up to 0.5"),
        area_of(_PRECISION, "precision", "Precision", "the area up to 50 px"),
        Metric(
            "answered", "Answered", "the share of all frames that have a box", "answered", pools_frames=True
        ),
        *usual_metrics(_SUCCESS, _PRECISION)[2:],
    )
    usual = ("auc", "norm_precision", "precision")
    drops_empty_curves = False
    scores_missing_results = True
    is_repaired = staticmethod(never_repaired)

    @cached_property
    def subsets(self) -> Mapping[str, Subset]:
        return {"test": Subset("TrackingNet test", list(table(self.key)), is_split=True)}

    def find(self, root: Path) -> Iterator[Target]:
        """Take `TEST/`, or one chunk, or a flat folder of truth. Frames may still be zipped."""
        chunk = root / "TEST" if (root / "TEST").is_dir() else root
        for file in listing(chunk / "anno" if (chunk / "anno").is_dir() else chunk)[0]:
            if file.suffix == ".txt" and _NAME.fullmatch(file.stem):
                frames, zipped = chunk / "frames" / file.stem, chunk / "zips" / f"{file.stem}.zip"
                is_zipped = not frames.is_dir() and zipped.is_file()
                yield TrackingNetTarget(self, file.stem, file, zipped if is_zipped else frames)

    def recognises(self, targets: Sequence[Target]) -> bool:
        """Other names can have this form by chance, but not where the truth lies so flat."""
        files = listing(targets[0].truth_file.parent)[0]
        return 2 * len(targets) > sum(file.suffix == ".txt" for file in files)

    def fit(self, target: Target, row: int, rows: Floats) -> Fitted | None:
        frames = len(target.rows)
        fate = "the rest count as misses" if len(rows) < frames else "the rest are cut"
        return Fitted(
            0, padded(rows, frames), f"{target.name} has {len(rows)} rows for {frames} frames; {fate}"
        )

    def measure(self, target: Target, pairing: Pairing) -> FrameScores:
        boxes, truth = pairing.boxes.round(), pairing.truth.round()
        offset, size = centres(truth) - centres(boxes), truth[2:]
        measures = overlap_and_error(boxes, truth) | {
            "norm_error": np.sqrt((offset / size * offset / size).sum(axis=0)),
            "answered": (boxes.sum(axis=0) > 0).astype(float),
        }
        return FrameScores(measures, np.ones_like(pairing.visible))

    def submission(self, target: Target, attempts: Sequence[Attempt]) -> Iterator[tuple[str, str]]:
        yield f"{target.name}.txt", format_rows(attempts[0].rows)
