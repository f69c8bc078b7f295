"""One's own sequences: a folder for each, with its truth and its images or video."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from otbrun.datasets.base import Dataset, Subset
from otbrun.datasets.robustness import starts_at, temporal_rows
from otbrun.datasets.target import Target
from otbrun.errors import counted, some
from otbrun.files import folder_name, listing, names_in
from otbrun.metrics.frames import FrameScores, Pairing, overlap_and_error
from otbrun.sequences.footage import Footage, find_footage
from otbrun.sequences.names import PROTOCOLS, plain
from otbrun.sequences.protocols import Start

_TRUTH_FILE = re.compile(r"ground_?truth(?:_rect)?(?:[._-](\d+))?\.(?:txt|csv|tsv)", re.IGNORECASE)

type Truths = list[tuple[str | None, Path]]
"""A sequence's truth files, each with the number of its target if it has one."""


class OwnTarget(Target):
    def footage(self) -> Footage:
        return find_footage(self.folder, self.length)


class Custom(Dataset):
    """Every box counts, at or past the edge of the image too. Frames without a target are left out."""

    key, title = "custom", "Your own data"
    protocols = PROTOCOLS
    drops_empty_curves = False

    def find(self, root: Path) -> Iterator[Target]:
        for folder, truths in sequence_folders(root):
            yield from self.targets_in(folder, truths)

    def targets_in(self, folder: Path, truths: Truths) -> Iterator[Target]:
        name = folder_name(folder)
        for number, file in truths or [(None, folder / "groundtruth_rect.txt")]:
            yield OwnTarget(self, f"{name}-{number}" if number else name, file, folder)

    def usual_targets(self, targets: Sequence[Target]) -> Sequence[Target]:
        return targets

    def siblings(self, word: str, targets: Sequence[Target]) -> list[str]:
        return [target.name for target in targets if plain(folder_name(target.folder)) == plain(word)]

    def subset_holding(self, targets: Sequence[Target], asked: Subset | None) -> Subset | None:
        return None

    def key_of(self, target: Target) -> str:
        return Custom.key if self.own([target]) else self.key

    def title_outside_subsets(self, targets: Sequence[Target], root_name: str) -> str:
        own = len(self.own(targets))
        return f"{root_name} (not OTB)" if own == len(targets) else f"{root_name} ({own} not OTB)"

    def own(self, targets: Sequence[Target]) -> Sequence[Target]:
        """Pick the targets that these rules score."""
        return targets

    def remarks(self, targets: Sequence[Target]) -> list[str]:
        empty = {t.name: count for t in self.own(targets) if (count := int((~t.visible).sum()))}
        if not empty:
            return []
        where = some(f"{count} in {name}" for name, count in empty.items())
        return [f"left out: {counted(sum(empty.values()), 'frame')} without a target ({where})"]

    def starts(self, target: Target, protocol: str) -> list[Start]:
        return starts_at(target, protocol, temporal_rows(target, target.visible))

    def measure(self, target: Target, pairing: Pairing) -> FrameScores:
        return FrameScores(overlap_and_error(pairing.boxes, pairing.truth), pairing.visible, pairing.visible)

    @property
    def results_folder(self) -> str:
        return ""


def sequence_folders(root: Path) -> Iterator[tuple[Path, Truths]]:
    """Yield `root` if it has truth, and else its folders that have truth or images."""
    if truths := truths_in(root):
        yield root, truths
        return
    for folder in listing(root)[1]:
        if not (truths := truths_in(folder)) and (folder / folder.name).is_dir():
            folder /= folder.name  # Unzipping can double a folder.
            truths = truths_in(folder)
        if truths or "img" in map(str.lower, names_in(folder)[1]):
            yield folder, truths


def truths_in(folder: Path) -> Truths:
    return [
        (match[1], folder / name) for name in names_in(folder)[0] if (match := _TRUTH_FILE.fullmatch(name))
    ]
