"""What there is to draw on a sequence: its footage, and each tracker's boxes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from otbrun.errors import InputError
from otbrun.output.overlay import TRUTH_COLOUR, Track
from otbrun.output.styles import styles_for
from otbrun.results.discover import find_results
from otbrun.results.run import Curves
from otbrun.scoring.evaluation import Evaluation
from otbrun.sequences.footage import Footage, Video
from otbrun.sequences.target import Target


@dataclass(frozen=True)
class Scene:
    name: str
    footage: Footage
    first_frame: int
    frames: int
    tracks: list[Track]


def target_scene(evaluation: Evaluation, target: Target) -> Scene:
    """The truth, and the first run of each tracker that has boxes."""
    styles = styles_for(tracker.name for tracker in evaluation.trackers)
    tracks = [Track("ground truth", TRUTH_COLOUR, target.truth)]
    for tracker in evaluation.trackers:
        if trace := tracker.traces.get(target.name):
            tracks.append(Track(tracker.name, styles[tracker.name].colour_on_frames, trace.boxes, trace.row))
    return Scene(target.name, target.footage, target.first_frame, len(target.truth), tracks)


def clip_scene(results: Sequence[Path], video: Path) -> Scene:
    """Trackers on a user's own video, which has no ground truth."""
    trackers = find_results(results, [video.stem], "ope")
    styles, tracks = styles_for(tracker.name for tracker in trackers), []
    for tracker in trackers:
        loader = tracker.seeds.get(None, {}).get(video.stem)
        if loader is None or isinstance(runs := loader(), Curves):
            raise InputError(f"{tracker.path}: no boxes for {video.name}; expected {video.stem}.txt")
        tracks.append(Track(tracker.name, styles[tracker.name].colour_on_frames, runs[0].boxes))
    frames = len(tracks[0].boxes)
    return Scene(video.stem, Video(video.absolute(), frames), 1, frames, tracks)
