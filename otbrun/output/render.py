"""Show trackers on a sequence, as a video or as a strip of frames."""

import errno
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, PngImagePlugin
from tqdm import tqdm

from otbrun.errors import InputError
from otbrun.files import atomic
from otbrun.output.overlay import annotated, legend
from otbrun.output.scene import Scene
from otbrun.output.stamp import STAMP
from otbrun.sequences.frames import frame_rate, read_ahead, stream

MAX_STRIP_FRAMES = 120
_STRIP_COLUMNS = 6
_STRIP_WIDTH = 360
_NARROWEST_VIDEO = 320


def write_scene(scene: Scene, path: Path, frames: Sequence[int] | None) -> None:
    """Write an MP4 of every frame, or an image of the chosen ones, as the path's ending says."""
    suffix = path.suffix.lower()
    if suffix == ".mp4" and not frames:
        _write_video(scene, path)
    elif suffix == ".png":
        strip, notes = Image.fromarray(_strip(scene, frames)), PngImagePlugin.PngInfo()
        notes.add_text("Software", STAMP)
        with atomic(path) as partial:
            strip.save(partial, pnginfo=notes, compress_level=3)
    else:
        raise InputError(f"{path}: expected .png for a strip of frames, or .mp4 without --frames")


def _strip(scene: Scene, frames: Sequence[int] | None) -> np.ndarray:
    first, last = scene.first_frame, scene.first_frame + scene.frames - 1
    numbers = sorted(set(frames or np.linspace(first, last, _STRIP_COLUMNS).round().astype(int).tolist()))
    if numbers[0] < first or numbers[-1] > last or len(numbers) > MAX_STRIP_FRAMES:
        raise InputError(
            f"--frames: expected up to {MAX_STRIP_FRAMES} of {scene.name}'s frames {first} to {last}"
        )
    images = stream(scene.footage, {number - first for number in numbers})
    tiles = [
        annotated(image, number - first, f"{scene.name} #{number}", scene.tracks, _STRIP_WIDTH)
        for number, image in zip(numbers, images, strict=True)
    ]
    columns = min(len(tiles), _STRIP_COLUMNS)
    tiles += [np.full_like(tiles[0], 255)] * (-len(tiles) % columns)
    lines = [np.hstack(tiles[start : start + columns]) for start in range(0, len(tiles), columns)]
    return np.vstack([*lines, legend(scene.tracks, lines[0].shape[1])])


def _write_video(scene: Scene, path: Path) -> None:
    frames = read_ahead(stream(scene.footage))
    first = next(frames)
    width = max(first.shape[1] // 2 * 2, _NARROWEST_VIDEO)  # The codec takes even sizes only.
    band = legend(scene.tracks, width)
    height = (len(annotated(first, 0, "", [], width)) + len(band)) // 2 * 2
    with atomic(path) as partial:
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        writer = cv2.VideoWriter(
            str(partial.absolute()), cv2.CAP_FFMPEG, codec, frame_rate(scene.footage), (width, height)
        )
        try:
            for row, frame in enumerate(
                tqdm(chain([first], frames), total=scene.frames, disable=None, leave=False)
            ):
                image = annotated(frame, row, f"#{scene.first_frame + row}", scene.tracks, width)
                writer.write(cv2.cvtColor(np.vstack([image, band])[:height], cv2.COLOR_RGB2BGR))
        finally:
            writer.release()
        if cv2.VideoCapture(str(partial.absolute())).get(cv2.CAP_PROP_FRAME_COUNT) != scene.frames:
            raise OSError(errno.EIO, "the video could not be written whole")  # OpenCV itself says nothing.
        with partial.open("ab") as file:  # Players skip an MP4 box of the type `free`.
            file.write((8 + len(STAMP)).to_bytes(4) + b"free" + STAMP.encode())
