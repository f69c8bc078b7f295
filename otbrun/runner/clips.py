"""A user's own clip: a video or a folder of frames, with a first box and no ground truth."""

import logging
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from otbrun.boxes import checksum, format_rows, from_file, to_file
from otbrun.errors import InputError
from otbrun.files import atomic
from otbrun.runner.courses import Course
from otbrun.runner.decoding import first_box
from otbrun.runner.window import NoScreenError, drag_box
from otbrun.sequences.footage import find_clip
from otbrun.sequences.frames import stream
from otbrun.sequences.protocols import Start
from otbrun.store.record import CLIP
from otbrun.trackers.contract import Frame

log = logging.getLogger(__name__)

_ORIGIN = 1
_GRID_WIDTH = 960
_GRID_SPACING = 45


def clip_course(path: Path, box: Sequence[float] | None, out: Path) -> Course:
    """Without a box, ask for one. If that takes a picture, it goes to `out`."""
    if box is not None and (len(box) != 4 or not np.isfinite(box).all() or min(box[2:]) <= 0):
        raise InputError("--box: expected X,Y,W,H with a width and a height above 0")
    name, footage = find_clip(path)
    frame = next(stream(footage))
    first = _ask_for_box(frame, name, out) if box is None else from_file(np.array(box, float), _ORIGIN)
    first_box(first, frame, str(path))
    truth_sha256 = checksum(to_file(first[None], _ORIGIN))
    return Course(name, "ope", footage, [Start("", 0, first)], truth_sha256, CLIP, _ORIGIN)


def _ask_for_box(frame: Frame, name: str, out: Path) -> np.ndarray:
    try:
        box = np.array(drag_box(frame, name), float)
    except NoScreenError as error:
        picture = out / f"{name}-first-frame.png"
        with atomic(picture) as partial:
            partial.write_bytes(cv2.imencode(".png", _with_grid(frame)[..., ::-1])[1].tobytes())
        raise InputError(
            f"no --box, and {error}; read the target's left, top, width and height off {picture}, "
            "and pass them as --box X,Y,W,H"
        ) from None
    log.info("to repeat this, pass --box %s", format_rows(to_file(box[None], _ORIGIN)).strip())
    return box


def _with_grid(frame: Frame) -> Frame:
    """Rule a frame in its own pixels, with the numbers that `--box` takes along two edges."""
    height, width = frame.shape[:2]
    zoom = max(_GRID_WIDTH // width, 1)
    step = next(step for step in (5, 10, 20, 50, 100) if step * zoom >= _GRID_SPACING)
    image = frame.repeat(zoom, axis=0).repeat(zoom, axis=1)
    for lines in image, image.swapaxes(0, 1):
        ruled = lines[(step - _ORIGIN) * zoom :: step * zoom]
        ruled[...] = ruled // 2 + (127, 127, 0)
    for number in range(step, max(width, height), step):
        at = (number - _ORIGIN) * zoom
        for place in (at + 3, 14), (3, at - 4):
            shadow = place[0] + 1, place[1] + 1
            for corner, colour in (shadow, (0, 0, 0)), (place, (255, 255, 0)):
                cv2.putText(
                    image, str(number), corner, cv2.FONT_HERSHEY_SIMPLEX, 0.45, colour, 1, cv2.LINE_AA
                )
    return image
