"""Where the runs of OPE, TRE and SRE start, as in the official toolkit."""

from dataclasses import dataclass

import numpy as np

from otbrun.boxes import Floats, from_file, round_half_away, to_file
from otbrun.errors import InputError
from otbrun.sequences.target import Target

TRE_RUNS = 20
TRE_SHORTEST_RUN = 20

_SHIFTS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CORNERS = {"topLeft": (-1, -1), "topRight": (1, -1), "bottomLeft": (-1, 1), "bottomRight": (1, 1)}
_SCALES = {"scale_8": 0.8, "scale_9": 0.9, "scale_11": 1.1, "scale_12": 1.2}
SRE_LABELS = (*_SHIFTS, *_CORNERS, *_SCALES)


@dataclass(frozen=True)
class Start:
    """The beginning of a run, which goes on to the last frame."""

    label: str
    """Empty under OPE, 01 to 20 under TRE, the kind of shift under SRE."""
    row: int
    """The row of the ground truth, from 0."""
    box: Floats
    fit_to_image: bool = False
    """Whether the box still has to be fitted to the image, as under SRE."""


def starts(target: Target, protocol: str) -> list[Start]:
    """List a target's runs under a protocol, in the official order."""
    rows = _temporal_rows(target)
    if protocol == "tre":
        return [Start(f"{n:02d}", row, target.truth[row]) for n, row in enumerate(rows, 1)]
    row, box = rows[0], target.truth[rows[0]]
    if protocol == "sre":
        return [
            Start(label, row, from_file(_perturbed(to_file(box, 1), label), 1), True) for label in SRE_LABELS
        ]
    return [Start("", row, box)]


def fit_to_image(box: Floats, width: int, height: int) -> Floats:
    """Move an SRE box in from the left and top, and trim it at the right and bottom."""
    corner = np.maximum(box[:2], 0)
    return np.concatenate([corner, np.minimum(box[2:], (width, height) - corner)])


def _temporal_rows(target: Target) -> list[int]:
    entry, frames = target.entry, len(target.truth)
    if entry and entry.tre_starts:
        return [frame - target.first_frame for frame in entry.tre_starts]
    allowed = (to_file(target.truth, 1) > 0).all(axis=1)
    for first, last in entry.tre_omit if entry else ():
        allowed[max(first - target.first_frame, 0) : last - target.first_frame + 1] = False
    rows = np.flatnonzero(allowed).tolist()
    if not rows:
        raise InputError(f"{target.truth_file}: no row to start from; expected one with four numbers above 0")
    candidates = [row for row in rows if frames - row >= TRE_SHORTEST_RUN] or rows[:1]
    steps = TRE_RUNS - 1
    if len(candidates) < steps:
        return candidates
    return [candidates[k * len(candidates) // steps] for k in range(steps)] + [candidates[-1]]


def _perturbed(box: Floats, label: str) -> Floats:
    """Shift or scale a 1-based box: the rounding depends on the origin."""
    corner, size = box[:2], box[2:]
    if label in _SHIFTS:
        return np.concatenate([corner + _SHIFTS[label] * np.ceil(0.1 * size), size])
    if label in _SCALES:
        scaled = _SCALES[label] * size
        return round_half_away(np.concatenate([corner + size / 2 - scaled / 2, scaled]))
    direction, far = np.array(_CORNERS[label]), corner + size - 1
    corner = np.where(direction < 0, round_half_away(corner - 0.1 * size), corner)
    far = np.where(direction > 0, round_half_away(far + 0.1 * size), far)
    return np.concatenate([corner, far - corner + 1])
