"""Frames from a decoder in otbrun's Python, so that a tracker sees the same pixels in any environment."""

from __future__ import annotations

import os
import pickle
import socket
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
        ours, theirs = socket.socketpair()  # Thrice as fast as a pipe, but Windows cannot hand one on.
        with ours, theirs:
            output = theirs.fileno() if os.name == "posix" else subprocess.PIPE
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output, env=environment)
            self._replies: Any = self._process.stdout or ours.makefile("rb")

    def open_lane(self, source: bytes, lane: int, lanes: int) -> tuple[Box, Iterator[Frame]]:
        return self._ask((source, lane, lanes)), self._frames()

    def _frames(self) -> Iterator[Frame]:
        while shape := self._ask(None):
            frame = np.empty(shape, np.uint8)
            if self._replies.readinto(frame.data) != frame.nbytes:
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
