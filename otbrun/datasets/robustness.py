"""Where the runs of OPE, TRE and SRE start, as in OTB's official toolkit."""

import numpy as np

from otbrun.boxes import Flags, Floats, from_file, round_half_away, to_file
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.sequences.protocols import Start

TRE_RUNS = 20
TRE_SHORTEST_RUN = 20

_SHIFTS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CORNERS = {"topLeft": (-1, -1), "topRight": (1, -1), "bottomLeft": (-1, 1), "bottomRight": (1, 1)}
_SCALES = {"scale_8": 0.8, "scale_9": 0.9, "scale_11": 1.1, "scale_12": 1.2}
SRE_LABELS = (*_SHIFTS, *_CORNERS, *_SCALES)


def starts_at(target: Target, protocol: str, rows: list[int]) -> list[Start]:
    """List the runs of a protocol, given the rows at which TRE starts. The others begin at the first."""
    if protocol == "tre":
        return [Start(f"{n:02d}", row, target.truth[row]) for n, row in enumerate(rows, 1)]
    row = rows[0]
    if protocol == "sre":
        one_based = to_file(target.rows[row], 1 - target.dataset.origin)
        boxes = {label: from_file(_perturbed(one_based, label), 1) for label in SRE_LABELS}
        return [Start(label, row, box, fit_to_image=True) for label, box in boxes.items()]
    return [Start("", row, target.truth[row])]


def temporal_rows(target: Target, allowed: Flags) -> list[int]:
    """Spread the starts of TRE over the allowed rows that leave enough frames to run."""
    rows = np.flatnonzero(allowed)
    if not rows.size:
        raise InputError(f"{target.truth_file}: no row to start from; expected one with a box")
    candidates = rows[: max(rows.searchsorted(len(allowed) - TRE_SHORTEST_RUN, "right"), 1)]
    steps = TRE_RUNS - 1
    if len(candidates) >= steps:
        candidates = candidates[[*(k * len(candidates) // steps for k in range(steps)), -1]]
    return candidates.tolist()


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
