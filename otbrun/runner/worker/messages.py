"""What goes to a worker and what comes back: plain data, which any Python and any NumPy read alike."""

from __future__ import annotations

import pickle
from dataclasses import dataclass, field
from typing import IO, Any

from otbrun.trackers.spec import TrackerSpec

USERS_PYTHONPATH = "OTBRUN_USERS_PYTHONPATH"
"""The variable from which a worker restores PYTHONPATH, since a tracker may start another Python."""


@dataclass(frozen=True)
class Setup:
    """A worker's first message."""

    depends: list[str]
    """Files that the tracker depends on, whether or not it is seen to open them."""
    mentioned: list[str]
    """Paths in its parameters or command, which it may read or write."""
    decoder: list[str]
    """The command that decodes frames, if the worker's Python is not otbrun's."""
    decoder_environment: dict[str, str]
    terminal: int | str | None
    """Under `--debug`, the descriptor or the device from which a debugger reads."""


@dataclass(frozen=True)
class Order:
    """One run. It holds the frames and the first box, and no other ground truth."""

    tracker: TrackerSpec
    source: bytes | None
    """A pickled `Source`, which only otbrun's Python can open. With None, the tracker is only loaded."""
    files: list[str]
    origin: int
    seed: int
    threads: int
    has_spare_core: bool
    in_step: bool
    """Whether to report every frame, and to wait for leave to go on."""


@dataclass(frozen=True)
class Advance:
    frames: int
    box: list[float]


@dataclass(frozen=True)
class Usage:
    """The files that a worker has used so far. It is sent when the tracker is loaded, and after each run."""

    read: dict[str, str] = field(default_factory=dict)
    """The stamp that each file had when it was first opened."""
    written: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Answer:
    rows: bytes = b""
    """Six doubles for each frame: the box, the tracker's own seconds and its confidence."""
    failure: str = ""
    blame: str = "tracker"
    """Whose fault a failure is: the `tracker`'s, the `footage`'s, or the `usage` that named the tracker."""
    obstacle: str = ""
    """Why the tracker cannot be copied, and so is built for every run."""
    usage: Usage = field(default_factory=Usage)
    versions: dict[str, str] = field(default_factory=dict)


def send(stream: IO[bytes], message: Any) -> None:
    pickle.dump(message, stream, protocol=4)
    stream.flush()
