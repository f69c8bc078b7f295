"""GOT-10k (Huang, Zhao and Huang, TPAMI 2021): val is scored here, and test by a server."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from otbrun.boxes import Flags, Floats, format_rows
from otbrun.datasets.base import Attempt, Dataset, Subset, never_repaired
from otbrun.datasets.labels import read_labels, read_text
from otbrun.datasets.tables import table
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.files import folder_name, listing, names_in
from otbrun.metrics.curves import SUCCESS
from otbrun.metrics.definitions import Metric, point_of, usual_metrics
from otbrun.metrics.frames import FrameScores, Pairing, overlap_and_error

_NAME = re.compile(r"GOT-10k_(Val|Test|Train)_\d+")
_SUCCESS = replace(SUCCESS, thresholds=np.linspace(0, 1, 101))
_MOST_REPETITIONS = 3


class Got10kTarget(Target):
    @property
    def is_withheld(self) -> bool:
        return "_Test_" in self.name and len(self.rows) == 1

    @cached_property
    def length(self) -> int | None:
        if not self.is_withheld:
            return len(self.rows)
        if images := sum(name.endswith(".jpg") for name in names_in(self.folder)[0]):
            return images
        return int(table("got10k").get(self.name, {}).get("frames", 0)) or None

    @cached_property
    def visible(self) -> Flags:
        if self.is_withheld:
            return self.has_box
        return read_labels(self.folder / "cover.label", len(self.rows)) > 0

    @cached_property
    def resolution(self) -> Floats:
        file = self.folder / "meta_info.ini"
        if match := re.search(r"(?i)resolution\W+(\d+)\W+(\d+)", read_text(file)):
            return np.array(match.groups(), dtype=float)
        raise InputError(f"{file}: expected a line such as `resolution: (1920, 1080)`")


class Got10k(Dataset):
    key, title = "got10k", "GOT-10k"
    origin = 0
    folder_names = r"got[-_]?10k([-_]?(val|test))?"
    metrics = (
        Metric("ao", "AO", "the mean overlap of all frames", "overlap"),
        point_of(_SUCCESS, 0.5, "sr50", "SR 0.5", "the share of frames with an overlap above 0.5"),
        point_of(_SUCCESS, 0.75, "sr75", "SR 0.75", "the share above 0.75"),
        *usual_metrics(_SUCCESS),
    )
    usual = ("ao", "sr50", "sr75")
    pools_frames = averages_rates = got10k_reads_submission = True
    drops_empty_curves = False
    is_repaired = staticmethod(never_repaired)

    @cached_property
    def subsets(self) -> Mapping[str, Subset]:
        return {
            split: Subset(
                f"GOT-10k {split}", [f"GOT-10k_{split.title()}_{n:06d}" for n in range(1, 181)], True
            )
            for split in ("val", "test")
        }

    def find(self, root: Path) -> Iterator[Target]:
        splits = [root / split for split in self.subsets if (root / split).is_dir()]
        for folder in (root, *(folder for parent in (root, *splits) for folder in listing(parent)[1])):
            if _NAME.fullmatch(name := folder_name(folder)):
                yield Got10kTarget(self, name, folder / "groundtruth.txt", folder)

    def recognises(self, targets: Sequence[Target]) -> bool:
        return any(target.truth_file.exists() for target in targets)

    def usual_targets(self, targets: Sequence[Target]) -> Sequence[Target]:
        if len({target.name.split("_")[1] for target in targets}) > 1:
            raise InputError(
                f"{targets[0].folder.parent.parent}: GOT-10k's val and test; choose one with --set"
            )
        return targets

    def measure(self, target: Target, pairing: Pairing) -> FrameScores:
        """Leave out first and hidden frames. A box that overhangs the left or top is shifted, not cropped."""
        assert isinstance(target, Got10kTarget)
        size = target.resolution[:, None]

        def clamped(boxes: Floats) -> Floats:
            corner = boxes[:2].clip(0, size)
            return np.vstack([corner, boxes[2:].clip(0, size - corner)])

        measures = overlap_and_error(clamped(pairing.boxes), clamped(pairing.truth), last=0)
        counted = pairing.visible & ~pairing.is_first
        return FrameScores(measures, counted, counted)

    def submission(self, target: Target, attempts: Sequence[Attempt]) -> Iterator[tuple[str, str]]:
        """A folder for each sequence: the boxes of up to three seeds, and their times side by side."""
        stem, attempts = f"{target.name}/{target.name}", attempts[:_MOST_REPETITIONS]
        for number, attempt in enumerate(attempts, 1):
            yield f"{stem}_{number:03d}.txt", format_rows(attempt.rows)
        # The scorer ignores a time of 0.
        times = [np.zeros(len(a.rows)) if a.seconds is None else a.seconds for a in attempts]
        lines = (",".join(f"{time:.8f}" for time in row) + "\n" for row in zip(*times, strict=True))
        yield f"{stem}_time.txt", "".join(lines)
