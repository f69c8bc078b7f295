"""How far a command has come: a bar of frames on a terminal, and a line for each run in a log."""

import logging
from collections.abc import Sequence

from tqdm import tqdm

from otbrun.runner.plan import PlannedRun

log = logging.getLogger(__name__)


class Progress:
    def __init__(self, runs: Sequence[PlannedRun]) -> None:
        self._runs, self._frames, self._finished = runs, [0] * len(runs), 0
        self._bar = tqdm(
            total=sum(run.length for run in runs) or None, unit="frame", disable=None, leave=False
        )

    def advance(self, index: int, frames: int) -> None:
        self._bar.update(max(frames - self._frames[index], 0))
        self._frames[index] = frames

    def finish(self, index: int) -> None:
        self.advance(index, self._runs[index].length)
        self._finished += 1
        self._bar.set_description(f"{self._finished}/{len(self._runs)} runs")
        if self._bar.disable:
            log.info("[%d/%d] %s", self._finished, len(self._runs), self._runs[index])

    def close(self) -> None:
        self._bar.close()
