"""Where the target is, and the search window that shows it upright at a fixed size."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from otbrun.trackers.contract import Frame
from otbrun.trackers.tpcf.gradient_histograms import CELL
from otbrun.trackers.tpcf.resample import halve, rotation, sample_window

_MOST_ELONGATED = 16.0
_KEPT_ELONGATION = 0.25


@dataclass(frozen=True)
class Pose:
    """A rotated rectangle in the frame."""

    centre: NDArray[np.float64]
    size: NDArray[np.float64]
    angle: float = 0.0

    def axes(self, extent: NDArray) -> NDArray[np.float64]:
        """The 2 x 2 map into the frame from a grid on which the target measures `extent`."""
        return rotation(self.angle) * (self.size / extent)


def proportions(size: NDArray) -> NDArray[np.float64]:
    """The width and height, with product 1, that a target of `size` is given in a window.

    It is squeezed halfway to a square, so that a thin target has cells across it and room at its ends.
    """
    root = np.clip(size[0] / size[1], 1 / _MOST_ELONGATED, _MOST_ELONGATED) ** _KEPT_ELONGATION
    return np.array([root, 1 / root])


class Picture:
    """A square RGB image with four pixels to a cell's side, in the two forms that are used."""

    def __init__(self, image: NDArray[np.uint8]) -> None:
        self.gray = np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), np.uint8)
        self.colour = halve(image)
        """Two pixels to a cell's side."""


class Window:
    """The pixels of `cells` x `cells` cells about a pose, whose rectangle measures `extent` cells."""

    def __init__(self, frame: Frame, pose: Pose, cells: int, extent: NDArray) -> None:
        self.frame, self.pose, self.cells, self.extent = frame, pose, cells, extent
        self._axes = pose.axes(extent)
        self.picture = Picture(sample_window(frame, pose.centre, self._axes / CELL, (cells * CELL,) * 2))

    def to_frame(self, offset: NDArray) -> NDArray[np.float64]:
        """The point of the frame that lies `offset` (x, y) cells from the window's middle."""
        return self.pose.centre + self._axes @ offset


def around(image: NDArray, offset: NDArray, extent: NDArray) -> NDArray:
    """The part of a two-pixels-a-cell image that is `extent` cells large, `offset` from its middle."""
    side = len(image)
    (x, y), (width, height) = (side / 2 + 2 * offset).tolist(), extent.tolist()
    left, top = min(max(round(x - width), 0), side - 1), min(max(round(y - height), 0), side - 1)
    return image[top : max(round(y + height), top + 1), left : max(round(x + width), left + 1)]
