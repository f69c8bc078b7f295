"""Lay a result's runs over a target's ground truth, and refuse those that do not fit."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from otbrun.boxes import Boxes, Floats, checksum, to_file
from otbrun.errors import InputError, MissingResultError
from otbrun.results.run import Run
from otbrun.sequences.protocols import SRE_LABELS, Start, starts
from otbrun.sequences.target import Target

_ZERO_BASED = "row 1 is the truth less one pixel in x and y: 0-based boxes score low, as files are 1-based"


@dataclass(frozen=True)
class PlacedRun:
    """A run whose first box belongs to row `row` of the ground truth."""

    run: Run
    row: int
    boxes: Boxes
    truth: Boxes

    def repaired(self) -> Boxes:
        """Apply the official repair: a row of NaN, or one without area, repeats the row before it."""
        boxes = self.boxes
        bad = (boxes[:, 2] <= 0) | (boxes[:, 3] <= 0)
        if np.isnan(boxes).any():
            bad |= np.isnan(boxes).all(axis=1)
        if not self.run.is_rect or not bad.any():
            return boxes.copy()
        bad &= ~np.isnan(self.truth).any(axis=1)
        return boxes[np.maximum.accumulate(np.where(bad, 0, np.arange(len(boxes))))]


class Placer:
    """Places runs on one target under one protocol, and collects in `notes` what a user should know."""

    def __init__(self, target: Target, protocol: str) -> None:
        self.target, self.protocol = target, protocol
        self.starts = starts(target, protocol)
        self._truth_sha256 = checksum(to_file(target.truth, 1))

    def place(self, runs: list[Run], notes: list[str]) -> list[PlacedRun]:
        file, lengths = runs[0].file, {len(run.boxes) for run in runs}
        is_sre = len(runs) == len(SRE_LABELS) and len(lengths) == 1
        if is_sre and self.protocol != "sre":
            raise InputError(f"{file}: holds the 12 runs of SRE; score it with --protocol sre")
        if self.protocol == "ope":
            runs = runs[:1]  # OPE is the first run of a TRE file.
        if len(runs) != len(self.starts) or (
            self.protocol == "sre" and len(lengths) > 1 and not runs[0].record
        ):
            raise MissingResultError(
                f"{file}: {len(runs)} runs of {self.target.name}; "
                f"expected the {len(self.starts)} of {self.protocol.upper()}"
            )
        if self.protocol == "sre" and file.parent.name in SRE_LABELS:
            runs = sorted(runs, key=lambda run: SRE_LABELS.index(run.file.parent.name))
        placed = [self._place(run, start, notes) for run, start in zip(runs, self.starts, strict=True)]
        if runs[0].record is None:
            _check_first_row(placed[0], self.starts[0], notes)
        elif runs[0].record.truth_sha256 != self._truth_sha256:
            notes.append(f"{self.target.name} was tracked with another ground truth than it is scored on")
        return placed

    def _place(self, run: Run, start: Start, notes: list[str]) -> PlacedRun:
        target, boxes, row = self.target, run.boxes, start.row
        expected = len(target.truth) - row
        early_end = target.entry.tre_last_2015 if target.entry and self.protocol == "tre" else None
        if len(boxes) == len(target.truth) != expected and start.row == self.starts[0].row:
            if np.isnan(boxes[:row]).all():  # As `otbrun export` pads them for got10k.
                boxes = boxes[row:]
            else:
                notes.append(
                    f"{target.name} is scored on the {len(boxes)} frames that it covers, "
                    f"not the official {expected} from frame {target.first_frame + row}"
                )
                row = 0
        elif early_end and len(boxes) == early_end - target.first_frame + 1 - row:
            notes.append(f"{target.name} stops at frame {early_end}, as the benchmark's own TRE runs do")
        elif len(boxes) != expected:
            which = f" in run {start.label}" if start.label else ""
            raise InputError(
                f"{run.file}, line {min(len(boxes), expected) + 1}: {len(boxes)} rows{which}; "
                f"expected {expected}, one for each frame of {target.name}"
            )
        return PlacedRun(run, row, boxes, target.truth[row : row + len(boxes)])


def distinct_notes(notes: list[str], files: int) -> list[str]:
    """Say each thing once. Copies of the truth differ here and there, so a shift needs a majority."""
    return [note for note, count in Counter(notes).items() if note != _ZERO_BASED or count > files / 2]


def _check_first_row(placed: PlacedRun, start: Start, notes: list[str]) -> None:
    """A tracker's first row is the box that it was given, so it shows how the file was meant."""
    given = start.box if placed.row == start.row else placed.truth[0]
    first, (x, y, w, h) = placed.boxes[0] + np.array([1, 1, 0, 0]), given + np.array([1, 1, 0, 0])

    def gap(box: Floats | tuple[float, ...]) -> float:
        return float(np.abs(first - box).max())

    if placed.run.is_rect and gap((x - 1, y - 1, w, h)) < 0.01:
        notes.append(_ZERO_BASED)
    if not gap((x, y, w, h)) > 3:
        return
    mistakes = {
        "corners (x1, y1, x2, y2)": (x, y, x + w, y + h),
        "a centre and a size": (x + w / 2, y + h / 2, w, h),
        "y, x, h, w": (y, x, h, w),
    }
    shown = f"{_row(first)} where the truth is {_row(given + np.array([1, 1, 0, 0]))}"
    for mistake, box in mistakes.items():
        if gap(box) <= 1.5:
            raise InputError(
                f"{placed.run.file}, line 1: {shown}, which looks like {mistake}; expected x, y, w, h"
            )
    if gap((x, y, w, h)) > max(w, h) / 2:
        notes.append(f"{placed.run.file.name} starts at {shown}: is it for another target or frame size?")


def _row(box: Floats) -> str:
    return ",".join(f"{value:g}" for value in box)
