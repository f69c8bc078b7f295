"""Trackers in any language, as child processes that speak TraX on their standard streams."""

import os
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import cv2
import numpy as np
from trax import TraxException
from trax.client import Client
from trax.image import BufferImage, FileImage, Image, ImageChannel, MemoryImage
from trax.region import Polygon, Rectangle, Region

from otbrun.trackers.adapters.base import Adapter
from otbrun.trackers.contract import Box, Frame
from otbrun.trackers.spec import command_words


class TraxProgram:
    """One child process a run. Its parameters arrive as properties of the first frame."""

    def __init__(self, command: str, parameters: Mapping[str, Any]) -> None:
        self.properties = {key: str(value) for key, value in parameters.items()}
        self._child = subprocess.Popen(
            command_words(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"TRAX": "1"},
        )
        assert self._child.stdin and self._child.stdout
        self._transcript: list[str] = []
        with self.exchange("hello"):
            streams = self._child.stdin.fileno(), self._child.stdout.fileno()
            self.client = Client(streams, log=self._transcript.append)
        self.image_formats, self.region_formats = self.client.image_formats, self.client.region_formats

    def close(self) -> None:
        self.client.quit()  # Even for a dead child: else the library crashes when it frees the client.
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(2)
        self._child.kill()
        self._child.wait()

    @contextmanager
    def exchange(self, reply: str) -> Iterator[None]:
        """Make sure that the child replied: the library passes off the end of its output as a lost target."""
        problem = None
        try:
            yield
        except TraxException as error:
            problem = error
        lines = "".join(self._transcript).splitlines()
        self._transcript.clear()
        for line in lines:
            if line and "@@TRAX:" not in line:
                print(line)  # The child's own output belongs in the run's log.
        if problem or not any(f"@@TRAX:{reply}" in line for line in lines):
            with suppress(subprocess.TimeoutExpired):
                raise ChildProcessError(f"the tracker's process ended with exit status {self._child.wait(2)}")
            raise problem or TraxException(f"the tracker did not reply with `{reply}`")


class TraxAdapter(Adapter):
    """Boxes are 0-based. A polygon or a mask counts as the upright box around it."""

    def convert(self, row: int, frame: Frame) -> dict[str, Image]:
        formats = self.tracker.image_formats
        if Image.PATH in formats:  # Far quicker than the others, which cross the pipe as base64.
            return {ImageChannel.COLOR: FileImage.create(self._path(row, frame))}
        if Image.MEMORY in formats:
            return {ImageChannel.COLOR: MemoryImage.create(frame)}
        encoded = cv2.imencode(".png", cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))[1]
        return {ImageChannel.COLOR: BufferImage.create(encoded.tobytes())}

    def init(self, image: dict[str, Image], box: Box) -> None:
        x, y, w, h = box
        # The library makes the right mask of a rectangle, and an empty one of a polygon.
        if {Region.RECTANGLE, Region.MASK}.intersection(self.tracker.region_formats):
            region = Rectangle.create(x, y, w, h)
        else:
            region = Polygon.create([(x, y), (x + w, y), (x + w, y + h), (x, y + h)])
        with self.tracker.exchange("state"):
            self.tracker.client.initialize(image, [(region, {})], self.tracker.properties)

    def update(self, image: dict[str, Image]) -> Any:
        with self.tracker.exchange("state"):
            objects, _ = self.tracker.client.frame(image, {}, [])
        region, self._properties = objects[0]
        if region.type == Region.RECTANGLE:
            return region.bounds()
        if region.type == Region.POLYGON:
            points = np.array([region.get(index) for index in range(region.size())])
            return (*points.min(axis=0), *np.ptp(points, axis=0))
        if region.type == Region.MASK and min(region.size()) > 0:
            (left, top), (x, y, w, h) = region.offset(), cv2.boundingRect(region.array())
            return (left + x, top + y, w, h) if w else None
        return None

    def confidence(self) -> float | None:
        try:
            return float(self._properties.get("confidence", ""))
        except TypeError, ValueError:
            return None

    def close(self) -> None:
        self.tracker.close()
        super().close()
