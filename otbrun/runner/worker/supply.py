"""A tracker for each run, as new, with as few loads of its model as that allows."""

from __future__ import annotations

import gc
from typing import Any

from otbrun.runner.worker.loop import cuda
from otbrun.runner.worker.seeding import has_drawn
from otbrun.runner.worker.snapshot import Snapshot
from otbrun.runner.worker.watch import Watch
from otbrun.trackers.loading import Builder


class Supply:
    """Builds a user's tracker once, or once for each seed if the seed has a part in building it."""

    def __init__(self, builder: Builder, watch: Watch) -> None:
        self._builder, self._watch = builder, watch
        self.obstacle = self._native_state()
        """Why the tracker cannot be copied, and so is built for every run."""
        self._imported = None if self.obstacle else Snapshot(watch.modules)
        self._built: Snapshot | None = None
        self._only_for_seed: int | None = None

    def tracker(self, seed: int) -> Any:
        """Call this when the generators have just been given the seed."""
        if self._only_for_seed not in (None, seed):
            self._built = None
        if cuda():
            gc.collect()  # So that the last run's copy leaves the device first.
        if self._built is None:
            if self._imported:
                self._imported.restore()
            tracker = self._builder.build(seed)
            self._keep(tracker, seed)
        return self._built.restore() if self._built else tracker

    def _keep(self, tracker: Any, seed: int) -> None:
        self.obstacle = self.obstacle or self._native_state(type(tracker))
        if self.obstacle:
            return
        is_random = self._builder.takes_seed or has_drawn(seed)
        built = Snapshot(self._watch.modules, tracker)
        self.obstacle, self._built = built.obstacle, None if built.obstacle else built
        self._only_for_seed = seed if is_random or built.holds_generator else None

    def _native_state(self, *classes: type) -> str:
        """Look for signs of a handle that is a plain number: a copy would share it, and then free it."""
        if self._watch.uses_ctypes:
            return "it loads a library through ctypes"
        modules = self._watch.modules()
        values = [*classes, *(value for module in modules.values() for value in vars(module).values())]
        theirs = (value for value in values if isinstance(value, type) and value.__module__ in modules)
        return next((f"{each.__name__} has __del__" for each in theirs if hasattr(each, "__del__")), "")
