"""Draw boxes and captions on frames."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from otbrun.boxes import Boxes
from otbrun.sequences.frames import Frame

TRUTH_COLOUR = "#FFFFFF"
_FONT, _FONT_SCALE, _LINE_HEIGHT = cv2.FONT_HERSHEY_SIMPLEX, 0.5, 22
_BAND = 70


@dataclass(frozen=True)
class Track:
    """Boxes to draw, the first of them on the frame of row `row`."""

    name: str
    colour: str
    boxes: Boxes
    row: int = 0


def annotated(frame: Frame, row: int, caption: str, tracks: Sequence[Track], width: int) -> Frame:
    """Return a frame at a new width, with each track's box and a caption in its corner."""
    zoom = width / frame.shape[1]
    size = width, max(round(frame.shape[0] * zoom), 1)
    image = np.asarray(
        cv2.resize(frame, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR), np.uint8
    )
    for track in tracks:
        if 0 <= row - track.row < len(track.boxes) and np.isfinite(box := track.boxes[row - track.row]).all():
            x, y, w, h = np.clip(np.round(box * zoom), -1e6, 1e6).astype(int).tolist()
            if w > 0 and h > 0:
                cv2.rectangle(image, (x, y, w, h), _rgb(track.colour), max(2, width // 500))
    (text_width, _), _ = cv2.getTextSize(caption, _FONT, _FONT_SCALE, 1)
    image[:_LINE_HEIGHT, : text_width + 10] //= 3
    cv2.putText(image, caption, (5, 16), _FONT, _FONT_SCALE, (255, 255, 255), 1, cv2.LINE_AA)
    return image


def legend(tracks: Sequence[Track], width: int) -> Frame:
    """Return a band that names each track, in as many lines as it takes."""
    places, x, y = [], 8, 0
    for track in tracks:
        needed = 42 + cv2.getTextSize(track.name, _FONT, _FONT_SCALE, 1)[0][0]
        if x > 8 and x + needed > width:
            x, y = 8, y + _LINE_HEIGHT
        places.append((x, y))
        x += needed
    band = np.full((y + _LINE_HEIGHT + 4, width, 3), _BAND, np.uint8)
    for track, (x, y) in zip(tracks, places, strict=True):
        cv2.rectangle(band, (x, y + 10, 22, 6), _rgb(track.colour), cv2.FILLED)
        cv2.putText(band, track.name, (x + 28, y + 18), _FONT, _FONT_SCALE, (255, 255, 255), 1, cv2.LINE_AA)
    return band


def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))
