"""Time whole `cvt` frames beside SPAMS on each frame's lasso, on one core. Reads $OTB_ROOT.

Both times are means over every third of the first 70 frames. Exits with 1 if the optima differ.
"""

import sys
import time

import cv2
import numpy as np
import spams
from measure import data_folder, show
from threadpoolctl import threadpool_limits

from otbrun.boxes import from_file
from otbrun.sequences.boxfile import read_rows
from otbrun.sequences.frames import read_image
from otbrun.trackers.cvt.tracker import CollaborativeVotingTracker

SEQUENCES = ("CarDark", "Deer", "Girl", "Walking2", "Woman")
FRAMES = 71
SPAMS_EVERY = 3
LARGEST_GAP = 1e-9


def objectives(signals, atoms, sparsity, codes):
    return 0.5 * ((signals - codes @ atoms) ** 2).sum(axis=1) + sparsity * codes.sum(axis=1)


def against_spams(signals, atoms, sparsity, codes):
    """SPAMS's seconds, the conversion of its arrays left out, and the largest gap between the objectives."""
    signals, atoms = signals.astype(np.float64), atoms.astype(np.float64)
    start = time.process_time()
    theirs = spams.lasso(signals.T, D=atoms.T, lambda1=sparsity, mode=2, pos=True, numThreads=1)
    seconds = time.process_time() - start
    ours, reference = (objectives(signals, atoms, sparsity, each) for each in (codes, theirs.toarray().T))
    return seconds, np.abs(ours - reference).max()


def measure(folder, frames):
    """Mean seconds of a whole frame and of SPAMS on the same frames, and the largest gap."""
    first, *rest = sorted((folder / "img").glob("*.jpg"))[:frames]
    box = tuple(from_file(read_rows(folder / "groundtruth_rect.txt"), 1)[0])
    tracker = CollaborativeVotingTracker()
    tracker.init(read_image(first), box)
    solve, problem, rows = tracker.lasso, [], []

    def solve_and_keep(*arguments):
        problem[:] = *arguments, solve(*arguments)
        return problem[-1]

    tracker.lasso = solve_and_keep
    for number, path in enumerate(rest):
        start = time.process_time()
        tracker.update(read_image(path))
        seconds = time.process_time() - start
        if number % SPAMS_EVERY == 0:
            rows.append((seconds, *against_spams(*problem)))
    ours, theirs, gaps = np.transpose(rows)
    return ours.mean(), theirs.mean(), gaps.max()


def main():
    root = data_folder("OTB_ROOT")
    folders = [root / name for name in SEQUENCES if (root / name / "img").is_dir()]
    if not folders:
        sys.exit(f"expected OTB_ROOT to hold one of {', '.join(SEQUENCES)}")
    cv2.setNumThreads(1)
    threadpool_limits(1)
    measure(folders[0], 2)  # Compiles the kernels.
    found = {folder.name: measure(folder, FRAMES) for folder in folders}
    rows = [
        [name, f"{theirs * 1e3:.1f} ms", f"{ours * 1e3:.1f} ms", f"{theirs / ours:.1f}", f"{gap:.0e}"]
        for name, (ours, theirs, gap) in found.items()
    ]
    header = ["Target", "SPAMS", "cvt", "Times faster", "Largest gap in objective"]
    show("A whole frame on one core, decoding included, against SPAMS on its lasso", header, rows)
    ratios = [theirs / ours for ours, theirs, _ in found.values()]
    print(f"cvt: least {min(ratios):.1f} times, median {np.median(ratios):.1f} (target 8).\n")
    return int(max(gap for *_, gap in found.values()) > LARGEST_GAP)


if __name__ == "__main__":
    sys.exit(main())
