"""Decode frames ahead of the tracker, but only while that takes no time from it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from time import perf_counter, thread_time
from typing import TYPE_CHECKING, Any

from otbrun.runner.worker.loop import cuda

if TYPE_CHECKING:
    from otbrun.trackers.contract import Frame

LANES = 2
"""How many images may be decoded at once. A large JPEG can take longer than a tracker on a GPU."""

_FRAMES_AHEAD = 4
_SHORTEST_WAIT = 0.0005


def images_in_turn(
    lanes: Sequence[Iterator[Frame]], convert: Callable[[int, Frame], Any], has_spare_core: bool
) -> Generator[Any, None, None]:
    """Yield a converted frame from each lane in turn, until one ends.

    A decoder that shares a core with a busy tracker would show in the tracker's speed. So threads decode
    ahead only if there is a spare core, or if the tracker leaves its own idle, or waits for a GPU.
    """

    def image(row: int) -> Any:
        frame = next(lanes[row % len(lanes)], None)
        return None if frame is None else convert(row, frame)

    coming: deque[Future[Any]] = deque()
    busy = spent = 0.0  # The tracker's seconds on recent frames: on this core, and in all.
    with ExitStack() as stack:
        threads = [stack.enter_context(ThreadPoolExecutor(1)) for _ in lanes]
        for row in count():
            found = coming.popleft().result() if coming else image(row)
            if found is None:
                return
            if has_spare_core or spent - busy > max(busy, _SHORTEST_WAIT) or cuda():
                for later in range(row + 1 + len(coming), row + 1 + _FRAMES_AHEAD):
                    coming.append(threads[later % len(lanes)].submit(image, later))
            began, was_busy = perf_counter(), thread_time()
            yield found
            busy += (thread_time() - was_busy - busy) / 4
            spent += (perf_counter() - began - spent) / 4
