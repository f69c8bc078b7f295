import io
import os
import struct

import cv2
import numpy as np
import pytest
from helpers import otbrun, succeed, walk, write_rows, write_video
from PIL import Image

from otbrun import InputError
from otbrun.sequences.footage import Video, find_footage
from otbrun.sequences.frames import stream
from otbrun.sequences.images import read_image

NOISE = np.random.default_rng(0).integers(0, 256, (120, 160, 3), dtype=np.uint8)


def encoded(pixels=NOISE, mode="RGB", kind="JPEG", **options):
    buffer = io.BytesIO()
    Image.fromarray(pixels).convert(mode).save(buffer, kind, **options)
    return buffer.getvalue()


def decoded(tmp_path, content, **options):
    (tmp_path / "1.jpg").write_bytes(content)
    return next(stream(find_footage(tmp_path, 1, **options)))


def by_opencv(content):
    return cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)[..., ::-1]


def overwritten(content, start, filler):
    return content[:start] + filler + content[start + len(filler) :]


def test_the_benchmarks_frames_have_opencvs_pixels(otb_root):
    paths = sorted(otb_root.glob("*/img/*.jpg"))[::40]
    assert paths
    for path in paths:
        np.testing.assert_array_equal(read_image(path), by_opencv(path.read_bytes()))


@pytest.mark.parametrize(
    "options", [{"mode": "L"}, {"progressive": True}, {"subsampling": 0}, {"kind": "PNG"}, {"kind": "TIFF"}]
)
def test_other_kinds_of_image_have_opencvs_pixels(tmp_path, options):
    np.testing.assert_array_equal(decoded(tmp_path, encoded(**options)), by_opencv(encoded(**options)))


@pytest.mark.parametrize("options", [{}, {"optimize": True}, {"progressive": True}])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda good: overwritten(good, 3000, bytes(4096)),
        lambda good: overwritten(good, 3000, b"\xff\x53" * 9),
        lambda good: good[:5000],
        lambda good: good[:5000] + b"\xff\xd9",
        lambda good: good[:5000] + bytes(50_000),
        lambda good: good[:3000] + good[4000:],
        lambda good: good[:4000] + good[3000:],
    ],
)
def test_a_damaged_jpeg_is_refused_by_name(tmp_path, spoil, options):
    with pytest.raises(InputError, match=r"1\.jpg: damaged frame"):
        decoded(tmp_path, spoil(encoded(**options)))


def test_zeros_that_decode_without_a_warning_are_damage(tmp_path):
    for start in range(1000, 9000, 200):
        with pytest.raises(InputError, match="damaged frame"):
            decoded(tmp_path, overwritten(encoded(), start, bytes(100)))


@pytest.mark.parametrize(
    "alter",
    [
        lambda good: good[:-2],
        lambda good: good.replace(b"\3\x11\0\x3f\0", b"\3\x11\0\0\0", 1),
        lambda good: good + bytes(500),
        lambda good: good[:-2] + bytes(500) + good[-2:],
        lambda good: good[:-2] + b"\x9a\x17\xc3\x80\x05\xee\x41\x92" + good[-2:],
        lambda good: good.replace(b"\xff\xdb", b"junk\xff\xdb", 1),
        lambda good: good.replace(b"JFIF\0\1", b"JFIF\0\7"),
    ],
)
def test_a_warning_that_spoils_no_pixel_is_no_damage(tmp_path, capfd, alter):
    np.testing.assert_array_equal(decoded(tmp_path, alter(encoded())), by_opencv(encoded()))
    assert capfd.readouterr().err == ""


def test_a_black_frame_that_is_coded_as_zeros_is_no_damage(tmp_path):
    content = encoded(np.zeros((480, 640, 3), np.uint8), optimize=True)
    assert bytes(500) in content
    assert not decoded(tmp_path, content).any()


def test_check_and_track_name_a_damaged_frame(tmp_path, finder, out):
    folder = write_rows(tmp_path / "Kite" / "groundtruth.txt", [[5, 5, 9, 9]] * 2).parent
    (folder / "1.jpg").write_bytes(encoded())
    (folder / "2.jpg").write_bytes(overwritten(encoded(), 3000, bytes(4096)))
    checked, tracked = (
        otbrun("check", "--data", folder),
        otbrun("track", finder, "--data", folder, "--out", out),
    )
    assert (checked.status, tracked.status) == (2, 2)
    assert "2.jpg: damaged frame" in checked.out
    assert "2.jpg: damaged frame" in tracked.err


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_exif_rotation_is_followed_except_on_a_benchmark(tmp_path, kind):
    exif = Image.Exif()
    exif[274] = 6
    content, stored = encoded(kind=kind, exif=exif), by_opencv(encoded(kind=kind))
    np.testing.assert_array_equal(decoded(tmp_path, content), np.rot90(stored, -1))
    np.testing.assert_array_equal(decoded(tmp_path, content, as_stored=True), stored)


