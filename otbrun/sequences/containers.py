"""Tell a video that is cut short or has a hole from one whose header only overstates its frames.

AVI, MP4, Matroska and ASF files are chains of parts that state their own sizes, and damage breaks the chain.
"""

import os
from pathlib import Path

_Step = tuple[int, int] | None
"""A part's stated length, and how far on the next part begins, which may be inside it; None for no part."""

_MATROSKA_LISTS = (bytes.fromhex("18538067"), bytes.fromhex("1f43b675"))  # The segment, and a cluster.
_UNWRITTEN = bytes(4096)


def is_whole(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(8)
        step = _mp4 if head[4:] == b"ftyp" else _STEPS.get(head[:4])
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - len(_UNWRITTEN), 0))
        if file.read() == _UNWRITTEN:  # A download that set its space aside, and stopped.
            return False
        place = 0
        while step and place < size:
            file.seek(place)
            part = step(file.read(24).ljust(24, b"\0"))
            if part is None or place + part[0] > size:
                return False
            place += part[1] or size
    return True


def _avi(head: bytes) -> _Step:
    size = int.from_bytes(head[4:8], "little")
    if head[:4] in (b"RIFF", b"LIST"):
        return 0 if size == 0xFFFFFFFF else 8 + size, 12
    return (8 + size, 8 + size + size % 2) if head[:4].replace(b" ", b"").isalnum() else None


def _mp4(head: bytes) -> _Step:
    size = int.from_bytes(head[8:16] if head[:4] == b"\0\0\0\1" else head[:4])
    return (size, size) if any(head[4:8]) else None


def _matroska(head: bytes) -> _Step:
    name = 9 - head[0].bit_length()  # Each number tells its own length by its first bit that is set.
    digits = 9 - head[name].bit_length()
    if name > 4 or digits > 8:
        return None
    unknown = (1 << 7 * digits) - 1
    size = int.from_bytes(head[name : name + digits]) & unknown
    length = name + digits + (0 if size == unknown else size)
    return length, name + digits if head[:4] in _MATROSKA_LISTS else length


def _asf(head: bytes) -> _Step:
    size = int.from_bytes(head[16:24], "little")
    return size, size


_STEPS = {b"RIFF": _avi, bytes.fromhex("1a45dfa3"): _matroska, bytes.fromhex("3026b275"): _asf}
