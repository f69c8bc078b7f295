"""Tell a copy of an OTB sequence, however damaged, from other data in a folder of the same name."""

from contextlib import suppress
from pathlib import Path

from otbrun.datasets.base import Dataset
from otbrun.datasets.custom import sequence_folders
from otbrun.datasets.otb.layout import OtbTarget, in_folder
from otbrun.errors import InputError
from otbrun.files import listing
from otbrun.sequences.footage import find_footage
from otbrun.sequences.names import plain


def occupant(root: Path, name: str) -> Path | None:
    """Return what lies in the place of a sequence's folder, however it is spelt."""
    files, folders = listing(root) if root.is_dir() else ([], [])
    alike = [path for path in folders + files if plain(path.name) == plain(name)]
    return min(alike, key=lambda path: path.name != name, default=None)


def targets_at(dataset: Dataset, folder: Path) -> list[OtbTarget]:
    """Return the targets that a folder with an OTB sequence's name should hold."""
    inner = [found for found in sequence_folders(folder) if found[0].name == folder.name]
    return list(in_folder(dataset, *(inner[0] if inner else (folder, []))))


def is_copy(dataset: Dataset, folder: Path) -> bool:
    """Whether a folder is empty, has the official truth, or has lost truth but has the official frames."""
    if not folder.is_dir():
        return False
    return not any(path.is_file() for path in folder.rglob("*")) or any(
        map(_is_recognised, targets_at(dataset, folder))
    )


def _is_recognised(target: OtbTarget) -> bool:
    with suppress(InputError, OSError):
        if target.is_official:
            return True
    first, last = target.entry.frames
    with suppress(InputError, OSError):
        lines = target.truth_file.read_bytes().count(b"\n") if target.truth_file.exists() else 0
        official = find_footage(target.folder, last - first + 1, first=first)
        is_all = find_footage(target.folder, None).length in (official.length, last)
        is_named = Path(official.files()[0]).match(f"img/*{first:04d}.jpg")
        return lines < last - first and is_named and (is_all or target.entry.unlabelled_tail)
    return False