def test_16_bits_become_8_where_the_picture_survives(tmp_path):
    content = cv2.imencode(".png", NOISE.astype(np.uint16) * 256 + 7)[1].tobytes()
    np.testing.assert_array_equal(decoded(tmp_path, content), NOISE[..., ::-1])


@pytest.mark.parametrize(
    ("suffix", "pixels"),
    [
        (".png", NOISE[..., 0] + np.uint16(7680)),
        (".pgm", NOISE[..., 0] * np.uint16(16)),
        (".tiff", np.where(NOISE[..., 0] == 9, np.uint16(65535), NOISE[..., 0])),
        (".tiff", NOISE[..., 0] / np.float32(255)),
    ],
)
def test_deep_frames_that_would_be_flat_are_refused(tmp_path, suffix, pixels):
    with pytest.raises(InputError, match=r"1\.jpg: (\d+-bit values from|unreadable)"):
        decoded(tmp_path, cv2.imencode(suffix, pixels)[1].tobytes())


def test_a_16_bit_video_that_would_be_flat_is_refused(tmp_path):
    options = [cv2.VIDEOWRITER_PROP_DEPTH, cv2.CV_16U, cv2.VIDEOWRITER_PROP_IS_COLOR, 0]
    writer = cv2.VideoWriter(
        str(tmp_path / "a.mkv"), cv2.VideoWriter.fourcc(*"FFV1"), 30, (160, 120), options
    )
    writer.write(NOISE[..., 0] + np.uint16(7680))
    writer.release()
    with pytest.raises(InputError, match="gray that 8 bits flatten"):
        next(stream(Video(tmp_path / "a.mkv")))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (overwritten(encoded(kind="PNG"), 16, struct.pack(">II", 33000, 33000)), "33000 x 33000 pixels"),
        (
            encoded().replace(struct.pack(">HH", 120, 160), struct.pack(">HH", 33000, 33000), 1),
            "33000 x 33000",
        ),
        (b"P5 40000 40000 255 ", "unreadable frame"),
        (b"", "unreadable frame"),
    ],
    ids=["png", "jpeg", "pgm", "empty"],
)
def test_a_vast_or_empty_image_is_refused_unread(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        decoded(tmp_path, content)


def noisy_video(path, codec):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 25, (160, 120))
    for shift in range(30):
        writer.write(np.roll(NOISE, 37 * shift))
    writer.release()
    return path.read_bytes()


@pytest.mark.parametrize(
    ("name", "codec", "is_cut"),
    [
        ("a.avi", "MJPG", True),
        ("a.avi", "MJPG", False),
        ("a.mkv", "MJPG", True),
        ("a.mkv", "MJPG", False),
        ("a.mp4", "mp4v", False),
        ("a.wmv", "WMV2", True),
    ],
)
def test_a_video_that_stops_early_names_the_frame(tmp_path, name, codec, is_cut):
    whole, video, frames = noisy_video(tmp_path / name, codec), Video(tmp_path / name), []
    assert sum(1 for _ in stream(video)) == 30
    half = len(whole) // 2
    video.file.write_bytes(whole[:half] if is_cut else overwritten(whole, half, bytes(half // 2)))
    with pytest.raises(InputError, match="cut short or damaged") as refusal:
        frames.extend(stream(video))
    assert f"{name}: no frame {len(frames) + 1};" in str(refusal.value)


@pytest.mark.parametrize("name", ["a.avi", "a.mkv"])
def test_a_header_that_overstates_the_count_is_no_failure(tmp_path, name):
    whole = noisy_video(tmp_path / name, "MJPG")
    if name == "a.avi":
        longer = overwritten(whole, whole.index(b"strh") + 40, struct.pack("<I", 90))
    else:
        longer = whole.replace(struct.pack(">d", 1200), struct.pack(">d", 3600))
    (tmp_path / name).write_bytes(longer)
    assert cv2.VideoCapture(str(tmp_path / name)).get(cv2.CAP_PROP_FRAME_COUNT) == 90
    assert sum(1 for _ in stream(Video(tmp_path / name))) == 30


@pytest.mark.parametrize("name", ["Kite", os.fsdecode(b"caf\xe9")])
def test_a_video_sequence_of_any_name_still_works_after_render_in_its_folder(
    tmp_path, out, monkeypatch, name
):
    write_video(tmp_path / "new" / "clip.avi", 6)
    monkeypatch.chdir((tmp_path / "new").rename(tmp_path / name))
    write_rows(tmp_path / name / "groundtruth.txt", walk(6))
    write_rows(out / f"{name}.txt", walk(6))
    succeed("render", out, "--data", ".")
    assert sum(1 for _ in stream(Video(tmp_path / name / f"{name}-boxes.mp4"))) == 6
    assert "present  6 frames" in succeed("check", "--data", ".").out
