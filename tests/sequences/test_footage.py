import pickle
import zipfile

import cv2
import numpy as np
import pytest
from helpers import draw, walk, write_sequence, write_video

from otbrun import InputError
from otbrun.files import STAMP
from otbrun.sequences.footage import find_footage
from otbrun.sequences.frames import stream


def touch(folder, *patterns, numbers=range(1, 11)):
    for name in {pattern.format(number) for pattern in patterns for number in numbers}:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


def test_a_fixed_range_is_picked_from_among_other_images(tmp_path):
    footage = find_footage(touch(tmp_path, "img{:06d}.jpg"), 3, first=4)
    assert footage.files() == [str(tmp_path / f"img00000{number}.jpg") for number in (4, 5, 6)]
    assert find_footage(tmp_path, None, first=4).length == 7
    assert find_footage(tmp_path, None).length == 10


@pytest.mark.parametrize("rows", [10, None])
def test_a_gap_in_a_fixed_range_is_named(tmp_path, rows):
    (touch(tmp_path, "{}.jpg") / "7.jpg").unlink()
    with pytest.raises(InputError, match="image 7 is the first that is missing"):
        find_footage(tmp_path, rows, first=1)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="Kite: not found; expected 5 numbered images or one video"):
        find_footage(tmp_path / "Kite", 5)


@pytest.mark.parametrize("inner", ["", "clip2/"])
def test_a_zip_is_read_in_the_order_of_its_numbers(tmp_path, inner):
    with zipfile.ZipFile(tmp_path / "clip.zip", "w") as zipped:
        for number, box in enumerate(walk(12)):
            zipped.writestr(f"{inner}{number}.png", cv2.imencode(".png", draw(box))[1].tobytes())
            zipped.writestr(f"__MACOSX/{inner}._{number}.png", "")
    footage = pickle.loads(pickle.dumps(find_footage(tmp_path / "clip.zip", None).starting_at(2)))
    assert (footage.length, footage.files()) == (10, [str(tmp_path / "clip.zip")])
    assert [np.nonzero(frame[..., 0])[1].min() + 1 for frame in stream(footage)] == walk(12)[2:, 0].tolist()


@pytest.mark.parametrize(
    "patterns",
    [
        ("mask_{}.png", "rgb_{}.png"),
        ("{}.jpg", "{}.png"),
        ("{}_depth.png", "{}.png"),
        ("{:03d}.png", "{}.png"),
        ("color/{}.jpg", "frames/{}.jpg"),
    ],
)
def test_two_series_are_refused_by_name(tmp_path, patterns):
    with pytest.raises(InputError, match="several") as refusal:
        find_footage(touch(tmp_path, *patterns), 10)
    assert all(pattern.format(1).split("/")[0] in str(refusal.value) for pattern in patterns)


def test_one_mask_is_a_stray_and_a_series_may_change_its_type(tmp_path):
    touch(touch(tmp_path, "{}.jpg", "1.bmp", "plot1.png"), "{}.png", numbers=[11, 12])
    assert find_footage(tmp_path, 12).names == (*(f"{n}.jpg" for n in range(1, 11)), "11.png", "12.png")


def test_what_render_wrote_is_no_footage(tmp_path):
    video = write_video(tmp_path / "cardboard-boxes.avi", 5)
    (touch(tmp_path, "Kite-1-strip.png") / "Kite-boxes.mp4").write_bytes(video.read_bytes() + STAMP.encode())
    assert find_footage(tmp_path, 5).files() == find_footage(tmp_path, None).files() == [str(video)]


def test_images_must_be_as_many_as_the_rows(tmp_path):
    with pytest.raises(InputError, match="img: 5 images, but the ground truth has 4 rows"):
        find_footage(write_sequence(tmp_path, 5), 4)
