"""A sequence with its boxes, as a video."""

import errno
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, starmap
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from otbrun.boxes import Floats
from otbrun.files import STAMP
from otbrun.output.figures.qualitative import layers, legend_band
from otbrun.output.guard import recorded
from otbrun.output.looks import Look
from otbrun.output.scene import Scene
from otbrun.sequences.frames import frame_rate, opencv_name, read_ahead, stream
from otbrun.sequences.images import Frame

_NARROWEST = 480
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def save_video(scene: Scene, looks: Mapping[str, Look], path: Path) -> None:
    frames = stream(scene.footage)
    first = next(frames)
    zoom = max(_NARROWEST / first.shape[1], 1)
    # The codec takes even sizes only.
    height, width = (round(side * zoom) // 2 * 2 or 2 for side in first.shape[:2])
    band, drawn = legend_band(scene, looks, width), layers(scene, looks)
    band, thickness = band[: len(band) // 2 * 2], round(width / 500) + 2

    def page(row: int, frame: Frame) -> Frame:
        picture = np.array(cv2.resize(frame, None, fx=zoom, fy=zoom)[:height, :width], np.uint8)
        for look, track in drawn:
            if (box := track.box(row)) is not None:
                _draw_box(picture, box * zoom, look, thickness)
        _write_caption(picture, f"#{scene.first_frame + row}", max(width / 1600, 0.5))
        return np.asarray(cv2.cvtColor(np.vstack([picture, band]), cv2.COLOR_RGB2BGR), np.uint8)

    pages = read_ahead(starmap(page, enumerate(chain([first], frames))))
    with recorded(path) as partial, opencv_name(partial) as file:
        codec, size = cv2.VideoWriter.fourcc(*"mp4v"), (width, height + len(band))
        writer = cv2.VideoWriter(file, cv2.CAP_FFMPEG, codec, frame_rate(scene.footage), size)
        try:
            for each in tqdm(pages, total=scene.frames, disable=None, leave=False):
                writer.write(each)
        finally:
            writer.release()
        if cv2.VideoCapture(file).get(cv2.CAP_PROP_FRAME_COUNT) != scene.frames:
            raise OSError(errno.EIO, "the video could not be written whole")  # OpenCV itself says nothing.
        with partial.open("ab") as end:  # Players skip an MP4 box of the type `free`.
            end.write((8 + len(STAMP)).to_bytes(4) + b"free" + STAMP.encode())


def _draw_box(picture: Frame, box: Floats, look: Look, thickness: int) -> None:
    """Draw each side's dashes as small rectangles, over a casing."""
    thickness += look.is_highlighted * (thickness // 2)
    x, y, w, h = box.tolist()
    ends = zip((x, x + w, y, y + h), (picture.shape[1],) * 2 + (picture.shape[0],) * 2, strict=True)
    left, right, top, bottom = (
        min(max(round(end), -3 * thickness), side + 3 * thickness) for end, side in ends
    )
    across, down = (_dashes(length, look.dashes, thickness) for length in (right - left, bottom - top))
    dashes = [(left + start, y, length, 0) for start, length in across for y in (top, bottom)]
    dashes += [(x, top + start, 0, length) for start, length in down for x in (left, right)]
    for colour, width in ((look.casing, thickness + 2), (look.colour, thickness)):
        rgb = tuple(bytes.fromhex(colour[1:]))
        for x, y, w, h in dashes:
            cv2.rectangle(picture, (x - width // 2, y - width // 2, w + width, h + width), rgb, cv2.FILLED)


@lru_cache(maxsize=4096)
def _dashes(side: int, pattern: tuple[float, ...], thickness: int) -> list[tuple[int, int]]:
    """Return where each dash along a side starts, and its length. The corner at its end is always drawn."""
    if not pattern:
        return [(0, side)]
    steps = np.array(pattern) * 1.3 * thickness
    edges = np.cumsum([0, *np.tile(steps, int(side / steps.sum()) + 1)])[:-1].astype(int).reshape(-1, 2)
    found = [(a, min(max(b - thickness, a), side) - a) for a, b in edges.tolist() if a < side]
    return [*found, (side, 0)]


def _write_caption(picture: Frame, text: str, scale: float) -> None:
    (width, height), _ = cv2.getTextSize(text, _FONT, scale, 1)
    picture[: height + 10, : width + 10] //= 3
    cv2.putText(picture, text, (5, height + 4), _FONT, scale, (255, 255, 255), 1, cv2.LINE_AA)
