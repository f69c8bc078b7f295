"""A data folder: which data set it holds, and which of its targets a user asks for."""

import os
from collections.abc import Sequence
from pathlib import Path

from otbrun.archives import unpacked
from otbrun.datasets.base import Dataset, Subset
from otbrun.datasets.registry import CUSTOM, DATASETS, DEFAULT, dataset_named
from otbrun.datasets.spellings import Spellings
from otbrun.datasets.target import Target
from otbrun.errors import InputError, some, suggestion
from otbrun.files import PathLike, as_path, listing

type Names = str | Sequence[str] | None

_DEEPEST = 2
"""How many folders an archive or a user may have put above a data set."""
_MOST_FOLDERS = 200
"""A folder with more, none of which is a sequence, is not searched further."""


class Data:
    """The targets of one data set that are in a folder."""

    def __init__(self, dataset: Dataset, root: Path, targets: Sequence[Target]) -> None:
        self.dataset, self.root = dataset, root
        self.targets: dict[str, Target] = {}
        self._twins = [t for t in targets if self.targets.setdefault(t.name, t) is not t]
        self.spellings = Spellings(dataset, self.targets)

    def subset(self, set_name: str | None) -> Subset | None:
        subset = self.dataset.subset_named(str(set_name)) if set_name else None
        if set_name and subset is None:
            known = ", ".join(self.dataset.subsets)
            raise InputError(
                f"unknown set {set_name}: " + (f"expected {known}" if known else "there are none")
            )
        return subset

    def names(self, subset: Subset | None, seq: Names) -> list[str] | None:
        """Name the targets that `--set` and `--seq` ask for, whether or not they are here."""
        if seq is None:
            if subset is None:
                return None
            here = [name for name in subset.names if name in self.targets]
            return here if subset.is_split and here else list(subset.names)
        parts = seq if isinstance(seq, list | tuple) else [seq]
        words = filter(None, (word.strip() for part in parts for word in str(part).split(",")))
        names = sorted({name for word in words for name in self._named(word)})
        if not names:
            raise InputError("--seq is empty; expected names with commas between them")
        if subset and (outside := [name for name in names if name not in subset.names]):
            raise InputError(f"the set that --set names does not hold {some(outside)}")
        return names

    def select(self, subset: Subset | None, seq: Names) -> list[Target]:
        """Return the targets that are named, all of which must be here; else the usual ones of those here."""
        names = self.names(subset, seq)
        if names is None:
            return list(self.dataset.usual_targets(list(self.targets.values())))
        if missing := [name for name in names if name not in self.targets]:
            has_remedy = self.dataset.advice(self.root, missing[0])
            advice = "; `otbrun check` says how to get the rest" if has_remedy else ""
            raise InputError(
                f"{self.root}: no {some(missing)} "
                f"({len(names) - len(missing)} of the {len(names)} targets asked for are here){advice}"
            )
        return [self.targets[name] for name in names]

    def refuse_twins(self, targets: Sequence[Target]) -> None:
        """Refuse a target that is here twice, with different truth."""
        for twin in self._twins:
            first = self.targets[twin.name]
            if first in targets and first.truth_sha256 != twin.truth_sha256:
                raise InputError(f"{first.truth_file} and {twin.truth_file} differ; expected one {twin.name}")

    def protocol(self, name: str) -> str:
        """Return the protocol that a user's spelling means."""
        if str(name).lower() not in self.dataset.protocols:
            raise InputError(
                f"unknown protocol {name}: {self.dataset.title} has {', '.join(self.dataset.protocols)}"
            )
        return name.lower()

    def _named(self, word: str) -> list[str]:
        if word in self.spellings.known:
            return [word]
        if siblings := self.dataset.siblings(word, list(self.targets.values())):
            return siblings
        if name := self.spellings.resolve(word):
            return [name]
        raise InputError(f"unknown sequence {word}{suggestion(word, self.spellings.known)}")


def data_folder(root: PathLike | None) -> Path:
    """Return the folder that `--data` gives, or else `$OTB_ROOT`."""
    root = root or os.environ.get("OTB_ROOT")
    if not root:
        raise InputError("no data folder: give --data DIR or set OTB_ROOT")
    return as_path(root)


def open_data(folder: PathLike | None, dataset: str | None = None, *, may_be_empty: bool = False) -> Data:
    """Find the one data set in a folder, or the one that `dataset` names."""
    root, asked = data_folder(folder), dataset_named(dataset) if dataset else None
    found = candidates(root, asked)
    if len({data.dataset.key for data in found}) > 1:
        choices = " or ".join(dict.fromkeys(f"--dataset {data.dataset.key}" for data in found))
        raise InputError(f"{root} could be several data sets; choose with {choices}")
    if len(found) > 1:
        raise InputError(
            f"{root} has several folders of sequences; choose among {some(str(d.root) for d in found)}"
        )
    if not found and not may_be_empty:
        expected = f"{asked.title} as it is downloaded" if asked and asked is not CUSTOM else None
        raise InputError(
            f"{root}: no sequences; expected {expected or 'folders that hold groundtruth_rect.txt'}"
        )
    return found[0] if found else Data(asked or DEFAULT, root, [])


def candidates(root: Path, asked: Dataset | None = None) -> list[Data]:
    """List what a folder could be. If it is nothing itself, its folders are tried, and then theirs."""
    if root.is_file() and root.suffix.lower() == ".zip":
        root = unpacked(root)
    elif root.is_file() and root.suffix.lower() == ".json":
        root = root.parent
    if not root.is_dir():
        raise InputError(f"{root}: no such folder; expected a folder of sequences, or one sequence")
    level, lookalikes = [root], list[Data]()
    for _ in range(_DEEPEST + 1):
        recognised, alike = _read_as(level, [asked] if asked else [d for d in DATASETS if d is not CUSTOM])
        lookalikes = lookalikes or [data for data in alike if data.dataset is (asked or DEFAULT)]
        # A stray file with a target's name must not hide the data set in a folder beside it.
        if recognised or any(
            t.folder.is_dir() and t.truth_file.exists() for d in lookalikes for t in d.targets.values()
        ):
            return recognised or lookalikes
        level = [inner for folder in level for inner in listing(folder)[1] if os.access(inner, os.R_OK)]
        if len(level) > _MOST_FOLDERS:
            break
    return lookalikes


def _read_as(folders: list[Path], datasets: list[Dataset]) -> tuple[list[Data], list[Data]]:
    """Return what the data sets recognise in these folders, and what merely has their layout."""
    recognised, alike = list[Data](), list[Data]()
    for folder in folders:
        for dataset in datasets:
            if targets := list(dataset.find(folder)):
                (recognised if dataset.recognises(targets) else alike).append(Data(dataset, folder, targets))
    return recognised, alike


def open_several(folders: Sequence[PathLike | None], datasets: Sequence[str]) -> list[Data]:
    """Open each folder. With as many `datasets` they pair up; fewer go to the folders that hold them."""
    if len(datasets) == len(folders):
        return [open_data(folder, dataset) for folder, dataset in zip(folders, datasets, strict=True)]
    unused, opened = [dataset_named(name).key for name in datasets], []
    for folder in folders:
        found = candidates(data_folder(folder))
        chosen = next((data for key in unused for data in found if data.dataset.key == key), None)
        if chosen:
            unused.remove(chosen.dataset.key)
        opened.append(chosen or (found[0] if len(found) == 1 else open_data(folder)))
    if unused:
        raise InputError(f"--dataset {unused[0]}: expected a --data of its own that holds it")
    return opened
