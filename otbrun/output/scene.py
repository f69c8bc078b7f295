"""What there is to draw on a sequence: its footage, the truth, and each tracker's boxes."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from otbrun.boxes import Boxes, Floats, from_file
from otbrun.datasets.registry import CUSTOM
from otbrun.datasets.spellings import Spellings
from otbrun.datasets.target import Target
from otbrun.errors import InputError, some
from otbrun.results.collection import Collection, picked, refuse_unknown_trackers
from otbrun.results.discover import Search
from otbrun.results.readers import read_runs
from otbrun.results.run import Run, TrackerResults
from otbrun.sequences.footage import Footage, Video, find_clip
from otbrun.store.footage import Fingerprint, stamp_footage

log = logging.getLogger(__name__)

MOST_SCENES = 60


@dataclass(frozen=True)
class Track:
    """Boxes to draw, the first of them on the frame of row `row`."""

    boxes: Boxes
    row: int = 0

    def box(self, row: int) -> Floats | None:
        box = self.boxes[row - self.row] if 0 <= row - self.row < len(self.boxes) else np.zeros(4)
        return box.clip(-1e5, 1e5) if np.isfinite(box).all() and box[2:].min() > 0 else None


@dataclass(frozen=True)
class Scene:
    name: str
    footage: Footage
    first_frame: int
    frames: int
    tracks: dict[str, Track]
    """By tracker: the first run of its first seed."""
    truth: Track | None = None


def target_scenes(collection: Collection, order: Sequence[str]) -> list[Scene]:
    """`order` names the targets, or is empty."""
    without = [tracker.name for tracker in collection.trackers if not isinstance(tracker, TrackerResults)]
    if len(without) == len(collection.trackers):
        raise InputError(f"{collection.trackers[0].path}: saved curves hold no boxes to draw")
    if without:
        log.warning("saved curves hold no boxes, so these are not drawn: %s", some(without))
    if len(collection.targets) > MOST_SCENES:
        raise InputError(
            f"{len(collection.targets)} targets; expected up to {MOST_SCENES}, chosen with --seq"
        )
    targets = {target.name: target for target in collection.targets}
    return [target_scene(collection, targets[name]) for name in order or targets]


def target_scene(collection: Collection, target: Target) -> Scene:
    footage, origin = target.footage(), collection.dataset.origin
    trackers = [tracker for tracker in collection.trackers if isinstance(tracker, TrackerResults)]
    placed = {tracker.name: collection.read(tracker, target)[0][0][0] for tracker in trackers}
    _refuse_other_footage((each.run for each in placed.values()), footage, target.folder)
    tracks = {name: Track(from_file(each.rows, origin), each.row) for name, each in placed.items()}
    frames = footage.length or max(len(track.boxes) for track in tracks.values())
    truth = Track(np.where(target.visible[:, None], target.truth, np.nan))
    return Scene(target.name, footage, target.first_frame, frames, tracks, truth)


def clip_scene(results: Sequence[Path], path: Path, only: Sequence[str]) -> Scene:
    """Trackers on a user's own video or folder of frames, which has no ground truth."""
    name, footage = find_clip(path)
    trackers = Search(Spellings(CUSTOM, [name]), "ope").trackers(results)
    refuse_unknown_trackers(only, [tracker.name for tracker in trackers])
    runs = {}
    for tracker in picked(trackers, only):
        if not isinstance(tracker, TrackerResults) or name not in tracker.seeds.get("", {}):
            raise InputError(f"{tracker.path}: no boxes for {path.name}; expected {name}.txt")
        runs[tracker.name] = read_runs(tracker.seeds[""][name][:1], name)[0]
    _refuse_other_footage(runs.values(), footage, path)
    frames = footage.length or max(len(run.rows) for run in runs.values())
    for run in runs.values():
        if len(run.rows) != frames:
            raise InputError(f"{run.file}: {len(run.rows)} rows; expected {frames}, one for each frame")
    tracks = {tracker: Track(from_file(run.rows, CUSTOM.origin)) for tracker, run in runs.items()}
    return Scene(
        name, replace(footage, rows=frames) if isinstance(footage, Video) else footage, 1, frames, tracks
    )


def _refuse_other_footage(runs: Iterable[Run], footage: Footage, place: Path) -> None:
    """Other toolkits' results have no record, and are taken at their word."""
    recorded = [(run.file, run.record) for run in runs if run.record]
    fingerprint = Fingerprint(footage, stamp_footage(footage) if recorded else "")
    for file, record in recorded:
        if not fingerprint.made(record):
            raise InputError(f"{file} was tracked on other frames than those of {place}; track these first")
