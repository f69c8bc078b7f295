"""Where a run's files lie in a tracker's folder."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from otbrun.datasets.robustness import SRE_LABELS
from otbrun.files import listing

_SEED_FOLDER = re.compile(r"seed-(\d+)")


@dataclass(frozen=True)
class RunFiles:
    """The files of one run. `folder` holds the runs that differ only in their target."""

    folder: Path
    target: str

    @property
    def boxes(self) -> Path:
        return self.folder / f"{self.target}.txt"

    @property
    def times(self) -> Path:
        return self.folder / "times" / f"{self.target}_time.txt"

    @property
    def record(self) -> Path:
        return self.folder / "records" / f"{self.target}.json"

    @property
    def log(self) -> Path:
        return self.folder / "logs" / f"{self.target}.log"

    def existing(self) -> list[Path]:
        """List the files that are there, boxes first: boxes without a record would pass for a stranger's."""
        return [path for path in (self.boxes, self.times, self.log, self.record) if path.exists()]


def run_folder(tracker_folder: Path, further_seed: int | None, protocol: str, label: str) -> Path:
    """Return the folder of a run.

    >>> [run_folder(Path("tpt"), *run).as_posix() for run in [(None, "ope", ""), (1, "sre", "left")]]
    ['tpt', 'tpt/seed-1/sre/left']
    """
    base = tracker_folder if further_seed is None else tracker_folder / f"seed-{further_seed}"
    return base if protocol == "ope" else base / protocol / label


def further_seeds(tracker_folder: Path) -> list[int]:
    """List the seeds after the first that have a folder."""
    matches = (_SEED_FOLDER.fullmatch(folder.name) for folder in listing(tracker_folder)[1])
    return sorted(int(match[1]) for match in matches if match)


def run_folders(tracker_folder: Path, further_seed: int | None, protocol: str) -> list[Path]:
    """List the folders that exist for one seed and protocol."""
    parent = run_folder(tracker_folder, further_seed, protocol, "")
    if protocol == "ope":
        return [parent]
    folders = listing(parent)[1] if parent.is_dir() else []
    return [folder for folder in folders if folder.name.isdigit() or folder.name in SRE_LABELS]


def recorded_runs(folder: Path) -> Iterator[RunFiles]:
    """Yield the runs in a run folder that have a record."""
    if (folder / "records").is_dir():
        for file in listing(folder / "records")[0]:
            if file.suffix == ".json":
                yield RunFiles(folder, file.stem)
