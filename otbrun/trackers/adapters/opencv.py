"""OpenCV's trackers: BGR images, and integer boxes that lie inside them."""

import ctypes
import os
from collections.abc import Mapping
from typing import Any

import cv2

from otbrun.errors import InputError
from otbrun.trackers.adapters.base import Adapter
from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.parameters import refuse_unknown


def opencv_defaults(class_name: str) -> dict[str, Any]:
    params = getattr(cv2, f"{class_name}_Params")()
    return {key: getattr(params, key) for key in dir(params) if not key.startswith("_")}


def opencv_parameters(class_name: str, given: Mapping[str, Any]) -> Any:
    defaults = opencv_defaults(class_name)
    refuse_unknown(class_name.removeprefix("Tracker").lower(), given, list(defaults))
    params = getattr(cv2, f"{class_name}_Params")()
    for key, value in given.items():
        try:
            setattr(params, key, value)
        except (TypeError, SystemError, OverflowError) as error:
            raise InputError(f"parameter {key}={value}: expected a value like {defaults[key]}") from error
    return params


class OpenCVAdapter(Adapter):
    def __init__(self, class_name: str, params: Any, seed: int) -> None:
        if os.name == "posix":
            ctypes.CDLL(None).srand(seed + 1)  # MIL draws from C's generator, for which 0 and 1 are one seed.
        super().__init__(getattr(cv2, class_name).create(params))

    def convert(self, frame: Frame) -> Any:
        return cv2.cvtColor(frame, cv2.COLOR_RGB2BGR)

    def init(self, image: Frame, box: Box) -> None:
        x, y, w, h = box
        height, width = image.shape[:2]
        left, top = min(max(round(x), 0), width - 1), min(max(round(y), 0), height - 1)
        right, bottom = min(max(round(x + w), left + 1), width), min(max(round(y + h), top + 1), height)
        self.tracker.init(image, (left, top, right - left, bottom - top))

    def update(self, image: Frame) -> Any:
        found, box = self.tracker.update(image)
        return box if found else None
