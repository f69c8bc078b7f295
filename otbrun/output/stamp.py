"""Figures, videos and reports carry a stamp, so that drawing again replaces ours and nobody else's."""

import os
from collections.abc import Iterable
from pathlib import Path

from otbrun.errors import InputError

STAMP = "made by otbrun"
_SEARCHED_BYTES = 1 << 18


def refuse_strangers(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if not force and path.exists() and not _is_stamped(path):
            raise InputError(f"{path}: otbrun did not write this file; choose another --out, or pass --force")


def _is_stamped(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(_SEARCHED_BYTES)
        file.seek(max(file.seek(0, os.SEEK_END) - _SEARCHED_BYTES, 0))
        return not head or STAMP.encode() in head + file.read()
