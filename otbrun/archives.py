"""Unpack a zip that a user or a server gave."""

import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from otbrun.errors import InputError, some

MAX_UNPACKED_BYTES = 8 * 10**9
MAX_MEMBERS = 500_000


def unpack(archive: Path, folder: Path) -> None:
    """Unpack into `folder`, which tests every checksum."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = zipped.infolist()
            if len(members) > MAX_MEMBERS or sum(m.file_size for m in members) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{archive}: expected a zip of at most {MAX_MEMBERS:,} files "
                    f"and {MAX_UNPACKED_BYTES // 10**9} GB unpacked"
                )
            paths = [PureWindowsPath(member.filename) for member in members]
            if outside := [str(path) for path in paths if path.anchor or ".." in path.parts]:
                raise InputError(f"{archive}: the zip has paths outside its folder: {some(outside, 1)}")
            folder.mkdir(parents=True, exist_ok=True)
            zipped.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{archive}: not a sound zip ({error})") from error
