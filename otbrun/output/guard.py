"""The one guard for all output: a file that is not as otbrun last wrote it is not replaced unasked.

Each folder has a hidden ledger with the checksum of what was written there. It is only ever appended to, so
commands that write side by side need no lock.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import quote

from otbrun.errors import InputError
from otbrun.files import atomic

LEDGER = ".otbrun-written"


def refuse_to_replace(paths: Iterable[Path], force: bool) -> None:
    """Call this for all of a command's files before it writes any."""
    ledger_of = cache(_ledger)
    for path in paths:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: expected a file to write, or nothing, here; choose another --out")
        if force or not path.exists() or not path.stat().st_size:
            continue
        written = ledger_of(path.parent).get(_key(path))
        if written != _digest(path):
            why = (
                "changed since otbrun wrote it"
                if written
                else "otbrun did not write this file, as far as it knows"
            )
            raise InputError(f"{path}: {why}; choose another --out, or replace it with --force")


@contextmanager
def recorded(path: Path) -> Iterator[Path]:
    """Yield a hidden path to write to. When the block ends well it becomes `path`, and enters the ledger."""
    with atomic(path) as partial:
        yield partial
        digest = _digest(partial)
    with (path.parent / LEDGER).open("ab") as ledger:
        ledger.write(f"{_key(path)} {digest}\n".encode())


def write_files(contents: Mapping[Path, bytes], force: bool) -> None:
    """Write all of these files or none. One that has its contents already is left alone."""
    new = {path: data for path, data in contents.items() if not path.is_file() or path.read_bytes() != data}
    refuse_to_replace(new, force)
    for path, data in new.items():
        with recorded(path) as partial:
            partial.write_bytes(data)


def _ledger(folder: Path) -> dict[str, str]:
    file = folder / LEDGER
    lines = file.read_text("latin-1").splitlines() if file.exists() else []
    return dict(line.partition(" ")[::2] for line in lines)


def _key(path: Path) -> str:
    return quote(os.fsencode(path.name))


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
