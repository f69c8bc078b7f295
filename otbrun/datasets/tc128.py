"""Temple Color 128 (Liang, Blasch and Ling, TIP 2015)."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.base import Dataset, Fitted
from otbrun.datasets.labels import read_words
from otbrun.datasets.otb.catalogue import ATTRIBUTES
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.files import folder_name, listing, names_in
from otbrun.metrics.frames import FrameScores, Pairing, overlap_and_error
from otbrun.sequences.footage import Footage, find_footage


class Tc128Target(Target):
    @cached_property
    def attributes(self) -> Sequence[str]:
        file = _file_of(self.folder, "att")
        return [word.upper() for word in read_words(file)] if file.exists() else ()

    @cached_property
    def first_frame(self) -> int:
        file = _file_of(self.folder, "frames")
        words = read_words(file)
        if len(words) != 2 or not all(word.isdecimal() for word in words):
            raise InputError(f"{file}, line 1: expected the first and the last frame, as in 1,300")
        return int(words[0])

    def footage(self) -> Footage:
        return find_footage(self.folder, self.length, first=self.first_frame, as_stored=True)


class Tc128(Dataset):
    """Every true box is used as it is, and a result of another length is scored as far as both go."""

    key, title = "tc128", "TC128"
    result_prefix = "tpl_"
    folder_names = r"tc[-_]?128|tpl|(temple|t)[-_]?colou?r[-_]?(128)?"
    attribute_names = ATTRIBUTES
    drops_empty_curves = False

    def find(self, root: Path) -> Iterator[Target]:
        for folder in (root, *listing(root)[1]):
            if (name := folder_name(folder)) in self.names:
                yield Tc128Target(self, name, _file_of(folder, "gt"), folder)

    def recognises(self, targets: Sequence[Target]) -> bool:
        return any(target.truth_file.exists() for target in targets)

    def fit(self, target: Target, row: int, rows: Floats) -> Fitted | None:
        frames = len(target.rows)
        note = f"{target.name} has {len(rows)} rows for {frames} frames; {min(len(rows), frames)} are scored"
        return Fitted(0, rows[:frames], note)

    def measure(self, target: Target, pairing: Pairing) -> FrameScores:
        return FrameScores(overlap_and_error(pairing.boxes, pairing.truth), np.ones_like(pairing.visible))


def _file_of(folder: Path, kind: str) -> Path:
    """Find `<name>_<kind>.txt` in any letter case: Jogging2's truth is `jogging2_gt.txt`."""
    name = f"{folder_name(folder)}_{kind}.txt"
    return folder / next((file for file in names_in(folder)[0] if file.lower() == name.lower()), name)
