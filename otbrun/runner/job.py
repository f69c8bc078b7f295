"""A run as the command hands it out, to this machine's workers or to a cluster's, and what comes of it."""

import pickle
from dataclasses import dataclass, field
from typing import NamedTuple

from otbrun.boxes import Floats
from otbrun.runner.worker.messages import Answer, Order
from otbrun.sequences.footage import Footage
from otbrun.trackers.spec import TrackerSpec


class Source(NamedTuple):
    """All that a run gets of its target."""

    name: str
    footage: Footage
    box: Floats
    fit_box: bool
    """Whether the box has to be trimmed to the image, as under SRE."""


@dataclass(frozen=True)
class Host:
    """What a worker process is started for. It serves only jobs with an equal host."""

    tracker: str
    """The variant's name. Those of a built-in tracker share the tracker's, as they share its code."""
    command: str
    """What tells one command's jobs from the next one's on a cluster."""
    depends: list[str]
    mentioned: list[str]
    python: str | None
    threads: int
    """Of the numerical libraries."""
    debug: bool


@dataclass(frozen=True)
class Job:
    host: Host
    tracker: TrackerSpec
    source: Source | None
    """With None, the tracker is only loaded."""
    origin: int
    seed: int
    timeout: float | None

    def order(self, cores: int, in_step: bool) -> Order:
        """Write the job out for a worker that has `cores` to itself."""
        source = self.source and pickle.dumps(tuple(self.source))
        files = self.source.footage.files() if self.source else []
        threads = max(cores, self.host.threads) if self.tracker.kind == "builtin" else self.host.threads
        return Order(
            self.tracker, source, files, self.origin, self.seed, threads, cores > self.host.threads, in_step
        )


@dataclass(frozen=True)
class Outcome:
    answer: Answer
    read: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The digest and the stamp of each file that the tracker read, on the machine where it ran."""
    output: str = ""
    wall_seconds: float = 0.0
    threads: int = 1
    gpu: str = ""
