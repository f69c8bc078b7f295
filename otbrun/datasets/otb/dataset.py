"""OTB's sets and rules. A target whose truth is not the official one is scored as one's own."""

import logging
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats
from otbrun.datasets.base import Dataset, Fitted, Subset
from otbrun.datasets.custom import Custom, Truths
from otbrun.datasets.otb.catalogue import ATTRIBUTES, SETS, catalogue, members
from otbrun.datasets.otb.copies import is_copy, occupant
from otbrun.datasets.otb.layout import ALIASES, OtbTarget, entries_of_folder, in_files, in_folder, is_official
from otbrun.datasets.robustness import starts_at, temporal_rows
from otbrun.datasets.tables import read_table
from otbrun.datasets.target import Target
from otbrun.errors import InputError, some
from otbrun.metrics.frames import FrameScores, Pairing
from otbrun.sequences.names import plain
from otbrun.sequences.protocols import Start

log = logging.getLogger(__name__)

_SET_ALIASES = {"otb50": "otb2013", "otb100": "tb100", "otb2015": "tb100"}


class Otb(Custom):
    key, title = "otb", "OTB"
    attribute_names = ATTRIBUTES
    folder_names = r"(otb)?(o?tb)[-_]?\d*|(otb)?cvpr(20)?13"
    aliases = ALIASES

    def find(self, root: Path) -> Iterator[Target]:
        yield from list(super().find(root)) or in_files(self, root)

    def targets_in(self, folder: Path, truths: Truths) -> Iterator[Target]:
        yield from list(in_folder(self, folder, truths)) or super().targets_in(folder, truths)

    def recognises(self, targets: Sequence[Target]) -> bool:
        for target in targets:
            with suppress(InputError, OSError):
                if is_official(target):
                    return True
        return False

    @cached_property
    def subsets(self) -> Mapping[str, Subset]:
        return {key: Subset(title, members(key)) for key, title in SETS.items()}

    def subset_named(self, name: str) -> Subset | None:
        if plain(name) == "ci":
            return Subset("", members("ci"))
        if plain(name) == "otb50":
            log.warning("otb50 means otb2013, the 51 targets of 2013; the 50 targets of 2015 are tb50")
        return self.subsets.get(_SET_ALIASES.get(plain(name), plain(name)))

    def siblings(self, word: str, targets: Sequence[Target]) -> list[str]:
        own = [target for target in targets if not isinstance(target, OtbTarget)]
        return [entry.name for entry in entries_of_folder(word)] or super().siblings(word, own)

    def advice(self, root: Path, name: str) -> str:
        command = shlex.join(
            ["otbrun", "fetch", "--data", str(root), "--set" if name in SETS else "--seq", name]
        )
        if name not in catalogue():
            return command if name in SETS else ""
        old = occupant(root, catalogue()[name].folder)
        return command if old is None or is_copy(self, old) else ""

    def subset_holding(self, targets: Sequence[Target], asked: Subset | None) -> Subset | None:
        if self.own(targets):
            return None
        # A few TB-50 targets are named as part of TB-100, since nobody asked for TB-50.
        names, tb50 = {target.name for target in targets}, self.subsets["tb50"]
        order = [asked, self.subsets["otb2013"], tb50 if names == set(tb50.names) else None]
        return next((s for s in order if s and s.title and names.issubset(s.names)), self.subsets["tb100"])

    def own(self, targets: Sequence[Target]) -> Sequence[Target]:
        return [target for target in targets if not is_official(target)]

    def attributes_of(self, targets: Sequence[Target]) -> tuple[list[Sequence[str]], int | None]:
        entries = [t.entry for t in targets if isinstance(t, OtbTarget) and t.has_official_range]
        if len(entries) == len(targets) and all("otb2013" in entry.sets for entry in entries):
            return [entry.attributes_2013 for entry in entries], 2013
        return [target.attributes for target in targets], 2015

    def remarks(self, targets: Sequence[Target]) -> list[str]:
        namesakes = [target.name for target in self.own(targets) if isinstance(target, OtbTarget)]
        remark = f"the ground truth of {some(namesakes)} is not OTB's, so it is scored as your own"
        return [remark] * bool(namesakes) + super().remarks(targets)

    def starts(self, target: Target, protocol: str) -> list[Start]:
        if not (isinstance(target, OtbTarget) and target.has_official_range):
            return super().starts(target, protocol)
        entry, first_frame = target.entry, target.first_frame
        if entry.tre_starts and target.is_official:
            return starts_at(target, protocol, [frame - first_frame for frame in entry.tre_starts])
        allowed = target.rows.min(axis=1) > 0 if target.is_official else target.visible.copy()
        for first, last in entry.tre_omit:
            allowed[max(first - first_frame, 0) : last - first_frame + 1] = False
        return starts_at(target, protocol, temporal_rows(target, allowed))

    def fit(self, target: Target, row: int, rows: Floats) -> Fitted | None:
        if isinstance(target, OtbTarget) and target.has_official_range:
            name, frames, first = target.name, len(target.rows), target.first_frame + row
            if len(rows) == frames and row == self.starts(target, "ope")[0].row:
                if np.isnan(rows[:row]).all():  # As `otbrun export` pads them for got10k.
                    return Fitted(row, rows[row:])
                note = (
                    f"{name} is scored on the {frames} frames that it covers, not the official {frames - row}"
                )
                return Fitted(0, rows, f"{note} from frame {first}")
            if first + len(rows) - 1 == (end := target.entry.last_frame_2015):
                return Fitted(
                    row, rows, f"{name} stops at frame {end}, as the benchmark's own runs of 2015 do"
                )
            if target.entry.unlabelled_tail and row + len(rows) > frames:
                note = f"{name} goes on past frame {target.entry.frames[1]}, the last that is scored"
                return Fitted(row, rows[: frames - row], note)
        return super().fit(target, row, rows)

    def measure(self, target: Target, pairing: Pairing) -> FrameScores:
        return (Dataset if is_official(target) else Custom).measure(self, target, pairing)

    def name_for(self, toolkit: str, target: Target) -> str:
        name = target.name
        if not isinstance(target, OtbTarget):
            return name
        if toolkit == "got10k":
            return "Human4" if name == "Human4-2" else name.replace("-", ".")
        if "otb2013" not in target.entry.sets:
            return name
        return name.lower() if name.startswith(("FaceOcc", "FleetFace")) else name[0].lower() + name[1:]

    def saved_curve_order(self, targets: int) -> Sequence[str] | None:
        names = self.subsets["otb2013"].names
        return sorted(names, key=lambda n: catalogue()[n].curve_index or 0) if targets == len(names) else None

    def published(self, protocol: str) -> dict[str, dict[str, dict[str, float]]]:
        found: dict[str, dict[str, dict[str, float]]] = {}
        for row in read_table(Path(__file__).with_name("published.csv")):
            metrics = found.setdefault(row["tracker"], {})
            if row["protocol"] == protocol:
                metrics[row["metric"]] = {name: float(row[name]) for name in catalogue() if row[name]}
        return found
