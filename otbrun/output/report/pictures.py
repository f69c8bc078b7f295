"""The frames that the report shows of a target. The page draws the boxes on them."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np

from otbrun.errors import InputError
from otbrun.output.scene import Scene, Track
from otbrun.scoring.evaluation import Trace

MOST_PICTURES = 8
_PIXELS = 120e6
"""Shared among the pictures of all targets, within these widths."""
_NARROWEST, _WIDEST, _QUALITY = 400, 960, 65

type Span = tuple[int, int]


def frames_within(spans: Sequence[Span], most: int) -> list[int]:
    """Choose few frames such that each span holds one, as near to its start as `most` frames allow.

    >>> frames_within([(10, 90), (12, 90), (50, 60)], 3), frames_within([(10, 90), (12, 90), (50, 60)], 2)
    ([10, 12, 50], [12, 50])
    """
    chosen: list[int] = []
    for slack in (0, *(2**power for power in range(1, 20))):
        chosen, limit = [], -np.inf
        for first, last in sorted(spans):
            if first > limit:
                chosen, limit = [*chosen, first], np.inf
            chosen[-1], limit = first, min(limit, last, first + slack)
        if len(chosen) <= most:
            break
    return chosen[:most]


def pictures(
    scene: Scene, traces: Sequence[Trace | None], losses: Sequence[Span], targets: int
) -> tuple[list[dict[str, Any]], list[str]]:
    """Picture the `losses`, or without any the worst frame. Also return why some frames could not be read."""
    from otbrun.sequences.frames import stream

    rows = [number - scene.first_frame for number in frames_within(losses, MOST_PICTURES)]
    rows = rows or [min(_worst(trace) for trace in traces if trace)[1]]
    tracks = [Track(trace.boxes, trace.row) if trace else None for trace in traces]
    found, problems = list[dict[str, Any]](), list[str]()
    while rows:
        try:
            for frame in stream(scene.footage, set(rows)):
                row = rows.pop(0)
                boxes = {"truth": _box(scene.truth, row), "boxes": [_box(track, row) for track in tracks]}
                image = {"size": frame.shape[1::-1], "jpeg": _jpeg(frame, _PIXELS / targets / MOST_PICTURES)}
                found.append({"frame": scene.first_frame + row} | image | boxes)
        except InputError as error:  # Only this frame goes without its picture.
            problems.append(str(error))
            rows = rows[1:]
    return found, problems


def _worst(trace: Trace) -> tuple[float, int]:
    """Return the lowest overlap, and its row."""
    overlap = np.nan_to_num(trace.overlap, nan=1)
    return overlap.min(), trace.row + int(overlap.argmin())


def _box(track: Track | None, row: int) -> list[float] | None:
    box = track.box(row) if track else None
    return None if box is None else box.round(1).tolist()


def _jpeg(frame: np.ndarray, pixels: float) -> str:
    import cv2

    height, width = frame.shape[:2]
    allowed = int(np.clip((pixels * width / height) ** 0.5, _NARROWEST, _WIDEST))
    if width > allowed:
        frame = cv2.resize(frame, (allowed, max(height * allowed // width, 1)), interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", frame[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1]
    return base64.b64encode(jpeg.tobytes()).decode()
