"""Decode footage, one RGB frame at a time."""

import os
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import cv2
import numpy as np

from otbrun.archives import opened
from otbrun.errors import InputError
from otbrun.sequences.containers import is_whole
from otbrun.sequences.footage import Footage, Images, Video
from otbrun.sequences.images import FEWEST_LEVELS, Frame, decode_image, read_image

_GRABS_PAST_A_FAULT = 1000
_DEEP_GRAY = int.from_bytes(b"Y1", "little")  # How FFmpeg's codes for gray of 9 to 16 bits begin.

os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # A bad file gets our one line.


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


@contextmanager
def opencv_name(path: Path) -> Iterator[str]:
    """Name a video for OpenCV. A path that is not UTF-8 would crash it, and so gets a link."""
    path = path.absolute()
    if os.name != "posix" or str(path).isprintable():
        yield str(path)
        return
    with TemporaryDirectory() as folder:
        link = Path(folder, "video" + path.suffix.encode(errors="ignore").decode())
        link.symlink_to(path)
        yield str(link)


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
            for name in names:
                yield decode_image(zipped.read(name), images.folder / name, images.as_stored)
    else:
        yield from (read_image(images.folder / name, as_stored=images.as_stored) for name in names)


def _open(video: Video) -> cv2.VideoCapture:
    with opencv_name(video.file) as name:
        capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    if not capture.isOpened():
        raise InputError(f"{video.file}: unreadable; expected a video that OpenCV can decode")
    return capture


def _video(video: Video, rows: Collection[int] | None) -> Iterator[Frame]:
    capture = _open(video)
    stated = capture.get(cv2.CAP_PROP_FRAME_COUNT)
    is_deep = int(capture.get(cv2.CAP_PROP_CODEC_PIXEL_FORMAT)) & 0xFFFF == _DEEP_GRAY
    lead, is_uncut = 0, False
    if video.first and video.rows:
        is_uncut = stated >= video.first - 1 + video.rows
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
            if (
                is_deep
                and np.count_nonzero(cv2.calcHist([frame], [0], None, [256], [0, 256])) < FEWEST_LEVELS
            ):
                raise InputError(f"{video.file}: gray that 8 bits flatten; expected it scaled to 0 to 255")
            yield cast(Frame, cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, dst=frame))
    # A sound video may state too many frames: with a longer sound track, an edit list or a varying rate.
    may_be_short = position != video.rows and not 0 < stated <= position + lead
    if may_be_short and (any(capture.grab() for _ in range(_GRABS_PAST_A_FAULT)) or not is_whole(video.file)):
        raise InputError(f"{video.file}: no frame {position + lead + 1}; the video is cut short or damaged")
    if position != (video.rows or max(position, 1)):
        expected = f"{video.rows}, one for each box" if video.rows else "at least one"
        raise InputError(f"{video.file}: {position + lead} readable frames; expected {expected}")
