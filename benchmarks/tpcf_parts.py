"""What each part of `tpcf` and `tpnet` adds on the tuning clips. Needs OTB_TUNING and OTB_MORE_TUNING.

Give a tracker's name to run it alone. Each clip is cut to 500 frames, and tracked forwards from the first and
backwards from the last for 300. A frame without a target counts as a miss.
"""

import sys
import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
from jpegs import jpeg, write_sequence
from measure import data_folder, show
from scipy import stats

import otbrun

FORWARDS, BACKWARDS = 500, 300
OUT_OF_REACH = (-5000, -5000, 1, 1)
SETS = ("OTB_TUNING", "OTB_MORE_TUNING")
CHANGES = {
    "tpcf": {
        "atoms": 0,
        "gradients": False,
        "colours": 0,
        "histogram_weight": 0,
        "memory": False,
        "momentum": 0,
        "rotation": False,
        "regression": False,
        "aspect": False,
    },
    "tpnet": {"regression": False},
}


def write_starts(data: Path) -> None:
    """Write each start as a sequence, <set>.<clip>.<direction>."""
    for variable in SETS:
        for name, target in otbrun.load(data_folder(variable)).items():
            images = list(map(jpeg, islice(target.frames(), FORWARDS)))
            truth = target.truth[: len(images)].copy()
            truth[~(truth[:, 2:].min(axis=1) > 0)] = OUT_OF_REACH
            last = np.flatnonzero(truth[:, 2:].min(axis=1) > 3)[-1]
            orders = {"forwards": range(len(images)), "backwards": range(last, -1, -1)[:BACKWARDS]}
            for direction, order in orders.items():
                write_sequence(
                    data / f"{variable}.{name}.{direction}", (images[i] for i in order), truth[order]
                )


def compare(tracker: str, data: Path, out: Path) -> None:
    labels = {otbrun.track(tracker, data, out=out).tracker[0]: "the defaults"}
    for key, value in CHANGES[tracker].items():
        labels[otbrun.track(tracker, data, out=out, grid={key: [value]}).tracker[0]] = (
            f"{key}={value}".lower()
        )
    aucs = otbrun.evaluate(out, data, by="target").auc.unstack("tracker")
    by_clip = aucs.groupby(lambda start: start.rpartition(".")[0]).mean()
    rows = []
    for name, label in labels.items():
        gain = by_clip[name] - by_clip[tracker]
        margin = stats.t.ppf(0.975, len(gain) - 1) * gain.sem()
        passes = [aucs[name].filter(regex=rf"^{variable}\..*\.forwards$").mean() for variable in SETS]
        difference = f"{gain.mean():+.3f} ± {margin:.3f}" if name != tracker else ""
        rows.append([label, *(f"{auc:.3f}" for auc in (*passes, by_clip[name].mean())), difference])
    show(f"AUC of {tracker}", ["--param", *SETS, "Both ways", "Difference, 95%"], rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        write_starts(Path(scratch, "data"))
        for tracker in sys.argv[1:] or CHANGES:
            compare(tracker, Path(scratch, "data"), Path(scratch, tracker))


if __name__ == "__main__":
    main()
