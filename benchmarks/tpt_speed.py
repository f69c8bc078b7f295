"""Time whole frames of the pooling trackers against SPAMS coding one frame's 156,800 patches, on one core.

    OTB_ROOT=/path/to/otb python benchmarks/tpt_speed.py

A frame's time includes decoding its JPEG. SPAMS and the trackers take turns, so that a busy machine slows all
alike. Times are processor time; compilation and the first five frames are left out.
"""

import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import spams
from measure import data_folder, show
from threadpoolctl import threadpool_limits

from otbrun.boxes import from_file
from otbrun.maths.patches import extract_patches, unit_length
from otbrun.maths.warp import to_gray, warp
from otbrun.sequences.boxfile import read_rows
from otbrun.sequences.frames import read_image
from otbrun.trackers.contract import Frame
from otbrun.trackers.tpt.params import TensorPoolingParams
from otbrun.trackers.tpt.sampling import ContinuousSampler
from otbrun.trackers.tpt.tracker import (
    AveragePoolingTracker,
    ConcatenationPoolingTracker,
    MaxPoolingTracker,
    PoolingTracker,
    TensorPoolingTracker,
)

# Each with its zoom. At half size, Freeman1 is as small as OTB-2013's smallest first box, Freeman3's 12 x 13.
TARGETS = (("Freeman1", 0.5), ("Freeman1", 1), ("CarDark", 1), ("Walking2", 1), ("Deer", 1))
ROUNDS, FRAMES_PER_ROUND, UNTIMED_FRAMES = 3, 10, 5


def spams_seconds(tracker: PoolingTracker, frame: Frame) -> float:
    """The time of the lasso alone, on the patches of the paper's 600 particles and 200 negatives."""
    p = tracker.params
    sampler = ContinuousSampler(p, np.random.default_rng(0))
    states = np.vstack([sampler.particles(tracker.state, frame.shape), sampler.negatives(tracker.state)])
    templates = warp(to_gray(frame), states, p.template_size).astype(np.float64)
    patches = unit_length(extract_patches(templates, p.patch_size, p.patch_stride)).reshape(-1, 36)
    assert len(patches) == 156_800
    signals, columns = np.asfortranarray(patches.T), np.asfortranarray(tracker.dictionary.T)
    start = time.process_time()
    spams.lasso(signals, D=columns, lambda1=p.sparsity, mode=2, pos=True, numThreads=1)
    return time.process_time() - start


def frame_seconds(tracker: PoolingTracker, paths: list[Path]) -> Iterator[float]:
    for path in paths:
        start = time.process_time()
        tracker.update(read_image(path))
        yield time.process_time() - start


def zoomed(path: Path, zoom: float, scratch: Path) -> Path:
    if zoom == 1:
        return path
    image = cv2.resize(cv2.imread(str(path)), None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    cv2.imwrite(str(scratch / path.name), image)
    return scratch / path.name


def measure(folder: Path, zoom: float, scratch: Path) -> tuple[str, float, dict[str, float]]:
    """The target's name, SPAMS's seconds, and each tracker's seconds a frame."""
    paths = sorted((folder / "img").glob("*.jpg"))[: 1 + UNTIMED_FRAMES + ROUNDS * FRAMES_PER_ROUND]
    paths = [zoomed(path, zoom, scratch) for path in paths]
    x, y, w, h = from_file(read_rows(folder / "groundtruth_rect.txt"), 1)[0] * zoom
    trackers = {
        "tpt": TensorPoolingTracker(),
        "tpt, continuous": TensorPoolingTracker(TensorPoolingParams(sampling="continuous")),
        "apt": AveragePoolingTracker(),
        "mpt": MaxPoolingTracker(),
        "cpt": ConcatenationPoolingTracker(),
    }
    for tracker in trackers.values():
        tracker.init(read_image(paths[0]), (x, y, w, h))
        for path in paths[1 : UNTIMED_FRAMES + 1]:
            tracker.update(read_image(path))
    reference, seconds = [], defaultdict(list)
    for first in range(UNTIMED_FRAMES + 1, len(paths), FRAMES_PER_ROUND):
        reference.append(spams_seconds(trackers["tpt"], read_image(paths[first])))
        for name, tracker in trackers.items():
            seconds[name] += frame_seconds(tracker, paths[first : first + FRAMES_PER_ROUND])
    means = {name: np.mean(times) for name, times in seconds.items()}
    return f"{folder.name}, {w:g} x {h:g}", np.mean(reference), means


def main() -> None:
    root = data_folder("OTB_ROOT")
    if missing := sorted({name for name, _ in TARGETS if not (root / name / "img").is_dir()}):
        sys.exit(f"OTB_ROOT must name a folder of OTB sequences that holds {', '.join(missing)}")
    cv2.setNumThreads(1)
    with threadpool_limits(1), tempfile.TemporaryDirectory() as scratch:
        found = [measure(root / name, zoom, Path(scratch)) for name, zoom in TARGETS]
    rows = [
        [
            name,
            f"{theirs * 1e3:.0f} ms",
            *(f"{each * 1e3:.1f} ms ({theirs / each:.0f}x)" for each in ours.values()),
        ]
        for name, theirs, ours in found
    ]
    show(
        "A whole frame on one core, and how many times faster than SPAMS",
        ["Target", "SPAMS", *found[0][2]],
        rows,
    )
    ratios = [theirs / ours["tpt"] for _, theirs, ours in found]
    print(f"tpt: least {min(ratios):.1f} times (target 45), median {np.median(ratios):.1f} (target 70).\n")


if __name__ == "__main__":
    main()
