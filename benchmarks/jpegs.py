"""Write frames and their boxes as a sequence of JPEG files."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray


def jpeg(frame: NDArray) -> bytes:
    return cv2.imencode(".jpg", frame[..., ::-1])[1].tobytes()


def write_sequence(folder: Path, files: Iterable[bytes], truth: NDArray) -> Path:
    """`truth` counts from 0, as the API gives it."""
    folder.mkdir(parents=True)
    for number, file in enumerate(files, 1):
        (folder / f"{number:05d}.jpg").write_bytes(file)
    np.savetxt(folder / "groundtruth_rect.txt", np.add(truth, (1, 1, 0, 0)), "%.2f", ",")
    return folder
