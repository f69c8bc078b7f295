"""Decode a run's frames: in its worker, or as a program for a worker in another Python."""

import os
import pickle
import sys
from collections.abc import Iterator
from itertools import chain

import cv2

from otbrun.boxes import Floats
from otbrun.errors import InputError
from otbrun.runner.worker.messages import send
from otbrun.sequences.frames import stream
from otbrun.sequences.protocols import fit_to_image
from otbrun.trackers.contract import Box, Frame


def open_lane(source: bytes, lane: int, lanes: int) -> tuple[Box, Iterator[Frame]]:
    """Return the first box of a pickled `Source`, and every `lanes`-th frame from row `lane` on."""
    name, footage, box, fit_box = pickle.loads(source)
    # Every lane begins with row 0, whose size all frames must have.
    frames = stream(footage, {0, *range(lane, footage.length, lanes)} if lanes > 1 else None)
    first = next(frames)
    if fit_box:
        box = fit_to_image(box, first.shape[1], first.shape[0])
    return first_box(box, first, name), frames if lane else chain([first], frames)


def first_box(box: Floats, frame: Frame, name: str) -> Box:
    """Refuse a box that shows nothing of the frame: the boxes are then of other frames."""
    (x, y, w, h), (height, width) = box.tolist(), frame.shape[:2]
    if x >= width or y >= height or x + w <= 0 or y + h <= 0:
        raise InputError(f"{name}: the first box lies outside the {width} x {height} frames")
    return x, y, w, h


def main() -> None:
    """Answer the arguments of `open_lane` with the first box, and each None with a shape and its pixels."""
    cv2.setNumThreads(1)
    requests, replies = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    frames: Iterator[Frame] = iter(())
    while requests.peek(1):
        try:
            if arguments := pickle.load(requests):
                box, frames = open_lane(*arguments)
                send(replies, box)
            elif (frame := next(frames, None)) is None:
                send(replies, None)
            elif sys.argv[1:]:  # The descriptor of a file in memory.
                os.pwrite(int(sys.argv[1]), frame.ravel().data, 0)
                send(replies, frame.shape)
            else:
                send(replies, frame.shape)
                replies.write(frame.ravel().data)
                replies.flush()
        except InputError as error:
            send(replies, InputError(str(error)))


if __name__ == "__main__":
    main()
