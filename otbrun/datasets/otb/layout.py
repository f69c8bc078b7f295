"""Find OTB's targets: in the official folders, in a toolkit's `anno/`, or in pysot's JSON."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.base import Dataset
from otbrun.datasets.custom import Truths
from otbrun.datasets.otb.catalogue import Entry, catalogue
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.files import folder_name, listing, read_json
from otbrun.sequences.footage import Footage, find_footage
from otbrun.sequences.names import plain

ALIASES = {
    "human4": "Human4-2",
    "jogging": "Jogging-1",
    "jogging1": "Jogging-1",
    "jogging2": "Jogging-2",
    "skating2": "Skating2-1",
}
_PYSOT_FILE = re.compile(r"(otb|cvpr)\w*\.json", re.IGNORECASE)


@dataclass(eq=False)
class OtbTarget(Target):
    """A target with one of OTB's names. Only its truth tells whether it is OTB's."""

    listed_rows: Any = field(default=None, repr=False)
    """Its boxes, if the truth file is a JSON of many targets."""

    @property
    def entry(self) -> Entry:
        return catalogue()[self.name]

    def read_truth(self) -> Floats:
        if self.listed_rows is None:
            return super().read_truth()
        try:
            rows = np.array(self.listed_rows, dtype=float)
        except TypeError, ValueError:
            rows = np.empty(0)
        if rows.shape[1:] != (4,):
            raise InputError(f"{self.truth_file}: expected rows of x, y, w, h in `gt_rect` of {self.name}")
        return rows

    @cached_property
    def is_official(self) -> bool:
        return self.truth_sha256.startswith(tuple(self.entry.truth_sha256))

    @property
    def has_official_range(self) -> bool:
        """Whether its truth, official or not, is as long as the official video."""
        return self.entry.first_frame(len(self.rows)) is not None

    @property
    def attributes(self) -> Sequence[str]:
        return self.entry.attributes if self.has_official_range else ()

    @cached_property
    def first_frame(self) -> int:
        return self.entry.first_frame(len(self.rows)) or 1

    def footage(self) -> Footage:
        first = self.entry.first_frame(len(self.rows))
        return find_footage(self.folder, self.length, first=first, as_stored=self.is_official)


def is_official(target: Target) -> bool:
    return isinstance(target, OtbTarget) and target.is_official


def entries_of_folder(name: str) -> list[Entry]:
    """Return the targets of the official folder that a name means."""
    return _by_folder().get(plain(name), [])


def in_folder(dataset: Dataset, folder: Path, truths: Truths) -> Iterator[OtbTarget]:
    """Yield the targets of a sequence's folder, those whose truth is missing included."""
    name = folder_name(folder)
    if entries := entries_of_folder(name):
        for entry in entries:
            wanted = re.findall(r"\d", entry.truth) + ([None] if len(entries) == 1 else [])
            for file in [file for number, file in truths if number in wanted] or [folder / entry.truth]:
                yield OtbTarget(dataset, entry.name, file, folder)
    elif known := _entry_named(name):  # A copy with one folder a target, as Jogging-1.
        own = [file for number, file in truths if number in (None, known.name[-1])]
        yield OtbTarget(dataset, known.name, own[0] if own else folder / known.truth, folder)


def in_files(dataset: Dataset, root: Path) -> Iterator[OtbTarget]:
    """Yield the targets whose truth lies in `root` as `<target>.txt`, or in one of pysot's JSON files."""
    for file in listing(root)[0]:
        if file.suffix.lower() == ".txt" and (entry := _entry_named(file.stem)):
            yield OtbTarget(dataset, entry.name, file, root / entry.folder)
        elif _PYSOT_FILE.fullmatch(file.name) and isinstance(document := read_json(file), dict):
            for name, video in document.items():
                if (entry := _entry_named(name)) and isinstance(video, dict) and "gt_rect" in video:
                    yield OtbTarget(
                        dataset, entry.name, file, root / name, listed_rows=video["gt_rect"] or []
                    )


def _entry_named(name: str) -> Entry | None:
    return _by_name().get(plain(ALIASES.get(plain(name), name)))


@cache
def _by_name() -> dict[str, Entry]:
    return {plain(name): entry for name, entry in catalogue().items()}


@cache
def _by_folder() -> dict[str, list[Entry]]:
    folders: dict[str, list[Entry]] = {}
    for entry in catalogue().values():
        folders.setdefault(plain(entry.folder), []).append(entry)
    return folders
