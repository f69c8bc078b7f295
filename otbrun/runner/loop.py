"""The frame loop and its clock."""

import sys
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isfinite, nan
from time import perf_counter
from typing import Any

import numpy as np

from otbrun.boxes import Boxes, Floats
from otbrun.sequences.protocols import fit_to_image
from otbrun.trackers.adapters.base import Adapter
from otbrun.trackers.contract import Frame

_FARTHEST = 1e9


class NonsenseError(Exception):
    """A tracker answered with something that is not a box."""


def follow(
    tracker: Adapter, frames: Iterator[Frame], box: Floats, fit_box: bool, on_frame: Callable[[], None]
) -> tuple[Boxes, Floats]:
    """Return a box for each frame, NaN where the target was lost, and the tracker's seconds on each."""
    boxes, seconds = array("d"), array("d")
    with _clock_without_compilation() as clock:
        for number, frame in enumerate(frames, 1):
            image = tracker.convert(frame)
            if number == 1:
                x, y, w, h = (fit_to_image(box, frame.shape[1], frame.shape[0]) if fit_box else box).tolist()
                began = clock()
                tracker.init(image, (x, y, w, h))
                answer = (x, y, w, h)
            else:
                began = clock()
                answer = tracker.update(image)
            seconds.append(max(clock() - began, 1e-9))
            boxes.extend(_checked(answer, number))
            on_frame()
    return np.array(boxes).reshape(-1, 4), np.array(seconds)


def _checked(answer: Any, number: int) -> list[float]:
    if answer is None:
        return [nan] * 4
    try:
        box = np.asarray(answer)
        values = box.ravel().tolist() if box.dtype.kind in "fiu" else []
    except (TypeError, ValueError):
        values = []
    if len(values) != 4 or not all(isfinite(value) and abs(value) < _FARTHEST for value in values):
        raise NonsenseError(
            f"update returned {answer!r:.80} on frame {number} of the run; expected x, y, w, h or None"
        )
    return values


@contextmanager
def _clock_without_compilation() -> Iterator[Callable[[], float]]:
    """Yield a clock that stands still while numba compiles or loads its cache."""
    if "numba" not in sys.modules:
        yield perf_counter
        return
    from numba.core.event import TimingListener, install_listener

    with install_listener("numba:compiler_lock", TimingListener()) as compiling:
        yield lambda: perf_counter() - (compiling.duration if compiling.done else 0.0)
