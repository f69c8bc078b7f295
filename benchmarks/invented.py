"""Results for the benchmarks: the ground truth with noise and a drift, for a realistic size."""

import os
import shutil
from pathlib import Path

import numpy as np

from otbrun.boxes import format_rows
from otbrun.datasets.data import open_data
from otbrun.datasets.target import Target
from otbrun.store.layout import run_folder


def targets_in(data: Path) -> list[Target]:
    """Of OTB's targets, those of 2013."""
    found = open_data(data)
    subset = found.dataset.subset_named("otb2013")
    targets = found.select(None, None)
    return [target for target in targets if subset and target.name in subset.names] or targets


def invent_results(out: Path, data: Path, trackers: int, protocol: str = "ope") -> Path:
    rng, targets = np.random.default_rng(0), targets_in(data)
    for number in range(trackers):
        for target in targets:
            for start in target.dataset.starts(target, protocol):
                rows = target.rows[start.row :].copy()
                rows[1:] += rng.normal(0, 2, rows[1:].shape)
                rows[1:, :2] += rng.normal(0, 2, rows[1:, :2].shape).cumsum(axis=0)
                folder = run_folder(out / f"tracker{number}", None, protocol, start.label)
                folder.mkdir(parents=True, exist_ok=True)
                (folder / f"{target.name}.txt").write_text(format_rows(rows))
    return out


def repeat_tracker(folder: Path, count: int) -> list[Path]:
    """Make `count` trackers of one, by hard links: LaSOT's size a hundred times over would fill a disk."""
    copies = [folder.with_name(f"{folder.name}-{number}") for number in range(count)]
    return [Path(shutil.copytree(folder, copy, copy_function=os.link)) for copy in copies]


def copy_truth(out: Path, data: Path, copies: int) -> Path:
    """Make a data set of one's own that holds each target several times."""
    for target in targets_in(data):
        for copy in range(copies):
            (folder := out / f"Copy{copy}{target.name}").mkdir(parents=True)
            shutil.copyfile(target.truth_file, folder / "groundtruth.txt")
    return out
