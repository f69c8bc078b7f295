"""Frames from a decoder in otbrun's Python, so that a tracker sees the same pixels in any environment."""

from __future__ import annotations

import os
import pickle
import subprocess
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from otbrun.errors import InputError
from otbrun.runner.worker.messages import send

if TYPE_CHECKING:
    from otbrun.trackers.contract import Box, Frame


class Decoder:
    """The other end of `otbrun.runner.decoding`. It decodes a frame only when it is asked for one."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        # A file in memory takes a frame at once, where a pipe takes it in many turns. Only Linux has one.
        files = [os.memfd_create("frame")] if hasattr(os, "memfd_create") else []
        self._process = subprocess.Popen(
            [*command, *map(str, files)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            pass_fds=files,
        )
        self._replies: Any = self._process.stdout
        self._pixels: Any = os.fdopen(files[0], "rb", 0) if files else self._replies

    def open_lane(self, source: bytes, lane: int, lanes: int) -> tuple[Box, Iterator[Frame]]:
        return self._ask((source, lane, lanes)), self._frames()

    def _frames(self) -> Iterator[Frame]:
        while shape := self._ask(None):
            frame = np.empty(shape, np.uint8)
            if self._pixels is not self._replies:
                self._pixels.seek(0)
            if self._pixels.readinto(frame.data) != frame.nbytes:
                raise self._ending()
            yield frame

    def _ask(self, request: object) -> Any:
        assert self._process.stdin
        try:
            send(self._process.stdin, request)
            reply = pickle.load(self._replies)
        except (OSError, EOFError):
            raise self._ending() from None
        if isinstance(reply, InputError):
            raise reply
        return reply

    def _ending(self) -> InputError:
        return InputError(f"the process that decodes frames ended with exit status {self._process.wait()}")
