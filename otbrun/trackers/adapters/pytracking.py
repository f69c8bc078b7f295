"""Trackers for pytracking or OSTrack's family: RGB arrays, dicts, and boxes as the files have them."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from otbrun.trackers.adapters.base import Adapter, TrackerError

if TYPE_CHECKING:
    from otbrun.trackers.contract import Box, Frame


class PytrackingAdapter(Adapter):
    """`info` holds the first box, and then the previous output. It never holds `gt_bbox`."""

    methods = ("initialize(image, info)", "track(image, info)")

    @classmethod
    def prepare(cls, tracker: Any) -> None:
        """Do as pytracking's runner does. ATOM and DiMP would else load their network in `initialize`."""
        params = getattr(tracker, "params", None)
        for name, off in ("debug", 0), ("visualization", False):
            if hasattr(params, "__dict__") and not hasattr(params, name):
                setattr(params, name, off)
        if hasattr(tracker, "initialize_features"):
            tracker.initialize_features()

    def init(self, image: Frame, box: Box) -> None:
        self._output = self.tracker.initialize(image, {"init_bbox": self._as_in_files(box)}) or {}

    def update(self, image: Frame) -> Any:
        self._output = self.tracker.track(image, {"previous_output": OrderedDict(self._output)})
        if not isinstance(self._output, Mapping) or "target_bbox" not in self._output:
            raise TrackerError(f"track returned {self._output!r:.80}; expected a dict with target_bbox")
        return self._from_files(self._output["target_bbox"])

    def confidence(self) -> Any:
        return self._output.get("object_presence_score")
