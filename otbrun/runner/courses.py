"""What trackers are run on: all that the runner knows of a data set."""

from collections.abc import Sequence
from dataclasses import dataclass

from otbrun.datasets.data import open_data
from otbrun.files import PathLike
from otbrun.sequences.footage import Footage
from otbrun.sequences.protocols import Start


@dataclass(frozen=True)
class Course:
    """A target's footage, and the starts of a protocol on it."""

    name: str
    protocol: str
    footage: Footage
    starts: list[Start]
    truth_sha256: str
    dataset: str
    origin: int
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
    found = open_data(data, dataset)
    rules, protocol = found.dataset, found.protocol(protocol)
    targets = found.select(found.subset(set_name), seq)
    found.refuse_twins(targets)
    return [
        Course(
            target.name,
            protocol,
            target.footage(),
            rules.starts(target, protocol),
            target.truth_sha256,
            rules.key_of(target),
            rules.origin,
            rules.results_folder,
        )
        for target in targets
    ]
