"""Lay a result's runs over a target's ground truth, and refuse those that do not fit."""

from collections import Counter
from dataclasses import dataclass
from math import isnan
from pathlib import Path

import numpy as np

from otbrun.boxes import Flags, Floats, to_file
from otbrun.datasets.base import Fitted
from otbrun.datasets.robustness import SRE_LABELS
from otbrun.datasets.target import Target
from otbrun.errors import InputError, MissingResultError
from otbrun.results.run import Run
from otbrun.sequences.protocols import Start

_OTHER_ORIGIN = {
    1: "row 1 is the truth less one pixel in x and y: 0-based boxes score low, as files are 1-based",
    0: "row 1 is the truth plus one pixel in x and y: 1-based boxes score low, as these files are 0-based",
}


@dataclass(slots=True)
class PlacedRun:
    """A run whose first box belongs to row `row` of the ground truth."""

    run: Run
    row: int
    rows: Floats
    """Its boxes in the files' origin, after the data set's repair."""
    note: str = ""


def repetitions(runs: list[Run], protocol: str) -> list[list[Run]]:
    """Sort the runs of one seed's files into repetitions of a protocol.

    Under OPE, runs of one length are repetitions, and of several lengths TRE, whose first run is OPE.
    """
    if len(runs) == 1 or (protocol != "sre" and runs[0].file != runs[1].file):
        return [runs]
    is_even = len({len(run.rows) for run in runs}) == 1
    if protocol == "sre":
        if not is_even and not runs[0].record:
            raise MissingResultError(f"{runs[0].file}: runs of several lengths, as under TRE; expected SRE's")
        order = {label: index for index, label in enumerate(SRE_LABELS)}
        return [sorted(runs, key=lambda run: order.get(Path(run.file).parent.name, 0))]
    is_shifted = len({run.shift for run in runs}) > 1 or len({run.rows[0].tobytes() for run in runs}) > 1
    if is_even and is_shifted and len(runs) == len(SRE_LABELS):
        raise InputError(f"{runs[0].file}: holds the 12 runs of SRE; score it with --protocol sre")
    if protocol == "ope":
        return [[run] for run in runs] if is_even else [runs[:1]]
    return [runs]


def place_all(
    target: Target, protocol: str, starts: list[Start], runs: list[Run]
) -> tuple[list[PlacedRun], list[str]]:
    """Place one repetition, and return what a user should know of it."""
    if len(runs) != len(starts):
        raise MissingResultError(
            f"{runs[0].file}: {len(runs)} runs of {target.name}; "
            f"expected the {len(starts)} of {protocol.upper()}"
        )
    placed = [place(target, start, run) for run, start in zip(runs, starts, strict=True)]
    notes = [each.note for each in placed if each.note]
    if runs[0].record is None:
        notes += _first_row_notes(target, starts[0], placed[0])
    elif runs[0].record.truth_sha256 != target.truth_sha256:
        notes.append(f"{target.name} was tracked with another ground truth than it is scored on")
    return placed, notes


def place(target: Target, start: Start, run: Run) -> PlacedRun:
    row, rows, note = _fitted(target, start, run)
    x, y, w, h = np.minimum.reduce(rows).tolist()
    if not (w > 0 and h > 0) or isnan(x + y):
        if run.record:  # Where our tracker said "lost", it stays where it was, whatever the data set.
            rows = held(rows, np.isnan(rows[:, 0]))
        if run.is_rect and not target.is_withheld:
            rows = held(rows, target.dataset.is_repaired(rows, target.rows[row : row + len(rows)]))
    return PlacedRun(run, row, rows, note)


def held(rows: Floats, bad: Flags) -> Floats:
    """Let each bad row repeat the last one that is not.

    >>> held(np.array([[1.0], [2], [3], [4]]), np.array([False, True, True, False])).ravel().tolist()
    [1.0, 1.0, 1.0, 4.0]
    """
    return rows[np.maximum.accumulate(np.where(bad, 0, np.arange(len(rows))))] if bad.any() else rows


def _fitted(target: Target, start: Start, run: Run) -> Fitted:
    rows, frames = run.rows, target.length
    if frames is None or len(rows) == frames - start.row:
        return Fitted(start.row, rows)
    if run.record and run.record.truth_sha256 == target.truth_sha256 and len(rows) <= frames:
        row = frames - len(rows)  # Our runs go on to the last frame.
        return Fitted(row, rows, f"{target.name} was tracked, and is scored, from row {row + 1}")
    if not target.is_withheld and (fitted := target.dataset.fit(target, start.row, rows)):
        return fitted
    expected, which = frames - start.row, f" in run {start.label}" if start.label else ""
    raise InputError(
        f"{run.file}, line {min(len(rows), expected) + 1}: {len(rows)} rows{which}; "
        f"expected {expected}, one for each frame of {target.name}"
    )


def distinct_notes(notes: list[str], files: int) -> list[str]:
    """Say each thing once. Copies of the truth differ here and there, so a shift needs a majority."""
    counts = Counter(notes)
    return [note for note in counts if note not in _OTHER_ORIGIN.values() or counts[note] > files / 2]


def _first_row_notes(target: Target, start: Start, placed: PlacedRun) -> list[str]:
    """A tracker's first row is the box that it was given, so it shows how the file was meant."""
    origin = target.dataset.origin
    given = (to_file(start.box, origin) if placed.row == start.row else target.rows[placed.row]).tolist()
    first, (x, y, w, h) = placed.rows[0].tolist(), given

    def is_near(box: tuple[float, ...] | list[float], gap: float) -> bool:
        return all(abs(a - b) <= gap for a, b in zip(first, box, strict=True))

    if is_near(given, 3):
        shift = 1 - 2 * origin
        return [_OTHER_ORIGIN[origin]] * (placed.run.is_rect and is_near((x + shift, y + shift, w, h), 0.01))
    mistakes = {
        "corners (x1, y1, x2, y2)": is_near((x, y, x + w, y + h), 1.5),
        "a centre and a size": is_near((x + w / 2, y + h / 2, w, h), 1.5),
        "y, x, h, w": is_near((y, x, h, w), 1.5),
        "boxes scaled from 0 to 1": 0 < first[2] <= 1 and not (placed.rows > 2).any(),
    }
    shown = f"{_row(first)} where the truth is {_row(given)}"
    for mistake in filter(mistakes.get, mistakes):
        raise InputError(
            f"{placed.run.file}, line 1: {shown}, which looks like {mistake}; expected x, y, w, h"
        )
    if is_near(given, max(w, h) / 2) or np.isnan(first).any():
        return []
    return [f"{Path(placed.run.file).name} starts at {shown}: is it for another target or frame size?"]


def _row(box: list[float]) -> str:
    return ",".join(f"{value:g}" for value in box)
