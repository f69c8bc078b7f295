"""A worker's runs: load the tracker once, then run it on each order, and say how that went."""

from __future__ import annotations

import os
import platform
import sys
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic
from typing import Any

from otbrun import __version__
from otbrun.errors import InputError
from otbrun.runner.worker.ahead import LANES, images_in_turn
from otbrun.runner.worker.loop import run_tracker
from otbrun.runner.worker.messages import Advance, Answer, Order, Setup
from otbrun.runner.worker.remote_frames import Decoder
from otbrun.runner.worker.seeding import IMPORT_SEED, seeded
from otbrun.runner.worker.supply import Supply
from otbrun.runner.worker.watch import Watch
from otbrun.trackers.adapters.base import TrackerError
from otbrun.trackers.loading import Builder, load

_LIBRARIES = (
    "numpy", "scipy", "cv2", "PIL", "numba", "sklearn", "onnxruntime", "torch", "torchvision", "transformers",
)  # fmt: skip
_SECONDS_BETWEEN_REPORTS = 0.2


class Runs:
    def __init__(self, setup: Setup, tell: Callable[[Any], None], wait: Callable[[], None]) -> None:
        self._setup, self._tell, self._wait = setup, tell, wait
        self._builder: Builder
        self._supply: Supply | None = None
        self._watch: Watch | None = None
        self._frames, self._reported = 0, 0.0
        if setup.decoder:
            self._openers = [
                Decoder(setup.decoder, setup.decoder_environment).open_lane for _ in range(LANES)
            ]
        else:
            from otbrun.runner.decoding import open_lane

            self._openers = [open_lane] * LANES

    def answer(self, order: Order) -> Answer:
        self._frames, blame = 0, "usage"
        try:
            watch = self._load(order)
            self._tell(watch.usage())
            if order.source is None:
                return Answer()
            watch.frames = set(order.files)
            with seeded(order.seed):
                tracker = (self._supply.tracker if self._supply else self._builder.build)(order.seed)
            blame = "footage"
            rows = self._run(order, order.source, tracker)
        except InputError as error:
            if blame == "usage" and error.__cause__:  # For --debug.
                traceback.print_exception(None, error.__cause__, error.__cause__.__traceback__)
            return Answer(failure=str(error), blame=blame)
        except (Exception, SystemExit) as error:
            traceback.print_exc()
            place = f"on frame {self._frames + 1} of the run" if blame == "footage" else "while it was built"
            is_clear = isinstance(error, TrackerError)
            return Answer(failure=str(error) if is_clear else f"{type(error).__name__} {place}: {error}")
        watch.end_run()
        obstacle = self._supply.obstacle if self._supply else ""
        return Answer(rows, obstacle=obstacle, usage=watch.usage(), versions=_versions())

    def _load(self, order: Order) -> Watch:
        """Import a user's tracker once. Ours keep no state outside themselves, and are built for each run."""
        spec = order.tracker
        is_users = not spec.is_built_in and spec.kind != "trax"
        if self._watch is None:
            with suppress(OSError):  # A cluster's machines need not have it.
                os.chdir(spec.directory)
            package = Path(spec.source).name.partition(".")[0]
            self._watch = Watch(package, self._setup.depends, self._setup.mentioned)
            if is_users:
                self._watch.start()
        if self._supply is None:
            with seeded(IMPORT_SEED):
                self._builder = load(spec)
            self._supply = Supply(self._builder, self._watch) if is_users else None
        return self._watch

    def _run(self, order: Order, source: bytes, tracker: Any) -> bytes:
        def on_frame(box: list[float]) -> None:
            self._frames += 1
            if order.in_step or monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
                self._tell(Advance(self._frames, box))
                self._reported = monotonic()
            if order.in_step:
                self._wait()

        _use_threads(order.threads)
        files = order.files if len(order.files) > 1 else []  # A video or a zip is one file.
        with closing(self._builder.adapter(tracker, order.origin, files)) as adapter, seeded(order.seed):
            openers = self._openers if files else self._openers[:1]
            boxes, lanes = zip(*(each(source, lane, len(openers)) for lane, each in enumerate(openers)))
            with closing(images_in_turn(lanes, adapter.convert, order.has_spare_core)) as images:
                return run_tracker(adapter, images, boxes[0], on_frame).tobytes()


def _use_threads(count: int) -> None:
    """Most libraries have their count from the environment; our kernels and OpenCV are told."""
    if threads := sys.modules.get("otbrun.maths.compiled.threads"):
        threads.set_threads(count)
    if cv2 := sys.modules.get("cv2"):
        cv2.setNumThreads(int(os.environ["OMP_NUM_THREADS"]))


def _versions() -> dict[str, str]:
    loaded = {
        name: str(getattr(sys.modules[name], "__version__", "")) for name in _LIBRARIES if name in sys.modules
    }
    return {
        "otbrun": __version__,
        "python": platform.python_version(),
        "machine": platform.machine(),
        **loaded,
    }
