"""OpenCV's trackers: BGR images, and integer boxes that lie inside them."""

import ctypes
import os
from collections.abc import Callable, Mapping
from typing import Any

import cv2

from otbrun.errors import InputError
from otbrun.trackers.adapters.base import Adapter, TrackerError
from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.spec import refuse_unknown

_MIL_LEAST_AREA = 10
"""Of (w - 1) x (h - 1). In less, MIL draws features for ever, since none of them fits."""


def opencv_defaults(class_name: str) -> dict[str, Any]:
    if not hasattr(cv2, class_name):
        raise InputError(
            f"{_name(class_name)} needs OpenCV's contrib modules, which this OpenCV lacks; "
            "expected opencv-contrib-python or opencv-contrib-python-headless"
        )
    params = getattr(cv2, f"{class_name}_Params")()
    return {key: getattr(params, key) for key in dir(params) if not key.startswith("_")}


def opencv_builder(class_name: str, given: Mapping[str, Any]) -> Callable[[int], Any]:
    defaults = opencv_defaults(class_name)
    refuse_unknown(_name(class_name), given, list(defaults))
    params = getattr(cv2, f"{class_name}_Params")()
    for key, value in given.items():
        try:
            setattr(params, key, value)
        except (TypeError, SystemError, OverflowError) as error:
            raise InputError(f"parameter {key}={value}: expected a value like {defaults[key]}") from error

    def build(seed: int) -> Any:
        if os.name == "posix":
            ctypes.CDLL(None).srand(seed + 1)  # MIL draws from C's generator, for which 0 and 1 are one seed.
        return getattr(cv2, class_name).create(params)

    return build


class OpenCVAdapter(Adapter):
    def convert(self, row: int, frame: Frame) -> Any:
        return cv2.cvtColor(frame, cv2.COLOR_RGB2BGR)

    def init(self, image: Frame, box: Box) -> None:
        x, y, w, h = box
        height, width = image.shape[:2]
        left, top = min(max(round(x), 0), width - 1), min(max(round(y), 0), height - 1)
        right, bottom = min(max(round(x + w), left + 1), width), min(max(round(y + h), top + 1), height)
        w, h = right - left, bottom - top
        refusal = TrackerError(f"OpenCV cannot start from a box with {w} x {h} pixels inside the frame")
        if isinstance(self.tracker, cv2.TrackerMIL) and (w - 1) * (h - 1) < _MIL_LEAST_AREA:
            raise refusal
        try:
            self.tracker.init(image, (left, top, w, h))
        except cv2.error as error:
            raise refusal from error

    def update(self, image: Frame) -> Any:
        found, box = self.tracker.update(image)
        return box if found else None


def _name(class_name: str) -> str:
    return class_name.removeprefix("Tracker").lower()
