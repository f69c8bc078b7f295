"""A sequence with its boxes, as a video."""

import errno
from collections.abc import Mapping
from itertools import chain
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
    frames, drawn = read_ahead(stream(scene.footage)), layers(scene, looks)
    first = next(frames)
    zoom = -(-_NARROWEST // first.shape[1])
    # The codec takes even sizes only.
    height, width = (side * zoom // 2 * 2 or 2 for side in first.shape[:2])
    progress = tqdm(chain([first], frames), total=scene.frames, disable=None, leave=False)
    band = legend_band(scene, looks, width)
    page = np.vstack([np.zeros((height, width, 3), np.uint8), band[: len(band) // 2 * 2]])
    picture, thickness = page[:height], max(3, round(width / 400))
    with recorded(path) as partial, opencv_name(partial) as file:
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        writer = cv2.VideoWriter(file, cv2.CAP_FFMPEG, codec, frame_rate(scene.footage), (width, len(page)))
        try:
            for row, frame in enumerate(progress):
                picture[:] = cv2.resize(frame, None, fx=zoom, fy=zoom)[:height, :width]
                for look, track in drawn:
                    if (box := track.box(row)) is not None:
                        _draw_box(picture, box * zoom, look, thickness)
                _write_caption(picture, f"#{scene.first_frame + row}", thickness / 6)
                writer.write(cv2.cvtColor(page, cv2.COLOR_RGB2BGR))
        finally:
            writer.release()
        if cv2.VideoCapture(file).get(cv2.CAP_PROP_FRAME_COUNT) != scene.frames:
            raise OSError(errno.EIO, "the video could not be written whole")  # OpenCV itself says nothing.
        with partial.open("ab") as end:  # Players skip an MP4 box of the type `free`.
            end.write((8 + len(STAMP)).to_bytes(4) + b"free" + STAMP.encode())


def _draw_box(picture: Frame, box: Floats, look: Look, thickness: int) -> None:
    """Draw each side's dashes as small rectangles, over a casing."""
    thickness += look.is_highlighted * (thickness // 2)
    beyond = 3 * thickness
    corners = np.round([box[:2], box[:2] + box[2:]]).clip(-beyond, np.add(picture.shape[1::-1], beyond))
    left, top, right, bottom = corners.astype(int).ravel().tolist()
    rows, columns = (
        _dashes(start, end, look.dashes, thickness) for start, end in ((top, bottom), (left, right))
    )
    dashes = [((a, y), (b, y)) for a, b in columns for y in (top, bottom)]
    dashes += [((x, a), (x, b)) for a, b in rows for x in (left, right)]
    for colour, width in ((look.casing, thickness + 2), (look.colour, thickness)):
        before, after, rgb = width // 2, (width - 1) // 2, tuple(bytes.fromhex(colour[1:]))
        for (x0, y0), (x1, y1) in dashes:
            cv2.rectangle(picture, (x0 - before, y0 - before), (x1 + after, y1 + after), rgb, cv2.FILLED)


def _dashes(start: int, end: int, pattern: tuple[float, ...], thickness: int) -> list[tuple[int, int]]:
    """Return the ends of the dashes along a side. The corner at its end is always drawn."""
    if not pattern:
        return [(start, end)]
    steps = np.array(pattern) * 1.3 * thickness
    edges = start + np.cumsum([0, *np.tile(steps, int((end - start) / steps.sum()) + 1)])[:-1].astype(int)
    found = [(a, min(max(b - thickness, a), end)) for a, b in edges.reshape(-1, 2).tolist() if a < end]
    return [*found, (end, end)]


def _write_caption(picture: Frame, text: str, scale: float) -> None:
    (width, height), _ = cv2.getTextSize(text, _FONT, scale, 1)
    picture[: height + 10, : width + 10] //= 3
    cv2.putText(picture, text, (5, height + 4), _FONT, scale, (255, 255, 255), 1, cv2.LINE_AA)
