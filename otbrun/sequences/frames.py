"""Decode footage, one RGB frame at a time."""

import os
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from typing import TypeAlias, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.archives import opened
from otbrun.errors import InputError
from otbrun.files import check_size
from otbrun.sequences.footage import Footage, Images, Video

Frame: TypeAlias = NDArray[np.uint8]

MAX_IMAGE_MEGABYTES = 500

# A bad file gets our one line, not the decoders' complaints.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def read_image(path: Path) -> Frame:
    """Decode an image as it is stored: the boxes of a benchmark ignore EXIF rotation."""
    check_size(path, MAX_IMAGE_MEGABYTES)
    return _decode(path.read_bytes(), path)


def _decode(content: bytes, path: Path) -> Frame:
    data = np.frombuffer(content, np.uint8)
    frame = cv2.imdecode(data, cv2.IMREAD_COLOR_RGB | cv2.IMREAD_IGNORE_ORIENTATION) if data.size else None
    if frame is None:
        raise InputError(f"{path}: unreadable frame; expected a whole image")
    return cast(Frame, frame)


def stream(footage: Footage, rows: Collection[int] | None = None) -> Iterator[Frame]:
    """Yield every frame, or only those at `rows`, in order."""
    try:
        yield from _images(footage, rows) if isinstance(footage, Images) else _video(footage, rows)
    except OSError as error:
        raise InputError(f"{error.filename}: unreadable frame ({error.strerror})") from error


def read_ahead(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Decode the next frame on another core while the caller works on this one."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, frames, None)
        while (frame := coming.result()) is not None:
            coming = pool.submit(next, frames, None)
            yield frame


def frame_rate(footage: Footage) -> float:
    """Return a video's own rate, and 30 for images."""
    return (_open(footage).get(cv2.CAP_PROP_FPS) if isinstance(footage, Video) else 0) or 30.0


def _images(images: Images, rows: Collection[int] | None) -> Iterator[Frame]:
    shape = None
    names = images.names if rows is None else [images.names[row] for row in sorted(rows)]
    for name, frame in zip(names, _decoded(images, names), strict=True):
        shape = shape or frame.shape
        if frame.shape != shape:
            raise InputError(
                f"{images.folder / name}: {frame.shape[1]} x {frame.shape[0]} pixels; "
                f"expected {shape[1]} x {shape[0]} like the frames before it"
            )
        yield frame


def _decoded(images: Images, names: Sequence[str]) -> Iterator[Frame]:
    if images.is_zipped:
        with opened(images.folder) as zipped:
            yield from (_decode(zipped.read(name), images.folder / name) for name in names)
    else:
        yield from (read_image(images.folder / name) for name in names)


def _open(video: Video) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(str(video.file), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    if not capture.isOpened():
        raise InputError(f"{video.file}: unreadable; expected a video that OpenCV can decode")
    return capture


def _video(video: Video, rows: Collection[int] | None) -> Iterator[Frame]:
    capture = _open(video)
    lead, is_uncut = 0, False
    if video.first and video.rows:
        is_uncut = capture.get(cv2.CAP_PROP_FRAME_COUNT) >= video.first - 1 + video.rows
        lead = video.first - 1 if is_uncut else 0
    last_wanted = None if rows is None else max(rows, default=-1)
    for position in count(-lead):
        row = position - video.start
        if (is_uncut and position == video.rows) or (last_wanted is not None and row > last_wanted):
            return
        if not capture.grab():
            break
        if row >= 0 and position < (video.rows or np.inf) and (rows is None or row in rows):
            decoded, frame = capture.retrieve()
            if not decoded:
                raise InputError(f"{video.file}: frame {position + lead + 1} is unreadable")
            yield cast(Frame, cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, dst=frame))
    if position != (video.rows or max(position, 1)):
        expected = f"{video.rows}, one for each box" if video.rows else "at least one"
        raise InputError(f"{video.file}: {position + lead} readable frames; expected {expected}")
