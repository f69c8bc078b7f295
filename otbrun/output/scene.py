"""What there is to draw on a sequence: its footage, and each tracker's boxes."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from otbrun.boxes import from_file
from otbrun.datasets.registry import CUSTOM
from otbrun.datasets.spellings import Spellings
from otbrun.datasets.target import Target
from otbrun.errors import InputError
from otbrun.output.overlay import TRUTH_COLOUR, Track
from otbrun.output.styles import styles_for
from otbrun.results.discover import Search
from otbrun.results.readers import read_runs
from otbrun.results.run import TrackerResults
from otbrun.scoring.evaluation import Evaluation
from otbrun.sequences.footage import Footage, Video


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
        for trace in evaluation.traces(tracker, target)[:1]:
            tracks.append(Track(tracker.name, styles[tracker.name].colour_on_frames, trace.boxes, trace.row))
    return Scene(target.name, target.footage(), target.first_frame, len(target.truth), tracks)


def clip_scene(results: Sequence[Path], video: Path) -> Scene:
    """Trackers on a user's own video, which has no ground truth."""
    trackers = Search(Spellings(CUSTOM, [video.stem]), "ope").trackers(results)
    styles, tracks = styles_for(tracker.name for tracker in trackers), []
    for tracker in trackers:
        if not isinstance(tracker, TrackerResults) or video.stem not in tracker.seeds.get("", {}):
            raise InputError(f"{tracker.path}: no boxes for {video.name}; expected {video.stem}.txt")
        boxes = from_file(read_runs(tracker.seeds[""][video.stem][0], video.stem)[0].rows, 1)
        tracks.append(Track(tracker.name, styles[tracker.name].colour_on_frames, boxes))
    frames = len(tracks[0].boxes)
    return Scene(video.stem, Video(video.absolute(), frames), 1, frames, tracks)
