"""See which files a tracker really uses: its modules, what it opens, and what its command names."""

# The audit hook hears every file that a process opens, and os.path is much quicker than pathlib.
# ruff: noqa: PTH100, PTH112, PTH113

from __future__ import annotations

import os
import re
import sys
import sysconfig
from collections.abc import Collection
from importlib.machinery import SourceFileLoader
from itertools import islice
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy

from otbrun.runner.worker.messages import Usage
from otbrun.store.contents import stamp

_SYSTEM = ("/proc", "/sys", "/dev", "/etc", "/usr/lib", "/usr/share")
_PYTHON = (sysconfig.get_path("stdlib"), str(Path(sys.base_prefix, "DLLs")), str(Path(sys.prefix, "share")))
# NumPy's folder holds the other libraries too, whatever it is called.
_OURS = (str(Path(numpy.__file__).parents[1]), str(Path(__file__).parents[2]))
_LIBRARIES = tuple(folder + os.sep for folder in (*_SYSTEM, *_PYTHON, *_OURS))
_INSTALLED = re.compile(r"[/\\](?:site|dist)-packages[/\\]([^/\\.]*)")
_INCIDENTAL = re.compile(
    r"__pycache__|\.(?:egg|dist)-info|\.pdbrc|\.netrc|huggingface[/\\]token"
    r"|[/\\](?:\.?(?:matplotlib|triton)|torchinductor_\w+)[/\\]"
)
_WRITING = os.O_WRONLY | os.O_RDWR
_MOST_OUTPUTS = 100


class Watch:
    """Lasts as long as its process: what one run loaded, the next may use without opening it again.

    Of the installed packages, only `package` counts as the tracker's. The others are known by their versions.
    """

    def __init__(self, package: str, depends: list[str], mentioned: list[str]) -> None:
        self._package = package
        self._read = {path: stamp([path]) for path in depends}
        self._mentioned = {path: stamp([path]) for path in mentioned if not os.path.isdir(path)}
        self._written: set[str] = set()
        self._declared = set(depends)
        self._is_listening = False
        self.uses_ctypes = False
        """Whether the user's own native library was loaded through `ctypes`."""
        self.frames: Collection[str] = ()
        """The files of the present run's frames, which have a fingerprint of their own."""

    def start(self) -> None:
        cached_code = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            """Read the source: Python's cache misses an edit of equal size in the same second."""
            if self._is_theirs(loader.path):
                return loader.source_to_code(loader.get_data(loader.path), loader.path)
            return cached_code(loader, name)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]
        sys.addaudithook(self._hear)
        self._is_listening = True

    def modules(self) -> dict[str, ModuleType]:
        """Return the user's modules that are loaded from Python source."""
        return {name: sys.modules[name] for name, path in self._module_files() if path.endswith(".py")}

    def end_run(self) -> None:
        """Sort the paths that the command mentions: one that a whole run left alone is an input."""
        for path, stamped in self._mentioned.items():
            is_program = stamped and (path.endswith(".py") or os.access(path, os.X_OK))
            if path not in self._read and not is_program and stamp([path]) != stamped:
                self._written.add(path)
            elif stamped:
                self._read.setdefault(path, stamped)
        if not self._is_listening:  # Then each run may have read them anew.
            for path in self._read:
                self._note_reading(path)

    def usage(self) -> Usage:
        for _, path in self._module_files():  # The system opens a compiled module unheard.
            if path not in self._read:
                self._opened(path, False)
        read = self._read.copy()
        written = self._written - self._declared
        # A record lists only so many outputs, and first those that another run might be seen to read.
        outputs = sorted(written, key=lambda path: (path not in read and path not in self._mentioned, path))
        inputs = {path: stamped for path, stamped in read.items() if path not in written}
        return Usage(inputs, list(islice(filter(os.path.isfile, outputs), _MOST_OUTPUTS)))

    def _module_files(self) -> list[tuple[str, str]]:
        # Not getattr, which would make a lazy module load.
        loaded = [
            (name, module) for name, module in sys.modules.copy().items() if isinstance(module, ModuleType)
        ]
        files = (
            (name, object.__getattribute__(module, "__dict__").get("__file__")) for name, module in loaded
        )
        return [(name, path) for name, path in files if isinstance(path, str) and self._is_theirs(path)]

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            self._opened(arguments[0], bool(arguments[2] & _WRITING))
        elif event == "os.rename":
            self._opened(arguments[1], True)
        elif event == "ctypes.dlopen" and arguments[0] and os.path.isfile(arguments[0]):
            self._opened(arguments[0], False)
            self.uses_ctypes |= self._is_theirs(os.path.abspath(arguments[0]))

    def _opened(self, file: Any, is_written: bool) -> None:
        if os.fspath(file) in self.frames:
            return
        path = os.path.abspath(os.fsdecode(file))
        if not self._is_theirs(path):
            return
        if is_written:
            self._written.add(path)
        elif os.path.isfile(path):
            self._note_reading(path)

    def _note_reading(self, path: str) -> None:
        """A file that is read in two states has no stamp, and so no digest."""
        stamped = stamp([path])
        self._read[path] = stamped if self._read.get(path, stamped) == stamped else ""

    def _is_theirs(self, path: str) -> bool:
        if _INCIDENTAL.search(path):
            return False
        if installed := _INSTALLED.search(path):
            return installed[1] == self._package != "otbrun"
        return not path.startswith(_LIBRARIES)
