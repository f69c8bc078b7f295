"""PNG files in half of Pillow's time, which goes into trying four filters on every row."""

import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from numpy.typing import NDArray

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGBA, _LESS_THE_ROW_ABOVE, _PER_METRE = 6, 2, 1


class PngCanvas(FigureCanvasAgg):
    def print_png(self, path: Path, **ignored: Any) -> None:  # type: ignore[override]
        self.draw()
        path.write_bytes(encode_png(np.asarray(self.buffer_rgba()), self.figure.dpi))


def encode_png(pixels: NDArray[np.uint8], dpi: float) -> bytes:
    """`pixels` is H x W x 4."""
    height, width, _ = pixels.shape
    rows, filtered = pixels.reshape(height, -1), np.empty((height, 1 + 4 * width), np.uint8)
    filtered[:, 0], filtered[0, 1:] = _LESS_THE_ROW_ABOVE, rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    density = round(dpi / 0.0254)
    chunks = (
        b"IHDR" + struct.pack(">IIBB3x", width, height, 8, _RGBA),
        b"pHYs" + struct.pack(">IIB", density, density, _PER_METRE),
        b"IDAT" + zlib.compress(filtered.data, 1),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
