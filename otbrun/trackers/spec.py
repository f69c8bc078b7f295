"""The description of a tracker that goes from the command to a worker."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from otbrun.errors import InputError, suggestion

TOOLKITS = ("got10k", "pytracking", "pysot")
"""The other toolkits whose contracts a tracker in Python may follow."""


@dataclass(frozen=True)
class TrackerSpec:
    """All that another process needs to build a tracker."""

    name: str
    kind: str
    """builtin, opencv, trax, pickled, python, or one of the toolkits"""
    source: str
    """A module, a Python file or a command."""
    attribute: str = ""
    parameters: dict[str, Any] = field(default_factory=dict)
    directory: str = field(default_factory=os.getcwd)
    """Where relative paths and local modules are looked for."""
    pickled: bytes = b""

    @property
    def is_built_in(self) -> bool:
        return self.kind in ("builtin", "opencv")

    @property
    def is_imported(self) -> bool:
        """Whether it is a user's file or module, which any Python can import."""
        return self.kind in ("python", *TOOLKITS)

    @property
    def is_file(self) -> bool:
        return self.is_imported and self.source.endswith(".py")

    @property
    def home(self) -> str:
        """The folder that moves with the tracker when its project is copied."""
        return str(Path(self.source).parent) if self.is_file else self.directory

    @property
    def description(self) -> str:
        """How a run record names the tracker, without the folder that it happened to lie in."""
        if self.is_built_in:
            return self.name
        if self.kind == "trax":
            return f"trax:{self.source}"
        prefix = f"{self.kind}:" if self.kind in TOOLKITS else ""
        return f"{prefix}{Path(self.source).name if self.is_file else self.source}:{self.attribute}"


def refuse_unknown(tracker: str, given: Iterable[str], known: list[str]) -> None:
    for key in given:
        if key not in known:
            raise InputError(f"{tracker} has no parameter {key}{suggestion(key, known)}")


def command_words(command: str, system: str = os.name) -> list[str]:
    r"""Split a command as a shell does. On Windows a backslash is part of a path.

    >>> command_words(r'C:\py\python.exe "C:\my trackers\a.py"', "nt")
    ['C:\\py\\python.exe', 'C:\\my trackers\\a.py']
    >>> command_words(r"python my\ tracker.py", "posix")
    ['python', 'my tracker.py']
    """
    return shlex.split(command.replace("\\", "\\\\") if system == "nt" else command)
