"""Where a run's files lie in a tracker's folder."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from otbrun.files import listing

_SEED_FOLDER = re.compile(r"seed-(\d+)")
_BESIDE_THE_BOXES = ("times", "records", "logs", "confidence")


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

    @property
    def confidence(self) -> Path:
        return self.folder / "confidence" / f"{self.target}.value"

    def existing(self) -> list[Path]:
        """List the files that are there, boxes first: boxes without a record would pass for a stranger's."""
        paths = self.boxes, self.times, self.confidence, self.log, self.record
        return [path for path in paths if path.exists()]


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
    return [folder for folder in folders if folder.name not in _BESIDE_THE_BOXES]


def recorded_runs(folder: Path) -> Iterator[RunFiles]:
    """Yield the runs in a run folder that have a record."""
    if (folder / "records").is_dir():
        for file in listing(folder / "records")[0]:
            if file.suffix == ".json":
                yield RunFiles(folder, file.stem)


def all_recorded_runs(tracker_folder: Path) -> Iterator[RunFiles]:
    """Yield the runs of every seed and protocol. The subfolder of another data set is not among them."""
    for seed in [None, *further_seeds(tracker_folder)]:
        base = run_folder(tracker_folder, seed, "ope", "")
        starts = (records.parent for records in sorted(base.glob("[!.]*/*/records")))
        for folder in [base, *(start for start in starts if not _SEED_FOLDER.fullmatch(start.name))]:
            yield from recorded_runs(folder)
