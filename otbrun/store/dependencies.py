"""The files that a run's tracker used, named so that they are found again in a copy of the project."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from otbrun.store.contents import digest_at, stamp


@dataclass(frozen=True)
class Dependencies:
    """docs/records.md describes the fields."""

    home: str = ""
    results: str = ""
    files: dict[str, str] = field(default_factory=dict)
    stamps: dict[str, str] = field(default_factory=dict)
    outputs: list[str] = field(default_factory=list)

    @classmethod
    def of(
        cls, home: str, results: Path, read: Mapping[str, tuple[str, str]], written: Iterable[str]
    ) -> Dependencies:
        """Take the digest and the stamp of each file that was read, by its path."""
        named = {relative(path, home): marks for path, marks in sorted(read.items())}
        outputs = [relative(path, home) for path in written]
        if not named and not outputs:
            return cls()
        files = {name: digest for name, (digest, _) in named.items()}
        stamps = {name: stamped for name, (_, stamped) in named.items()}
        return cls(home, str(results.resolve()), files, stamps, outputs)


class Inputs:
    """What the runs of one folder read, less whatever any of them wrote: that is a cache or a log."""

    def __init__(self, runs: Sequence[Dependencies]) -> None:
        self.outputs = {name for run in runs for name in run.outputs}
        self._first_readers: dict[str, tuple[str, str]] = {}
        self._present: dict[tuple[str, ...], tuple[str, str]] = {}

    def disagreement(self, run: Dependencies, target: str) -> str:
        """Take in a run, and say which file it read otherwise than an earlier one, if any."""
        self.outputs.update(run.outputs)
        for name, digest in run.files.items():
            first_digest, first_target = self._first_readers.setdefault(name, (digest, target))
            if name not in self.outputs and (digest != first_digest or not digest):
                when = f"from {first_target} to {target}" if digest else f"while {target} was tracked"
                return f"{name} changed {when}"
        return ""

    def changes(self, run: Dependencies, home: str, *, or_gone: bool) -> list[str]:
        """Say which of a run's files are not as they were, now that its tracker lies in `home`."""
        found = []
        for name, digest in run.files.items():
            if name in self.outputs:
                continue
            path, stamped = self._find(name, home, run.home)
            if not stamped:
                found += [f"{_shown(path)} is gone"] if or_gone else []
            elif not digest or (stamped != run.stamps.get(name) and digest_at(path, stamped) != digest):
                found.append(f"{_shown(path)} changed")
        return found

    def additions(self, run: Dependencies, home: str, named: Sequence[str]) -> list[str]:
        """Say which of the files that a command names hold something that the run did not use."""
        found = []
        for path in named:
            name = relative(path, home)
            stamped = self._find(name, home, home)[1]
            is_known = name in self.outputs or stamped == run.stamps.get(name)
            if not is_known and digest_at(path, stamped) not in run.files.values():
                found.append(f"{_shown(path)} {'changed' if name in run.files else 'was not used'}")
        return found

    def _find(self, name: str, *homes: str) -> tuple[str, str]:
        """Return a file's path and stamp. One that did not move with the project lies where it was."""
        if (name, *homes) not in self._present:
            paths = [os.path.normpath(Path(home, name)) for home in homes]
            path = next(filter(os.path.isfile, paths), paths[0])
            self._present[name, *homes] = path, stamp([path])
        return self._present[name, *homes]


def relative(path: str, start: str) -> str:
    try:
        return os.path.relpath(path, start).replace(os.sep, "/")
    except ValueError:  # On another drive.
        return path


def _shown(path: str) -> str:
    return min(relative(path, os.curdir), os.path.normpath(path), key=len)
