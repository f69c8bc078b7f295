"""Cut a rotated, scaled window out of a frame, touching only the pixels that it covers."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

_LONGEST_STEP = 1.5
"""Bilinear sampling aliases at longer steps than this, so the frame is halved first."""


def sample_window(
    frame: NDArray[np.uint8], centre: NDArray, axes: NDArray, size: tuple[int, int]
) -> NDArray[np.uint8]:
    """The window of `size` (width, height) whose pixel p, counted from its middle, is at `centre + axes @ p`.

    The frame's border is repeated.
    """
    width, height = size
    to_frame = np.empty((2, 3))
    to_frame[:, :2] = axes
    to_frame[:, 2] = centre - axes @ ((width - 1) / 2, (height - 1) / 2)
    step = math.sqrt(abs(axes[0, 0] * axes[1, 1] - axes[0, 1] * axes[1, 0]))
    if step > _LONGEST_STEP:
        reach = np.abs(axes) @ (width / 2 + 2, height / 2 + 2)
        corners = np.clip([centre - reach, centre + reach], 0, (frame.shape[1] - 1, frame.shape[0] - 1))
        (left, top), (right, bottom) = corners.astype(int)
        frame = frame[top : bottom + 1, left : right + 1]
        to_frame[:, 2] -= (left, top)
        while step > _LONGEST_STEP and min(frame.shape[:2]) >= 2:
            frame = halve(frame)
            to_frame[:, 2] -= 0.5
            to_frame /= 2
            step /= 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return np.asarray(cv2.warpAffine(frame, to_frame, size, flags=flags, borderMode=cv2.BORDER_REPLICATE))


def halve(image: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Average each 2 x 2 block of pixels. An odd last row or column is dropped."""
    rows, columns = image.shape[0] // 2, image.shape[1] // 2
    even = image[: 2 * rows, : 2 * columns]
    return np.asarray(cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA))


def hann(side: int) -> NDArray[np.float32]:
    """A square Hann window without its border of zeros."""
    fade = np.hanning(side + 2)[1:-1].astype(np.float32)
    return np.outer(fade, fade)


def rotation(angle: float) -> NDArray[np.float64]:
    """The 2 x 2 matrix that turns the x axis towards the y axis by `angle` radians."""
    cosine, sine = math.cos(angle), math.sin(angle)
    return np.array([[cosine, -sine], [sine, cosine]])
