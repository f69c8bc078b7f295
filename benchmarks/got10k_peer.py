"""What a got10k user runs: `score|plot TRUTH RESULTS`.

got10k's experiment and dataset classes start downloads when they are built, so their methods are called on a
stand-in that holds the same attributes.
"""

import io
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import numpy as np


def truth_of(root: Path, name: str) -> np.ndarray:
    folder, _, number = name.partition(".")
    file = root / folder / f"groundtruth_rect{'.' * bool(number)}{number}.txt"
    return np.loadtxt(io.StringIO(file.read_text().replace(",", " ")))


class Sequences(list):
    def __init__(self, root: Path, names: list[str]) -> None:
        super().__init__((None, truth_of(root, name)) for name in names)
        self.seq_names = names


def report(root: Path, results: Path, with_plots: bool) -> None:
    from got10k.experiments.otb import ExperimentOTB

    experiment = SimpleNamespace(
        dataset=Sequences(root, [file.stem for file in sorted(results.glob("*.txt"))]),
        result_dir=results.parent,
        report_dir=results.parent / ".reports",
        nbins_iou=21,
        nbins_ce=51,
    )
    for method in ("_calc_metrics", "_calc_curves", "plot_curves"):
        setattr(experiment, method, partial(getattr(ExperimentOTB, method), experiment))
    if not with_plots:
        experiment.plot_curves = lambda names: None
    print(ExperimentOTB.report(experiment, [results.name])[results.name]["overall"]["success_score"])


if __name__ == "__main__":
    task, truth, results = sys.argv[1:]
    report(Path(truth), Path(results), task == "plot")
