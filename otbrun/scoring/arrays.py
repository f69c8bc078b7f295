"""Targets and scores for those who hold their boxes in memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from otbrun.boxes import Boxes, Flags, Floats, to_file
from otbrun.datasets.registry import CUSTOM
from otbrun.datasets.spellings import Spellings
from otbrun.datasets.target import Target, in_pixels
from otbrun.errors import InputError, suggestion
from otbrun.results.align import held, place_all
from otbrun.results.run import Run
from otbrun.scoring.frames import score_frames, tally
from otbrun.scoring.sources import from_tallies
from otbrun.sequences.protocols import Start


class Clip:
    """A target from the start of its one-pass run: frame `i` goes with `truth[i]`."""

    def __init__(self, target: Target) -> None:
        self.target, self.name = target, target.name

    def __repr__(self) -> str:
        return f"<{self.name} in {self.target.folder}>"

    @cached_property
    def start(self) -> Start:
        return self.target.dataset.starts(self.target, "ope")[0]

    @property
    def truth(self) -> Boxes:
        """N x 4, 0-based; the first box alone in a test set that a server scores."""
        return self.target.truth[self.start.row :].copy()

    @property
    def visible(self) -> Flags:
        return self.target.visible[self.start.row :].copy()

    @property
    def attributes(self) -> list[str]:
        return list(self.target.attributes)

    def frames(self) -> Iterator[NDArray[np.uint8]]:
        """Decode the frames one at a time, each H x W x 3 in RGB."""
        from otbrun.sequences.frames import stream

        return stream(self.target.footage().starting_at(self.start.row))


class UnknownTargetError(InputError, KeyError):
    __str__ = InputError.__str__  # KeyError's would put the message in quotes.


class Clips(dict[str, Clip]):
    """Also takes the other spellings of a name."""

    def __init__(self, targets: Sequence[Target], spellings: Spellings) -> None:
        super().__init__({target.name: Clip(target) for target in targets})
        self._spellings = spellings

    def __missing__(self, name: str) -> Clip:
        if (known := self._spellings.resolve(str(name))) and known in self:
            return self[known]
        raise UnknownTargetError(f"no target {name} here{suggestion(str(name), self)}")


@dataclass(frozen=True, eq=False)
class Scores:
    """One run's scores. Each metric is an attribute too, as `auc`; and each curve, as `success_curve`."""

    metrics: dict[str, float]
    curves: dict[str, Floats]
    thresholds: dict[str, Floats]
    overlap: Floats
    """For each frame; NaN where the rules do not judge it, like `error`."""
    error: Floats
    notes: list[str]

    def __getattr__(self, name: str) -> Any:
        fields = vars(self)
        known = fields.get("metrics", {}) | {f"{key}_curve": c for key, c in fields.get("curves", {}).items()}
        if name not in known:
            raise AttributeError(f"no score {name}; there are {', '.join(known)}")
        return known[name]

    def __repr__(self) -> str:
        return f"Scores({', '.join(f'{key}={value:.3f}' for key, value in self.metrics.items())})"


def score_boxes(boxes: Any, truth: Any) -> Scores:
    clip = truth if isinstance(truth, Clip) else Clip(_own_target(truth))
    target, dataset = clip.target, clip.target.dataset
    if target.is_withheld:
        raise InputError(f"{target.name} has no ground truth but the first box; only a server can score it")
    rows = to_file(_as_boxes(boxes, "boxes"), dataset.origin)
    # An array of truth that begins without a target has boxes for those frames too.
    skipped = 0 if isinstance(truth, Clip) else clip.start.row
    if len(rows) != (expected := len(target.rows) - clip.start.row + skipped):
        raise InputError(f"{len(rows)} boxes; expected {expected}, one for each frame with the first")
    rows = held(rows[skipped:], np.isnan(rows[skipped:, 0]))
    placed, notes = place_all(target, "ope", [clip.start], [Run("boxes", np.asfortranarray(rows))])
    frames = score_frames(target, placed)
    scores, unjudged = from_tallies(dataset, "", [[tally(target, frames)]]), np.full(skipped, np.nan)
    return Scores(
        {key: float(values[0, 0]) for key, values in scores.values.items() if key != "fps"},
        {key: shares[0, 0] for key, (shares, _) in scores.curves.items()},
        {key: curve.thresholds.copy() for key, curve in dataset.curves.items()},
        np.concatenate([unjudged, frames.overlap]),
        np.concatenate([unjudged, frames.error]),
        notes,
    )


def _own_target(truth: Any) -> Target:
    target = Target(CUSTOM, "the truth", Path("truth"), Path())
    target.rows = in_pixels(to_file(_as_boxes(truth, "truth"), CUSTOM.origin), target.truth_file)
    return target


def _as_boxes(value: Any, name: str) -> Boxes:
    try:
        rows = value if hasattr(value, "shape") else [[np.nan] * 4 if box is None else box for box in value]
        boxes = np.asarray(rows, dtype=float)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{name}: expected rows of x, y, w, h ({error})") from error
    if boxes.shape[1:] != (4,) or not len(boxes) or np.isinf(boxes).any():
        raise InputError(f"{name} of shape {boxes.shape}: expected N x 4, with finite numbers or NaN")
    return boxes
