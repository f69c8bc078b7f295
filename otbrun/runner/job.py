"""What goes to a worker, and what comes back."""

from dataclasses import dataclass, field

from otbrun.boxes import Boxes, Floats
from otbrun.sequences.footage import Footage
from otbrun.trackers.registry import TrackerSpec

USERS_PYTHONPATH = "OTBRUN_USERS_PYTHONPATH"
"""The variable from which a worker restores PYTHONPATH, since a tracker may start another Python."""


@dataclass(frozen=True)
class Job:
    """One run. It holds the frames and the first box, and no other ground truth."""

    tracker: TrackerSpec
    code_sha256: str
    footage: Footage
    box: Floats
    fit_box: bool
    """Whether the box has to be trimmed to the image, as under SRE."""
    seed: int
    timeout: float | None = None
    threads: int = 1
    remote_command: str = ""
    """On a cluster, what tells one command's jobs from the next one's."""


@dataclass(frozen=True)
class Outcome:
    boxes: Boxes | None = None
    seconds: Floats | None = None
    """The tracker's own time on each frame."""
    versions: dict[str, str] = field(default_factory=dict)
    failure: str = ""
    blame: str = "tracker"
    """Whose fault a failure is: the `tracker`'s, the `footage`'s, or the `usage` that named the tracker."""
    output: str = ""
    wall_seconds: float = 0.0
    threads: int = 1
