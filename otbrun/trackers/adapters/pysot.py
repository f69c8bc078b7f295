"""Trackers written for pysot: BGR arrays, a dict for an answer, and boxes as the files have them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from otbrun.trackers.adapters.base import Adapter, TrackerError

if TYPE_CHECKING:
    from otbrun.trackers.contract import Box, Frame


class PysotAdapter(Adapter):
    methods = ("init(image, box)", "track(image)")

    def convert(self, row: int, frame: Frame) -> Frame:
        image = np.empty_like(frame)  # The tracker's environment need not have OpenCV.
        for channel in range(3):
            image[..., channel] = frame[..., 2 - channel]
        return image

    def init(self, image: Frame, box: Box) -> None:
        self.tracker.init(image, self._as_in_files(box))

    def update(self, image: Frame) -> Any:
        self._output = self.tracker.track(image)
        if not isinstance(self._output, Mapping) or "bbox" not in self._output:
            raise TrackerError(f"track returned {self._output!r:.80}; expected a dict with bbox")
        return self._from_files(self._output["bbox"])

    def confidence(self) -> Any:
        return self._output.get("best_score")
