"""Decode one image to 8-bit RGB: the picture that a viewer shows, or a refusal."""

import re
import struct
from contextlib import suppress
from pathlib import Path
from typing import cast

import cv2
import numpy as np
import simplejpeg
from numpy.typing import NDArray

from otbrun.errors import InputError
from otbrun.files import read_bytes
from otbrun.sequences import jpeg

type Frame = NDArray[np.uint8]

MAX_MEGABYTES = 500
MAX_MEGAPIXELS = 200
FEWEST_LEVELS = 64
"""A picture of more than 8 bits that keeps fewer gray levels at 8 bits is refused."""

# EXIF's orientation tag, in either byte order, with a value other than upright.
_TURNED = re.compile(rb"\x01\x12\0\x03\0\0\0\x01\0[\x02-\x08]|\x12\x01\x03\0\x01\0\0\0[\x02-\x08]")

# A bad file gets our one line, not the decoders' complaints.
cv2.utils.logging.setLogLevel(0)


def read_image(path: Path, *, as_stored: bool = True) -> Frame:
    """Decode a file. The boxes of a benchmark ignore EXIF rotation, and so does `as_stored`."""
    return decode_image(read_bytes(path, MAX_MEGABYTES), path, as_stored)


def decode_image(content: bytes, path: Path, as_stored: bool) -> Frame:
    width, height = _stated_size(content)
    if width * height > MAX_MEGAPIXELS * 10**6:
        raise InputError(f"{path}: {width} x {height} pixels; expected at most {MAX_MEGAPIXELS} million")
    if content.startswith(jpeg.START):
        try:
            frame = jpeg.decode_jpeg(content)
            if as_stored or b"Exif" not in content[: 1 << 16] or not _TURNED.search(content, 0, 1 << 17):
                return frame
        except jpeg.DamageError as error:
            raise InputError(f"{path}: damaged frame ({error}); expected a whole image") from error
        except ValueError:
            pass  # OpenCV also reads rare ways of sampling the colours.
    flags = cv2.IMREAD_COLOR_RGB | cv2.IMREAD_ANYDEPTH | (cv2.IMREAD_IGNORE_ORIENTATION if as_stored else 0)
    with suppress(cv2.error):
        if (pixels := cv2.imdecode(np.frombuffer(content, np.uint8), flags)) is not None:
            return cast(Frame, pixels) if pixels.dtype == np.uint8 else _narrowed(pixels, path)
    raise InputError(f"{path}: unreadable frame; expected a whole image")


def _stated_size(content: bytes) -> tuple[int, int]:
    """Read the size of a PNG or JPEG, which may be vast in a small file. OpenCV limits the others."""
    with suppress(ValueError, KeyError, struct.error):
        if content.startswith(b"\x89PNG"):
            return struct.unpack_from(">II", content, 16)
        if content.startswith(jpeg.START):
            height, width, *_ = simplejpeg.decode_jpeg_header(content, strict=False)
            return width, height
    return 0, 0


def _narrowed(pixels: np.ndarray, path: Path) -> Frame:
    """Keep the upper 8 of 16 bits, unless the picture lies in the lower ones, as thermal ones do."""
    if pixels.dtype == np.uint16:
        upper, lower = np.divmod(np.flatnonzero(np.bincount(pixels.ravel())), 256)
        if len(set(upper)) >= FEWEST_LEVELS or (lower == upper).all():
            return (pixels >> 8).astype(np.uint8)
    raise InputError(
        f"{path}: {pixels.itemsize * 8}-bit values from {pixels.min():g} to {pixels.max():g}, which 8 bits "
        "would flatten; expected frames scaled to 0 to 255"
    )
