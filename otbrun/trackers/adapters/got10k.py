"""Trackers written for the got10k toolkit: PIL images, and boxes as the files have them."""

from typing import Any

import numpy as np
from PIL import Image

from otbrun.trackers.adapters.base import Adapter
from otbrun.trackers.contract import Box, Frame

_ONE_BASED = np.array([1.0, 1.0, 0.0, 0.0])


class Got10kAdapter(Adapter):
    def convert(self, frame: Frame) -> Image.Image:
        return Image.fromarray(frame)

    def init(self, image: Image.Image, box: Box) -> None:
        self.tracker.init(image, box + _ONE_BASED)

    def update(self, image: Image.Image) -> Any:
        answer = self.tracker.update(image)
        try:
            box = np.asarray(answer, dtype=float).reshape(4)
        except (TypeError, ValueError):
            return answer
        return None if np.isnan(box).all() else box - _ONE_BASED
