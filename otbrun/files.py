"""File access that the whole package shares."""

import json
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from otbrun.errors import InputError

type PathLike = str | os.PathLike[str]
type Paths = PathLike | Sequence[PathLike]

NOT_THE_USERS = (".", "__MACOSX", "lost+found", "$RECYCLE.BIN", "System Volume Information")

STAMP = "made by otbrun"
"""The words by which otbrun knows the videos that it wrote."""
LOCK = ".lock"

SET_ASIDE = ".replaced"
"""The folder that takes whatever otbrun replaces, so that nothing is deleted."""

_READING = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InputError(f"{path!r}: expected a path")
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path's raises for an unknown user)


def as_paths(paths: Paths) -> list[Path]:
    return [
        as_path(path)
        for path in (paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths])
    ]


def names_in(folder: Path) -> tuple[list[str], list[str]]:
    """Name a folder's files and subfolders, sorted, without those that the system leaves there."""
    files, folders = list[str](), list[str]()
    with os.scandir(folder) as scan:
        for entry in scan:
            if not entry.name.startswith(NOT_THE_USERS):
                (folders if entry.is_dir() else files).append(entry.name)
    return sorted(files), sorted(folders)


def listing(folder: Path) -> tuple[list[Path], list[Path]]:
    """The same as paths, which take far longer to make."""
    files, folders = names_in(folder)
    return [folder / name for name in files], [folder / name for name in folders]


def folder_name(folder: Path) -> str:
    """Name a folder even if it is given as `.`; a link keeps its own name."""
    return os.path.basename(os.path.abspath(folder))  # noqa: PTH100, PTH119


def read_bytes(path: PathLike, megabytes: int) -> bytes:
    """Read a file, unless it is too large to be what it is taken for."""
    descriptor, pieces = os.open(path, _READING), []  # A file object would slow the many small ones.
    try:
        size = os.fstat(descriptor).st_size
        if size > megabytes * 10**6:
            raise InputError(f"{path}: {size / 10**6:.0f} MB; expected at most {megabytes} MB")
        while piece := os.read(descriptor, size or 2**16):  # A pipe has no size.
            pieces.append(piece)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        os.close(descriptor)
    return b"".join(pieces)


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_bytes(path, 500))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: expected JSON ({error.msg})") from error
    except (UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"{path}: expected JSON ({error})") from error


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a hidden path to write to, which becomes `path` only when the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".partial-{os.getpid()}-{path.name}")
    try:
        yield partial
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    """Write a whole text file or none of it, even if the machine goes down."""
    with atomic(path) as partial, partial.open("wb") as file:
        file.write(text.encode(errors="replace"))
        file.flush()
        os.fsync(file.fileno())


def set_aside(paths: list[Path], root: Path) -> Path:
    """Move `paths`, which lie under `root`, to a new dated folder there, and return that folder."""
    shelf = root / SET_ASIDE / f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    for path in paths:
        destination = shelf / path.relative_to(root)
        destination.parent.mkdir(parents=True, exist_ok=True)
        path.rename(destination)
    return shelf


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Keep other commands from writing to a folder. The system frees the lock however this process ends."""
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(f"{folder}: another otbrun command is writing here; wait for it to end") from None
    try:
        yield
    finally:
        lock.release()


def safe_name(name: str) -> str:
    """Make a tracker's name fit to be one file name on any system.

    >>> safe_name("dimp/dimp50")
    'dimp_dimp50'
    """
    return "".join("_" if letter in '<>:"/\\|?*' or letter < " " else letter for letter in name).strip(". ")
