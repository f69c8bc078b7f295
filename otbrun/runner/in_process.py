"""Run a tracker on arrays in the caller's own process, through the loop that the workers use."""

import random
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from itertools import chain
from typing import Any

import numpy as np

from otbrun.boxes import Boxes
from otbrun.errors import InputError
from otbrun.runner.decoding import first_box
from otbrun.runner.options import MAX_SEED, checked
from otbrun.runner.variants import plain
from otbrun.runner.worker.loop import COLUMNS, run_tracker
from otbrun.runner.worker.seeding import IMPORT_SEED, seeded
from otbrun.trackers.adapters.base import TrackerError, numbers
from otbrun.trackers.contract import Frame
from otbrun.trackers.loading import Builder, builder_of, load
from otbrun.trackers.registry import describe, prepare, with_parameters
from otbrun.trackers.spec import TrackerSpec


def follow_arrays(tracker: Any, frames: Any, box: Any, params: Any, seed: Any, origin: Any) -> Boxes:
    seed = checked("seed", seed, "integer", (0, MAX_SEED))
    origin = checked("origin", origin, "integer", (0, 1))
    parameters = plain(checked("params", {} if params is None else params, "settings"))
    start = np.array(numbers(box))
    if len(start) != 4 or not np.isfinite(start).all() or min(start[2:]) <= 0:
        raise InputError(f"box={box!r:.60}: expected x, y, w, h with a width and a height above 0")
    arrays = _checked_frames(frames)
    if (first := next(arrays, None)) is None:
        raise InputError("frames: none; expected at least one")
    fitted = first_box(start, first, "box")
    with ExitStack() as stack:
        # The caller's own draws go on as if nothing had been seeded.
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())
        with seeded(IMPORT_SEED):
            builder = _builder(tracker, parameters)
        with seeded(seed):
            adapter = stack.enter_context(closing(builder.adapter(builder.build(seed), origin)))
        images = (adapter.convert(row, frame) for row, frame in enumerate(chain([first], arrays)))
        try:
            with seeded(seed):
                rows = run_tracker(adapter, images, fitted, lambda box: None)
        except TrackerError as error:
            raise InputError(str(error)) from error
    return np.array(rows).reshape(-1, COLUMNS)[:, :4].copy()


def _builder(tracker: Any, parameters: Mapping[str, Any]) -> Builder:
    if isinstance(tracker, str):
        spec = with_parameters(describe(tracker), parameters)
        prepare(spec)
        return load(spec)
    # A tracker may be callable too, as a PyTorch module is.
    is_built = not isinstance(tracker, type) and (hasattr(tracker, "update") or not callable(tracker))
    name = getattr(tracker, "__name__", type(tracker).__name__)
    spec = TrackerSpec(name, "python", getattr(tracker, "__module__", "builtins"), name, dict(parameters))
    return builder_of((lambda: tracker) if is_built else tracker, spec)


def _checked_frames(frames: Any) -> Iterator[Frame]:
    """Yield a copy of each frame, which the tracker may draw on or keep, as it may in a worker."""
    if not isinstance(frames, Iterable) or isinstance(frames, str):
        raise InputError(f"frames={frames!r:.60}: expected H x W x 3 arrays, such as a target's frames()")
    shape = None
    for number, frame in enumerate(frames, 1):
        try:
            array = np.array(frame, order="C")
        except ValueError:
            array = np.array(None)
        shape = shape or array.shape
        if array.dtype != np.uint8 or array.shape[2:] != (3,) or not array.size or array.shape != shape:
            found = f"{array.dtype} of shape {array.shape}"
            raise InputError(
                f"frame {number}: {found}; expected H x W x 3 uint8 in RGB order, all of one size"
            )
        yield array
