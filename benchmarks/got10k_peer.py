"""What a got10k user runs: `score|plot TRUTH RESULTS...`.

got10k's experiment and dataset classes start downloads when they are built, so their methods are called on a
stand-in that holds the same attributes. It has no experiment for LaSOT, so OTB's scores that too, without the
normalised precision and the attributes that otbrun adds.
"""

import io
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np


class Sequences:
    """Reads a sequence's truth whenever it is asked for, as got10k's data sets do."""

    def __init__(self, root: Path, names: list[str]) -> None:
        self.root, self.seq_names = root, names

    def __len__(self) -> int:
        return len(self.seq_names)

    def __getitem__(self, index: int) -> tuple[None, np.ndarray]:
        name = self.seq_names[index]
        if (lasot := self.root / name.partition("-")[0] / name / "groundtruth.txt").exists():
            return None, np.loadtxt(lasot, delimiter=",")
        folder, _, number = name.partition(".")
        file = self.root / folder / f"groundtruth_rect{'.' * bool(number)}{number}.txt"
        return None, np.loadtxt(io.StringIO(file.read_text().replace(",", " ")))


def report(root: Path, trackers: list[Path], with_plots: bool) -> None:
    from got10k.experiments.otb import ExperimentOTB

    experiment = SimpleNamespace(
        dataset=Sequences(root, [file.stem for file in sorted(trackers[0].glob("*.txt"))]),
        result_dir=trackers[0].parent,
        report_dir=trackers[0].parent / ".reports",
        nbins_iou=21,
        nbins_ce=51,
    )
    for method in ("_calc_metrics", "_calc_curves", "plot_curves"):
        setattr(experiment, method, partial(getattr(ExperimentOTB, method), experiment))
    if not with_plots:
        experiment.plot_curves = lambda names: None
    scores = ExperimentOTB.report(experiment, [tracker.name for tracker in trackers])
    print([entry["overall"]["success_score"] for entry in scores.values()])


if __name__ == "__main__":
    task, truth, *results = sys.argv[1:]
    report(Path(truth), list(map(Path, results)), task == "plot")
