"""What every tracker of ours promises, whatever its method."""

import gc
import tracemalloc

import numpy as np
import pytest
from helpers import box_files, scores, succeed

from otbrun.sequences.synthetic import write_sequence
from otbrun.trackers.loading import load
from otbrun.trackers.registry import BUILT_IN, describe, with_parameters

OURS = [name for name, tracker in BUILT_IN.items() if tracker.package]
TEXTURE = (
    np.random.default_rng(0).integers(0, 256, (30, 140, 3), np.uint8).repeat(4, axis=0).repeat(4, axis=1)
)

CASES = {
    "black": (np.zeros_like(TEXTURE), (40, 40, 30, 30)),
    "flat": (np.full_like(TEXTURE, 200), (40, 40, 30, 30)),
    "gray": (TEXTURE[..., :1].repeat(3, axis=2), (40, 40, 30, 30)),
    "5 pixels": (TEXTURE, (50, 50, 5, 5)),
    "1 pixel": (TEXTURE, (50, 50, 1, 1)),
    "thin": (TEXTURE, (20, 50, 500, 10)),
    "huge": (TEXTURE, (-300, -300, 2000, 1500)),
    "leaving": (TEXTURE, (545, 105, 30, 30)),
    "outside": (TEXTURE, (-90, 400, 30, 30)),
}


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("name", OURS)
def test_hard_input_gives_finite_boxes(name, case):
    image, box = CASES[case]
    tracker = load(with_parameters(describe(name), {})).build(0)
    tracker.init(image, tuple(map(float, box)))
    frames = [np.roll(image, 5 * step, axis=1) for step in range(1, 7)] + [np.zeros_like(image), image]
    boxes = np.array([tracker.update(frame) for frame in frames], dtype=float)
    assert np.isfinite(boxes).all()
    assert (boxes[:, 2:] > 0).all()


@pytest.mark.parametrize("name", OURS)
def test_a_frames_arrays_are_freed_without_the_garbage_collector(name):
    tracker = load(with_parameters(describe(name), {})).build(0)
    tracker.init(TEXTURE, (40.0, 40.0, 30.0, 30.0))
    for _ in range(6):
        tracker.update(TEXTURE)
    gc.disable()
    tracemalloc.start()
    try:
        for _ in range(5):
            tracker.update(TEXTURE)
        held = tracemalloc.get_traced_memory()[0]
        gc.collect()
        assert held - tracemalloc.get_traced_memory()[0] < 300_000
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.mark.parametrize("name", OURS)
def test_the_same_seed_gives_the_same_boxes_on_any_number_of_threads(name, tmp_path):
    write_sequence(tmp_path / "Clip", "Scale", 14)
    for jobs in (1, 3):
        succeed("track", name, "--data", tmp_path / "Clip", "--out", tmp_path / str(jobs), "--jobs", jobs)
    assert box_files(tmp_path / "1") == box_files(tmp_path / "3")
    assert scores(tmp_path / "1", tmp_path / "Clip")[name]["precision"] == 1


def test_trackers_lists_each_with_its_parameters():
    listed = succeed("trackers").out
    assert all(f"{name}: " in listed for name in BUILT_IN)
    assert "particles=600" in listed
    assert "admm_iterations=4" in succeed("trackers", "csrt").out
