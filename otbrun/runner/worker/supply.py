"""A tracker for each run, as new, with as few loads of its model as that allows."""

from __future__ import annotations

from collections.abc import Callable
from types import ModuleType
from typing import Any

from otbrun.runner.worker.seeding import has_drawn, seeded
from otbrun.runner.worker.snapshot import Snapshot
from otbrun.trackers.loading import Builder


class Supply:
    """Builds a user's tracker once, or once for each seed if the seed has a part in building it."""

    def __init__(self, builder: Builder, users_modules: Callable[[], dict[str, ModuleType]]) -> None:
        self._builder, self._users_modules = builder, users_modules
        self._imported = Snapshot(users_modules)
        self._built: Snapshot | None = None
        self._only_for_seed: int | None = None
        self.obstacle = ""
        """Why the tracker cannot be copied, and so is built for every run."""

    def tracker(self, seed: int) -> Any:
        if self._built is None or self._only_for_seed not in (None, seed):
            self._built = None  # So that two models are not held at once.
            self._imported.restore()
            with seeded(seed):
                tracker = self._builder.build(seed)
            if self.obstacle:
                return tracker
            is_random = self._builder.takes_seed or has_drawn(seed)
            built = Snapshot(self._users_modules, tracker)
            if built.obstacle:
                self.obstacle = built.obstacle
                return tracker
            self._built, self._only_for_seed = built, seed if is_random or built.holds_generator else None
        return self._built.restore()
