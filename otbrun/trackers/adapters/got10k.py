"""Trackers written for the got10k toolkit: PIL images, and boxes as the files have them.

The toolkit calls only `track(img_files, box)`. A tracker with its own `track`, as SiamFC has, may feed its
`init` and `update` anything, or have neither. So such a one is given the paths, and reports its own times.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from otbrun.trackers.adapters.base import Adapter, TrackerError, numbers, signature_of

if TYPE_CHECKING:
    from otbrun.trackers.adapters.base import Step
    from otbrun.trackers.contract import Box, Frame


class Got10kAdapter(Adapter):
    methods = ("init(image, box)", "update(image)")

    def __init__(self, tracker: Any, origin: int = 1, files: Sequence[str] = ()) -> None:
        super().__init__(tracker, origin, files)
        self._takes_paths = _has_own_loop(tracker)

    @classmethod
    def fits(cls, tracker: Any) -> bool:
        return super().fits(tracker) or _has_own_loop(tracker)

    def convert(self, row: int, frame: Frame) -> Any:
        if self._takes_paths:
            return self._path(row, frame)
        from PIL import Image

        return Image.fromarray(frame)

    def init(self, image: Any, box: Box) -> None:
        self.tracker.init(image, np.array(self._as_in_files(box)))

    def update(self, image: Any) -> Any:
        return self._from_files(self.tracker.update(image))

    def steps(self, images: Iterator[Any], box: Box, clock: Callable[[], float]) -> Iterator[Step]:
        if not self._takes_paths:
            yield from super().steps(images, box, clock)
            return
        paths = list(images)
        frames, began = len(paths), clock()
        boxes, times = self.tracker.track(paths, np.array(self._as_in_files(box)))
        whole, seconds = clock() - began, numbers(times)
        if len(boxes) != frames:
            raise TrackerError(f"track returned {len(boxes)} boxes for {frames} frames")
        if len(seconds) != frames or not 0 < sum(seconds) <= whole:
            seconds = [whole / frames] * frames
        for row in range(frames):
            yield self._from_files(boxes[row]) if row else box, None, seconds[row]


def _has_own_loop(tracker: Any) -> bool:
    track = getattr(tracker, "track", None)
    if not callable(track) or str(track.__module__).startswith("got10k."):
        return False
    try:
        signature_of(track).bind(*["self"] * isinstance(tracker, type), "img_files", "box")
    except TypeError:
        return False
    return True
