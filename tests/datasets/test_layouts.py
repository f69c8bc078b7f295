import shutil

import numpy as np
import pytest
from helpers import walk, write_rows, write_sequence, write_video

from otbrun import InputError
from otbrun.datasets.data import open_data
from otbrun.datasets.otb.catalogue import catalogue, members
from otbrun.datasets.registry import DEFAULT
from otbrun.datasets.spellings import Spellings
from otbrun.sequences.frames import read_ahead, stream


def lefts(target, start=0):
    """Decode a target's frames, and return the 1-based x of the red square in each."""
    frames = read_ahead(stream(target.footage().starting_at(start)))
    return [int(np.nonzero(frame[..., 0] > 127)[1].min()) + 1 for frame in frames]


def only_target(folder):
    (target,) = open_data(folder).targets.values()
    return target


def test_the_sets_have_their_sizes():
    assert [len(DEFAULT.subset_named(name).names) for name in ("otb2013", "TB-50", "tb100", "OTB50")] == [
        51,
        50,
        100,
        51,
    ]
    assert len(set(members("otb2013")) & set(members("tb50"))) == 28
    assert set(members("ci")) < set(members("otb2013"))


@pytest.mark.parametrize(
    ("name", "spellings"),
    {
        "Jogging-1": ["jogging-1", "Jogging.1", "Jogging_1", "Jogging1", "Jogging"],
        "Jogging-2": ["Jogging2", "Jogging(2)"],
        "Human4-2": ["Human4", "Human4_2"],
        "Skating2-2": ["skating2.2"],
        "Basketball": ["BasketBall"],
        "CarScale": ["carScale"],
    }.items(),
)
def test_every_spelling_resolves(name, spellings):
    assert {Spellings(DEFAULT, []).resolve(spelling) for spelling in spellings} == {name}


def test_all_official_ground_truth_is_read(otb_truth):
    targets = open_data(otb_truth).targets
    assert targets.keys() == catalogue().keys()
    assert sum(len(target.truth) for target in targets.values()) == 59_040


def test_the_official_layout_is_read_as_it_is(otb_root):
    targets = open_data(otb_root).targets
    assert targets["David"].footage().names[::470] == ("0300.jpg", "0770.jpg")
    assert targets["Football1"].footage().length == 74
    assert targets["Jogging-1"].footage() == targets["Jogging-2"].footage()
    gray = next(stream(targets["Suv"].footage()))
    assert gray.shape == (240, 320, 3)


def test_a_real_video_has_a_frame_for_each_row(otb_tuning):
    target = only_target(otb_tuning / "Man")
    assert sum(1 for _ in stream(target.footage())) == len(target.truth) == 134


@pytest.mark.parametrize("name", ["{}.png", "{:05d}.PNG", "frame_{:03d}.bmp"])
def test_any_path_and_numbering_works_among_stray_files(tmp_path, name):
    folder = write_sequence(tmp_path / "my données [1]" / "clip (é)", 12, name, truth="GroundTruth_Rect.csv")
    for stray in (".DS_Store", "._0001.jpg", "Thumbs.db", "0003 (copy).png", "cover.jpg"):
        (folder / "img" / stray).write_text("stray")
        (folder.parent / stray).write_text("stray")
    assert lefts(only_target(folder.parent)) == walk(12)[:, 0].tolist()


def test_the_catalogues_range_is_found_on_disk(tmp_path):
    write_sequence(tmp_path / "blurcar4", 380, first=18)
    assert only_target(tmp_path).footage().names[::379] == ("0018.png", "0397.png")


@pytest.mark.parametrize(("frames", "skipped"), [(770, 299), (471, 0)])
def test_a_video_of_david_may_be_cut_or_whole(tmp_path, frames, skipped):
    write_video(tmp_path / "David" / "video.avi", frames)
    write_rows(tmp_path / "David" / "groundtruth_rect.txt", walk(471))
    assert lefts(only_target(tmp_path), start=3) == walk(frames)[skipped + 3 :, 0].tolist()


@pytest.mark.parametrize("frames", [9, 11])
def test_a_video_of_another_length_is_refused(tmp_path, frames):
    write_video(tmp_path / "clip" / "video.avi", frames)
    write_rows(tmp_path / "clip" / "groundtruth_rect.txt", walk(10))
    with pytest.raises(InputError, match=rf"video\.avi: {frames} readable frames; expected 10"):
        lefts(only_target(tmp_path))


def test_a_half_unpacked_sequence_is_refused_with_both_counts(tmp_path):
    write_sequence(tmp_path / "David", 471)
    with pytest.raises(InputError, match="172 of the 471 frames"):
        _ = only_target(tmp_path).footage()


def test_two_targets_share_a_folder_and_an_empty_first_one_is_none(tmp_path):
    for folder, rows in (("Human4", 667), ("Pair", 5)):
        write_rows(tmp_path / folder / "groundtruth_rect.2.txt", walk(rows))
    (tmp_path / "Human4" / "groundtruth_rect.1.txt").touch()
    write_rows(tmp_path / "Pair" / "groundtruth_rect.1.txt", walk(5))
    dataset = open_data(tmp_path)
    assert list(dataset.targets) == ["Human4-2", "Pair-1", "Pair-2"]
    assert [target.name for target in dataset.select(None, "pair, human4")] == list(dataset.targets)


def test_a_copy_with_a_folder_for_each_target_gives_each_once(tmp_path):
    for number in (1, 2):
        write_rows(tmp_path / "Jogging" / f"groundtruth_rect.{number}.txt", walk(307) + number)
    for number in (1, 2):
        shutil.copytree(tmp_path / "Jogging", tmp_path / f"Jogging-{number}")
    assert {name: t.truth[0, 0] for name, t in open_data(tmp_path).targets.items()} == {
        "Jogging-1": 11,
        "Jogging-2": 12,
    }


def test_what_is_named_must_be_there(data):
    with pytest.raises(InputError, match="0 of the 51 targets"):
        open_data(data).select(DEFAULT.subsets["otb2013"], None)
    with pytest.raises(InputError, match="did you mean Short"):
        open_data(data).select(None, "Shorts")
