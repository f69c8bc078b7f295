"""Trackers in any language, as child processes that speak TraX on their standard streams."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from trax import TraxException
from trax.client import Client
from trax.image import BufferImage, FileImage, Image, ImageChannel, MemoryImage
from trax.region import Polygon, Rectangle, Region

from otbrun.trackers.adapters.base import Adapter
from otbrun.trackers.contract import Box, Frame


class TraxAdapter(Adapter):
    """One child process a run. Boxes are 0-based, and parameters arrive as properties of the first frame."""

    def __init__(self, command: str, parameters: Mapping[str, Any], seed: int) -> None:
        self._properties = {key: str(value) for key, value in ({"seed": seed} | dict(parameters)).items()}
        self._scratch = tempfile.TemporaryDirectory(prefix="otbrun-")
        self._frames = 0
        self._child = subprocess.Popen(
            shlex.split(command),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"TRAX": "1"},
        )
        assert self._child.stdin and self._child.stdout
        self._transcript: list[str] = []
        with self._exchange("hello"):
            streams = self._child.stdin.fileno(), self._child.stdout.fileno()
            super().__init__(Client(streams, log=self._transcript.append))

    def convert(self, frame: Frame) -> dict[str, Image]:
        formats = self.tracker.image_formats
        if Image.PATH in formats:  # Far quicker than the others, which cross the pipe as base64.
            self._frames += 1
            path = Path(self._scratch.name, f"{self._frames % 2}.bmp")  # A tracker may look one frame back.
            path.write_bytes(_encoded(frame, ".bmp"))
            return {ImageChannel.COLOR: FileImage.create(str(path))}
        if Image.MEMORY in formats:
            return {ImageChannel.COLOR: MemoryImage.create(frame)}
        return {ImageChannel.COLOR: BufferImage.create(_encoded(frame, ".png"))}

    def init(self, image: dict[str, Image], box: Box) -> None:
        x, y, w, h = box
        if Region.RECTANGLE in self.tracker.region_formats:
            region = Rectangle.create(x, y, w, h)
        else:
            region = Polygon.create([(x, y), (x + w, y), (x + w, y + h), (x, y + h)])
        with self._exchange("state"):
            self.tracker.initialize(image, [(region, {})], self._properties)

    def update(self, image: dict[str, Image]) -> Any:
        with self._exchange("state"):
            objects, _ = self.tracker.frame(image, {}, [])
        region = objects[0][0]
        if region.type == Region.SPECIAL:
            return None
        if region.type == Region.POLYGON:
            points = np.array([region.get(index) for index in range(region.size())])
            return (*points.min(axis=0), *np.ptp(points, axis=0))
        return region.bounds() if region.type == Region.RECTANGLE else region

    def close(self) -> None:
        self.tracker.quit()  # Even for a dead child: else the library crashes when it frees the client.
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(2)
        self._child.kill()
        self._child.wait()
        self._scratch.cleanup()

    @contextmanager
    def _exchange(self, reply: str) -> Iterator[None]:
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


def _encoded(frame: Frame, suffix: str) -> bytes:
    return cv2.imencode(suffix, cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))[1].tobytes()
