"""Decode a JPEG, and notice damage that libjpeg only warns of and OpenCV passes over."""

import re

import numpy as np
import simplejpeg
from numpy.typing import NDArray

START = b"\xff\xd8"
_END, _SCAN, _JFIF = b"\xff\xd9", b"\xff\xda", b"\xff\xe0"
_SEGMENT = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")
_HARMLESS = re.compile(r"Invalid SOS parameters|Unknown Adobe color|bad ICC marker|determine subsampling")
_UNUSED_DATA = re.compile(r"(\d+) extraneous bytes before marker 0x(..)")
_MOST_PADDING = 8  # Webcams leave a few bytes of anything before a marker.
_STANDARD_CODES = bytes.fromhex("01020300041105122131410613516107")
_ZEROS = bytes(64)


class DamageError(ValueError):
    """Some of the image's pixels are spoilt."""


def decode_jpeg(content: bytes) -> NDArray[np.uint8]:
    """Return the RGB pixels as they are stored. A warning that spoils none is passed over."""
    padding = 0
    try:
        frame = simplejpeg.decode_jpeg(content)
    except ValueError:
        # libjpeg gives its first warning alone, so what is harmless is mended before a second try.
        tables, scan = _parts(content)
        mended = tables + scan + _END
        try:
            frame = simplejpeg.decode_jpeg(mended)
        except ValueError as warning:
            padding = _padding(str(warning), scan)
            frame = simplejpeg.decode_jpeg(mended, strict=False)
    # Zeros decode without a warning, but no picture gives a run of them under the standard's Huffman codes.
    if _ZEROS in content:
        tables, scan = _parts(content)
        if _STANDARD_CODES in tables and _ZEROS in scan[: scan.find(_END) - padding]:
            raise DamageError("a block of zeros")
    return np.asarray(frame)


def _parts(content: bytes) -> tuple[bytes, bytes]:
    """Return the segments before the pixels, without stray bytes or JFIF's version, and all that follows."""
    segments, place = [START], len(START)
    while (marker := _SEGMENT.search(content, place)) and marker[0] != _SCAN:
        place = marker.end() + int.from_bytes(content[marker.end() : marker.end() + 2])
        if marker[0] != _JFIF:
            segments.append(content[marker.start() : place])
    return b"".join(segments), content[marker.start() :] if marker else b""


def _padding(warning: str, scan: bytes) -> int:
    """Count the padding that a warning speaks of. Other data is left over only if the decoder lost step."""
    if _HARMLESS.search(warning):
        return 0
    if not (match := _UNUSED_DATA.search(warning)):
        raise DamageError(warning)
    unused, end = int(match[1]), scan.find(_END)
    tail = scan[end - unused : end]
    is_filler = match[2] == "d9" and end > 0 and (tail.isascii() or len(set(tail)) <= 2)
    if unused > _MOST_PADDING and not is_filler:
        raise DamageError(warning)
    return unused
