"""How far a command has come: a bar of frames on a terminal, a line for each run in a log, or a window."""

import logging
from collections.abc import Sequence
from typing import Any

from otbrun.runner.plan import PlannedRun
from otbrun.runner.worker.messages import Advance

log = logging.getLogger(__name__)


class Progress:
    def __init__(self, has_bar: bool, show: bool) -> None:
        self._has_bar, self._finished, self._viewer = has_bar, 0, None
        self._bar: Any = None
        if show:
            from otbrun.runner.window import Viewer

            self._viewer = Viewer()

    def begin(self, runs: Sequence[PlannedRun]) -> None:
        from tqdm import tqdm

        self._runs, self._frames = runs, [0] * len(runs)
        total = sum(run.length for run in runs) or None
        self._bar = tqdm(total=total, unit="frame", disable=None if self._has_bar else True, leave=False)

    def advance(self, index: int, advance: Advance) -> None:
        self._count(index, advance.frames)
        if self._viewer:
            run = self._runs[index]
            self._viewer.advance(str(run), run.source.footage, advance.frames, advance.box)

    def finish(self, index: int) -> None:
        self._count(index, self._runs[index].length)
        self._finished += 1
        self._bar.set_description(f"{self._finished}/{len(self._runs)} runs")
        if self._bar.disable:
            log.info("[%d/%d] %s", self._finished, len(self._runs), self._runs[index])

    def close(self) -> None:
        for part in self._bar, self._viewer:
            if part is not None:
                part.close()

    def _count(self, index: int, frames: int) -> None:
        self._bar.update(max(frames - self._frames[index], 0))
        self._frames[index] = frames
