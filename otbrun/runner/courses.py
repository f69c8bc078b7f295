"""What trackers are run on: all that the runner knows of a data set."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

from otbrun.boxes import checksum, to_file
from otbrun.files import PathLike
from otbrun.sequences.dataset import Dataset
from otbrun.sequences.footage import Footage
from otbrun.sequences.names import protocol_named
from otbrun.sequences.protocols import Start, starts

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Course:
    """A target's footage, and the starts of a protocol on it."""

    name: str
    protocol: str
    footage: Footage
    starts: list[Start]
    truth_sha256: str
    dataset: str = "custom"
    origin: int = 1
    """The top left pixel in this data set's files."""
    subfolder: str = ""
    """Where in a tracker's folder this data set's results lie. It is laid out like a tracker's folder."""


def dataset_courses(
    data: PathLike | None,
    dataset: str | None,
    set_name: str | None,
    seq: str | Sequence[str] | None,
    protocol: str,
) -> list[Course]:
    """List the courses that a user's selection names. All are of one data set."""
    found, protocol = Dataset(data), protocol_named(protocol)
    return [
        Course(t.name, protocol, t.footage, starts(t, protocol), checksum(to_file(t.truth, 1)))
        for t in found.select(set_name, seq) or found.targets.values()
    ]
