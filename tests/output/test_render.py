"""`render`: videos, and figures of frames."""

import re
import shutil

import cv2
import numpy as np
import pytest
from helpers import otbrun, succeed, walk, write_rows, write_sequence, write_video

from otbrun.output.looks import looks_for
from otbrun.output.style import Style

PAPER = 'trackers:\n  bad: {colour: "#00ff00", dashes: solid}'


def box_of(picture, colour, zoom):
    """Where the middle of an outline of that colour lies, in the frame's pixels."""
    ys, xs = np.nonzero((abs(picture.astype(int) - colour) < 60).all(axis=2))
    return pytest.approx([(xs.min() + xs.max()) / 2 / zoom, ys.min() / zoom, np.ptp(xs) / zoom], abs=1)


def frames_of(video):
    capture = cv2.VideoCapture(str(video))
    return [cv2.cvtColor(capture.read()[1], cv2.COLOR_BGR2RGB) for _ in range(int(capture.get(7)))]


def test_a_strip_and_a_video_have_the_boxes_where_they_are(results, style, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    succeed("render", *results, "--seq", "Deer", *style(PAPER), "--frames", 20)
    strip = cv2.imread("Deer-boxes.png", cv2.IMREAD_COLOR_RGB)
    zoom = strip.shape[1] / 64
    assert box_of(strip[: int(48 * zoom)], (0, 255, 0), zoom) == [39, 34, 20]
    succeed("render", *results, "--seq", "Deer", *style(PAPER))
    frames = frames_of("Deer-boxes.mp4")
    assert (len(frames), box_of(frames[19][:360], (0, 255, 0), 7.5)) == (71, [39, 34, 20])
    assert (tmp_path / "Deer-boxes.mp4").read_bytes().endswith(b"made by otbrun")


def test_a_figure_has_a_row_for_each_sequence_with_all_its_pixels(results, tmp_path):
    chosen = [
        "--frames",
        "matrix:90,5",
        "--frames",
        "Deer:7",
        "--label",
        "good=Ours",
        "--trackers",
        "good,bad",
    ]
    for name in ("figure.svg", "figure.pdf"):
        succeed("render", *results, *chosen, "--out", tmp_path / name)
    source = (tmp_path / "figure.svg").read_text()
    assert re.findall(r">([^<>]+)</text>", source) == [
        "Matrix #5",
        "#90",
        "Deer #7",
        "bad",
        "Ours",
        "Ground truth",
    ]
    assert source.count(looks_for(Style(), ["bad"])["bad"].colour) == 4
    assert len(re.findall(rb"/Width 64\b", (tmp_path / "figure.pdf").read_bytes())) == 3


@pytest.mark.parametrize("gray", [0, 255])
@pytest.mark.parametrize("colour", ["black", "white"])
def test_a_box_shows_on_dark_and_on_snowy_frames(style, tmp_path, out, gray, colour):
    folder = write_sequence(tmp_path / "Flat", 2)
    for image in (folder / "img").iterdir():
        cv2.imwrite(str(image), np.full((48, 64), gray, np.uint8))
    write_rows(out / "t" / "Flat.txt", walk(2))
    options = ["--data", folder, "--no-truth", *style(f"trackers:\n  t: {{colour: {colour}}}")]
    succeed("render", out, *options, "--frames", 1, "--column", "--out", tmp_path / "a.png")
    succeed("render", out, *options, "--out", tmp_path / "a.mp4")
    for picture in (cv2.imread(str(tmp_path / "a.png")), frames_of(tmp_path / "a.mp4")[0]):
        assert np.ptp(picture[picture.shape[1] * 20 // 64]) > 150


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "choose, as in --seq Deer"),
        (["--seq", "Deer", "--frames", 72], "frames 1 to 71"),
        (["--seq", "Deer,Matrix", "--out", "both.mp4"], ".mp4 for one target"),
        (["--frames", "Deer:1", "--frames", 2], "before each list"),
        (["--data", "other"], "several --data"),
        (["--frames", "Dear:1"], "did you mean Deer"),
    ],
)
def test_a_wrong_choice_is_refused(results, options, message):
    assert message in otbrun("render", *results, *options).refusal()


def test_boxes_are_drawn_only_on_the_footage_that_was_tracked(finder, data, tmp_path, out):
    clip, other = write_video(tmp_path / "a" / "clip.avi", 9), write_video(tmp_path / "b" / "clip.avi", 10)
    strip = ["--out", tmp_path / "strip.svg"]
    succeed("track", finder, "--video", clip, "--box", "11,11,20,20", "--out", out / "clip")
    assert "other frames" in otbrun("render", out / "clip", "--video", other, *strip).refusal()
    succeed("render", out / "clip", "--video", shutil.copy(clip, other), *strip)
    succeed("track", finder, "--data", data, "--seq", "Short", "--out", out / "set")
    succeed("render", out / "set", "--data", data, *strip)
    shutil.copy(data / "Short" / "img" / "0001.png", data / "Short" / "img" / "0009.png")
    assert "other frames" in otbrun("render", out / "set", "--data", data, *strip).refusal()


def test_a_folder_of_frames_is_a_clip(finder, data, tmp_path, out):
    folder = data / "Short" / "img"
    succeed("track", finder, "--video", folder, "--box", "11,11,20,20", "--out", out)
    succeed("render", out, "--video", folder, "--out", tmp_path / "film.mp4")
    assert len(frames_of(tmp_path / "film.mp4")) == 22
    forced = ["--frames", 1, "--out", folder / "0001.png", "--force"]
    assert "the footage itself" in otbrun("render", out, "--video", folder, *forced).refusal()


def test_a_test_set_has_truth_on_its_first_frame_only(sets, tmp_path, out):
    folder = sets / "got10k" / "dataset" / "test" / "GOT-10k_Test_000001"
    write_rows(out / "mine" / f"{folder.name}.txt", [[5, 5, 90, 90]] * 100)
    counts = []
    for frame in (1, 100):
        succeed("render", out, "--data", folder, "--frames", frame, "--out", tmp_path / "a.svg")
        counts.append((tmp_path / "a.svg").read_text().count("<path"))
    assert counts[0] == counts[1] + 2  # An outline and its casing.
