import csv
import json

import numpy as np
import pytest
from helpers import walk, write_rows
from hypothesis import given
from hypothesis import strategies as st

from otbrun.datasets.custom import Custom
from otbrun.datasets.data import open_data
from otbrun.sequences.frames import stream
from otbrun.sequences.protocols import fit_to_image


def starts(target, protocol):
    return target.dataset.starts(target, protocol)


def own_target(folder, rows):
    write_rows(folder / "Own" / "groundtruth_rect.txt", rows)
    return open_data(folder).targets["Own"]


def test_tre_starts_are_the_official_ones(otb_truth, oracle):
    rows = csv.DictReader((oracle / "tre_starts.csv").read_text().splitlines())
    official = {row["name"]: list(map(int, row["start_frames"].split())) for row in rows}
    targets = open_data(otb_truth).targets
    assert {n: [t.first_frame + s.row for s in starts(t, "tre")] for n, t in targets.items()} == official
    assert {name for name, target in targets.items() if starts(target, "ope")[0].row} == {"Tiger1"}


def test_sre_boxes_are_the_first_rows_of_the_official_runs(otb_root, otb_truth, oracle):
    with_frames, differing = open_data(otb_root).targets, []
    for file in sorted((oracle / "results-sre" / "CT").iterdir()):
        target = open_data(otb_truth / file.stem).targets[file.stem]
        height, width = (480, 640)  # Tiger1, whose frames are not at hand.
        if file.stem in with_frames:
            height, width = next(stream(with_frames[file.stem].footage())).shape[:2]
        for start, run in zip(starts(target, "sre"), json.loads(file.read_text()), strict=True):
            assert start.label == run["shiftType"]
            if (fit_to_image(start.box, width, height) + np.array([1, 1, 0, 0])).tolist() != run["res"][0]:
                differing.append((file.stem, start.label, start.box + np.array([1, 1, 0, 0]), run["res"][0]))
    assert differing == []


def test_sre_boxes_worked_by_hand(tmp_path):
    boxes = {
        s.label: (s.box + np.array([1, 1, 0, 0])).tolist()
        for s in starts(own_target(tmp_path, [[10, 20, 25, 41]]), "sre")
    }
    assert boxes["left"] == [7, 20, 25, 41]
    assert boxes["down"] == [10, 25, 25, 41]
    assert boxes["topRight"] == [10, 16, 28, 45]
    assert boxes["scale_8"] == [13, 24, 20, 33]
    assert fit_to_image(np.array([-3.0, 90, 20, 20]), 100, 100).tolist() == [0, 90, 20, 10]


def test_sre_starts_from_the_same_pixels_in_a_data_set_of_origin_0(tmp_path):
    one = own_target(tmp_path / "one", [[10, 20, 25, 41]])
    zero = own_target(tmp_path / "zero", [[9, 19, 25, 41]])
    zero.dataset = Custom()
    zero.dataset.origin = 0
    np.testing.assert_array_equal(*([start.box for start in starts(each, "sre")] for each in (one, zero)))


@given(st.integers(1, 400), st.sets(st.integers(1, 399), max_size=30))
def test_own_sequences_start_by_the_same_rule(tmp_path_factory, frames, invalid):
    rows = walk(frames)
    rows[[row for row in invalid if row < frames]] = 0
    found = [start.row for start in starts(own_target(tmp_path_factory.mktemp("data"), rows), "tre")]
    candidates = [row for row in range(frames - 19) if row not in invalid] or [0]
    assert found == sorted(found)
    assert set(found) <= set(candidates)
    assert (found[0], found[-1]) == (0, candidates[-1])
    assert len(found) == (20 if len(candidates) >= 19 else len(candidates))


@pytest.mark.parametrize("rows", [354, 349])
def test_tiger1_starts_at_frame_6_in_whole_and_cut_copies(tmp_path, rows):
    write_rows(tmp_path / "Tiger1" / "groundtruth_rect.txt", walk(rows))
    target = open_data(tmp_path).targets["Tiger1"]
    assert [target.first_frame + start.row for start in starts(target, "tre")][:3] == [6, 32, 47]
