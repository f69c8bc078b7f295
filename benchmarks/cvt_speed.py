"""Time whole `cvt` frames beside SPAMS on each frame's lasso, on one core. Reads $OTB_ROOT.

Both times are means over every third of the first 70 frames. Exits with 1 if the optima differ.
"""

import resource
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

SEQUENCES = ("CarDark", "Deer", "Girl", "Woman")
FRAMES = 71
SPAMS_EVERY = 3
LARGEST_SHARE = 1 / 3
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
    rows, passed = [], True
    for folder in folders:
        ours, theirs, gap = measure(folder, FRAMES)
        cells = f"{ours * 1e3:.1f}", f"{theirs * 1e3:.1f}", f"{ours / theirs:.2f}", f"{gap:.0e}"
        rows.append([folder.name, *cells])
        passed &= gap <= LARGEST_GAP
    header = ["Sequence", "Whole frame (ms)", "SPAMS's lasso (ms)", "Share", "Largest gap in objective"]
    show("cvt on one core, decoding included", header, rows)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"Targets: share at most {LARGEST_SHARE:.2f}, gap at most {LARGEST_GAP:.0e}.")
    print(f"Peak memory, with SPAMS: {peak:.0f} MB.", end="\n\n")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
