"""Small files beside the truth: a flag for each frame, a range of frames, a list of words."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from otbrun.errors import InputError
from otbrun.files import read_bytes
from otbrun.sequences.clean_text import MAX_MEGABYTES

_SEPARATORS = b",;\t\r\n "


def read_text(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path}: not found; expected it beside the ground truth, as in the download")
    return read_bytes(path, MAX_MEGABYTES).decode("utf-8-sig", errors="replace")


def read_words(path: Path) -> list[str]:
    return re.findall(r"[^\s,;]+", read_text(path))


def read_labels(path: Path, frames: int) -> NDArray[np.uint8]:
    """Read one digit for each frame."""
    digits = read_text(path).encode().translate(None, _SEPARATORS)
    if len(digits) != frames or not digits.isdigit():
        found = f"{len(digits)} digits" if digits.isdigit() or not digits else "not only digits"
        raise InputError(f"{path}: {found}; expected {frames} labels of one digit, one for each frame")
    return np.frombuffer(digits, np.uint8) - np.uint8(ord("0"))
