"""Find the targets in a data folder, and pick those that a user asks for."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from otbrun.errors import InputError, some, suggestion
from otbrun.files import PathLike, as_path, folder_name, listing
from otbrun.sequences.catalogue import catalogue, chosen_set
from otbrun.sequences.names import Spellings, plain
from otbrun.sequences.target import Target

_TRUTH_FILE = re.compile(r"ground_?truth(?:_rect)?(?:[._-](\d+))?\.(?:txt|csv|tsv)", re.IGNORECASE)


class Dataset:
    """A folder of sequences, or one sequence. Ground truth is read only when it is used."""

    def __init__(self, root: PathLike | None, *, may_be_empty: bool = False) -> None:
        self.root = data_folder(root)
        if not self.root.is_dir():
            raise InputError(f"{self.root}: no such folder; expected a folder of sequences, or one sequence")
        files, folders = listing(self.root)
        is_one_sequence = any(_TRUTH_FILE.fullmatch(file.name) for file in files)
        self.targets: dict[str, Target] = {}
        for folder in [self.root] if is_one_sequence else folders:
            for target in targets_in(folder):
                self._add(target)
        if not self.targets and not may_be_empty:
            raise InputError(f"{self.root}: no sequences; expected folders that hold groundtruth_rect.txt")

    def _add(self, target: Target) -> None:
        twin = self.targets.setdefault(target.name, target)
        if twin is not target and twin.truth.tobytes() != target.truth.tobytes():
            raise InputError(f"{twin.truth_file} and {target.truth_file} differ; expected one {target.name}")

    def select(self, set_name: str | None, seq: str | Sequence[str] | None) -> list[Target] | None:
        """Return the targets that `--set` and `--seq` name, all of which must be here; None without both."""
        names = chosen_names(set_name, seq, self.targets.values())
        if names is None:
            return None
        if missing := [name for name in names if name not in self.targets]:
            raise InputError(
                f"{self.root}: no {some(missing)} ({len(names) - len(missing)} of the {len(names)} targets "
                "asked for are here); `otbrun fetch` gets the rest"
            )
        return [self.targets[name] for name in names]


def data_folder(root: PathLike | None) -> Path:
    """Return the folder that `--data` gives, or else `$OTB_ROOT`."""
    root = root or os.environ.get("OTB_ROOT")
    if not root:
        raise InputError("no data folder: give --data DIR or set OTB_ROOT")
    return as_path(root)


def chosen_names(
    set_name: str | None, seq: str | Sequence[str] | None, present: Iterable[Target] = ()
) -> list[str] | None:
    """Name the targets that `--set` and `--seq` ask for. A folder's name stands for all its targets."""
    in_set = chosen_set(set_name) if set_name else None
    if seq is None:
        return in_set
    folders = {name: entry.folder for name, entry in catalogue().items()}
    folders |= {target.name: folder_name(target.folder) for target in present if target.entry is None}
    spellings = Spellings(folders)
    words = [word.strip() for part in ([seq] if isinstance(seq, str) else seq) for word in part.split(",")]
    names = []
    for word in filter(None, words):
        siblings = [name for name, folder in folders.items() if plain(folder) == plain(word)]
        if word not in folders and siblings:
            names += siblings
        elif name := spellings.resolve(word):
            names.append(name)
        else:
            raise InputError(f"unknown sequence {word}{suggestion(word, folders)}")
    if not names:
        raise InputError("--seq is empty; expected names such as Deer,Woman")
    if in_set and (outside := [name for name in names if name not in in_set]):
        raise InputError(f"the set {set_name} does not hold {some(outside)}")
    return sorted(set(names))


def targets_in(folder: Path) -> Iterator[Target]:
    """Yield the targets of one sequence folder, those whose ground truth is missing included."""
    files, subfolders = listing(folder)
    name = folder_name(folder)
    truths = [(match[1], file) for file in files if (match := _TRUTH_FILE.fullmatch(file.name))]
    official = [entry for entry in catalogue().values() if plain(name) == plain(entry.folder)]
    if official:
        for entry in official:
            wanted = re.findall(r"\d", entry.truth) + ([None] if len(official) == 1 else [])
            for file in [file for number, file in truths if number in wanted] or [folder / entry.truth]:
                yield Target(entry.name, folder, file, entry)
    elif known := _catalogue_spellings().resolve(name):  # A copy with one folder a target, as Jogging-1.
        entry = catalogue()[known]
        own = [file for number, file in truths if number in (None, known[-1])]
        yield Target(known, folder, own[0] if own else folder / entry.truth, entry)
    elif truths:
        for number, file in truths:
            yield Target(f"{name}-{number}" if number else name, folder, file, None)
    elif any(subfolder.name.lower() == "img" for subfolder in subfolders):
        yield Target(name, folder, folder / "groundtruth_rect.txt", None)


@cache
def _catalogue_spellings() -> Spellings:
    return Spellings(catalogue())
