"""The frame loop and its clock. Workers, `--python`, `--debug` and `otbrun.follow` all run this."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import isfinite, nan
from time import perf_counter
from typing import TYPE_CHECKING, Any

from otbrun.trackers.adapters.base import Adapter, TrackerError, numbers

if TYPE_CHECKING:
    from otbrun.trackers.contract import Box

COLUMNS = 6
"""x, y, w, h, the tracker's own seconds, its confidence"""

_FARTHEST = 1e9


def run_tracker(
    tracker: Adapter, images: Iterator[Any], box: Box, on_frame: Callable[[list[float]], None]
) -> array[float]:
    """Return the `COLUMNS` of each frame, with NaN for a lost target and for no confidence."""
    rows = array("d")
    with _clock() as clock:
        for number, (answer, confidence, seconds) in enumerate(tracker.steps(images, box, clock), 1):
            found = _checked(answer, number)
            sure = [] if confidence is None else numbers(confidence)
            rows.extend([*found, max(seconds, 1e-9), sure[0] if len(sure) == 1 else nan])
            on_frame(found)
    return rows


def cuda() -> Any:
    """Return `torch.cuda` if the tracker has begun to use it."""
    found = getattr(sys.modules.get("torch"), "cuda", None)
    return found if found and found.is_initialized() else None


def _checked(answer: Any, number: int) -> list[float]:
    if answer is None:
        return [nan] * 4
    values = numbers(answer)
    if len(values) != 4 or not all(isfinite(value) and abs(value) < _FARTHEST for value in values):
        raise TrackerError(
            f"update returned {answer!r:.80} on frame {number} of the run; expected x, y, w, h or None"
        )
    return values


@contextmanager
def _clock() -> Iterator[Callable[[], float]]:
    """Yield a clock that waits for the device, and stands still while numba compiles or loads its cache."""

    def now() -> float:
        if device := cuda():
            device.synchronize()
        return perf_counter()

    event = sys.modules.get("numba.core.event")
    if event is None:
        yield now
        return
    with event.install_listener("numba:compiler_lock", event.TimingListener()) as compiling:
        yield lambda: now() - (compiling.duration if compiling.done else 0.0)
