"""What the runner drives."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from math import isnan
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

if TYPE_CHECKING:
    from otbrun.trackers.contract import Box, Frame

    Step = tuple[Any, Any, float]
    """What a tracker answered on a frame, its confidence, and its own seconds."""


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Leave the annotations unevaluated: they may name what is imported only for a type checker."""
    if sys.version_info < (3, 14):
        return inspect.signature(function)
    from annotationlib import Format

    return inspect.signature(function, annotation_format=Format.STRING)


class TrackerError(Exception):
    """A tracker cannot go on, or has answered with nonsense, and the message says all."""


class Adapter:
    """Drives a tracker through one run, by our own contract. Subclasses translate for other contracts.

    `origin` is the top left pixel in the data set's files, and `files` has each frame's file, if it has one.
    """

    methods: ClassVar[tuple[str, ...]] = ("init(frame, box)", "update(frame)")

    def __init__(self, tracker: Any, origin: int = 1, files: Sequence[str] = ()) -> None:
        self.tracker, self._origin, self._files = tracker, origin, files
        self._scratch: TemporaryDirectory[str] | None = None

    @classmethod
    def fits(cls, tracker: Any) -> bool:
        return all(hasattr(tracker, method.partition("(")[0]) for method in cls.methods)

    @classmethod
    def prepare(cls, tracker: Any) -> None:
        """Finish building a tracker, before any run."""

    def convert(self, row: int, frame: Frame) -> Any:
        """Put a frame in the tracker's format. This counts as decoding, and may run ahead, in a thread."""
        return frame

    def init(self, image: Any, box: Box) -> None:
        self.tracker.init(image, box)

    def update(self, image: Any) -> Any:
        """Return a 0-based box or None; anything else is passed on for the runner to refuse."""
        return self.tracker.update(image)

    def confidence(self) -> Any:
        return getattr(self.tracker, "confidence", None)

    def steps(self, images: Iterator[Any], box: Box, clock: Callable[[], float]) -> Iterator[Step]:
        first = next(images)
        began = clock()
        self.init(first, box)
        yield box, None, clock() - began
        for image in images:
            began = clock()
            answer = self.update(image)
            seconds = clock() - began
            yield answer, self.confidence(), seconds

    def close(self) -> None:
        """Free what the run holds outside this process."""
        if self._scratch:
            self._scratch.cleanup()

    def _as_in_files(self, box: Box) -> list[float]:
        x, y, w, h = box
        return [x + self._origin, y + self._origin, w, h]

    def _from_files(self, answer: Any) -> Any:
        box = numbers(answer)
        if len(box) != 4:
            return answer
        return None if all(map(isnan, box)) else (box[0] - self._origin, box[1] - self._origin, *box[2:])

    def _path(self, row: int, frame: Frame) -> str:
        """Return a JPEG or PNG file of a frame, which stays as it is until the run ends."""
        if self._files and self._files[row].lower().endswith((".jpg", ".jpeg", ".png")):
            return self._files[row]
        from PIL import Image

        # Row 0 is converted before any other, so no two threads make this folder.
        self._scratch = self._scratch or TemporaryDirectory(prefix="otbrun-")
        path = Path(self._scratch.name, f"{row + 1:08d}.png")
        Image.fromarray(frame).save(path, compress_level=1)
        return str(path)


def numbers(answer: Any) -> list[float]:
    """Read the numbers in a sequence, an array or a tensor on any device; none if it holds anything else."""
    try:
        items = [_plain(item) for item in answer] if isinstance(answer, (list, tuple)) else _plain(answer)
        values = np.asarray(items)
    except (TypeError, ValueError):
        return []
    return values.astype(float).ravel().tolist() if values.dtype.kind in "fiu" else []


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else value
