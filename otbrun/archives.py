"""Read a zip that a user or a server gave."""

import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from otbrun.errors import InputError, some

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory
    from zipfile import ZipFile

MAX_UNPACKED_BYTES = 8 * 10**9
MAX_MEMBERS = 500_000


@contextmanager
def opened(archive: Path) -> Iterator[ZipFile]:
    """Open a zip. Damage, whether met now or while reading from it, is an InputError."""
    import zipfile

    try:
        with zipfile.ZipFile(archive) as zipped:
            members = zipped.infolist()
            if len(members) > MAX_MEMBERS or sum(m.file_size for m in members) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{archive}: expected a zip of at most {MAX_MEMBERS:,} files "
                    f"and {MAX_UNPACKED_BYTES // 10**9} GB unpacked"
                )
            yield zipped
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError) as error:
        raise InputError(f"{archive}: not a sound zip ({error})") from error


def member_names(archive: Path) -> list[str]:
    with opened(archive) as zipped:
        return zipped.namelist()


def unpack(archive: Path, folder: Path, renamed: Callable[[Sequence[str]], Sequence[str]] = tuple) -> None:
    """Unpack into `folder`, which tests every checksum. `renamed` maps a path's parts, or drops them."""
    with opened(archive) as zipped:
        paths = [PureWindowsPath(name) for name in zipped.namelist()]
        if outside := [str(path) for path in paths if path.anchor or ".." in path.parts]:
            raise InputError(f"{archive}: the zip has paths outside its folder: {some(outside, 1)}")
        folder.mkdir(parents=True, exist_ok=True)
        for member, path in zip(zipped.infolist(), paths, strict=True):
            if not member.filename.endswith(("/", "\\")) and (parts := renamed(path.parts)):
                member.filename = "/".join(parts)
                zipped.extract(member, folder)


def unpacked(archive: Path) -> Path:
    """Return a temporary folder with a zip's name and its files, which lasts as long as this process."""
    status = archive.stat()
    return Path(_unpacked(archive.absolute(), status.st_mtime_ns, status.st_size).name, archive.name)


@cache
def _unpacked(archive: Path, modified: int, size: int) -> TemporaryDirectory[str]:
    """`modified` and `size` are in the key, so that a zip that has changed is unpacked again."""
    import atexit
    from tempfile import TemporaryDirectory

    scratch = TemporaryDirectory(prefix="otbrun-")
    atexit.register(scratch.cleanup)
    unpack(archive, Path(scratch.name, archive.name))
    return scratch
