"""Show trackers on a sequence, as a video or as a strip of frames."""

import errno
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, PngImagePlugin
from tqdm import tqdm

from otbrun.errors import InputError
from otbrun.files import atomic
from otbrun.output.overlay import TRUTH_COLOUR, Track, annotated, legend
from otbrun.output.stamp import STAMP
from otbrun.output.styles import styles_for
from otbrun.results.discover import find_results
from otbrun.results.run import Curves
from otbrun.scoring.evaluation import Evaluation
from otbrun.sequences.footage import Footage, Video, find_footage
from otbrun.sequences.frames import frame_rate, read_ahead, stream
from otbrun.sequences.target import Target

MAX_STRIP_FRAMES = 120
_STRIP_COLUMNS = 6
_STRIP_WIDTH = 360
_NARROWEST_VIDEO = 320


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
    return Scene(target.name, find_footage(target), target.first_frame, len(target.truth), tracks)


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


def write_scene(scene: Scene, path: Path, frames: Sequence[int] | None) -> None:
    """Write an MP4 of every frame, or an image of the chosen ones, as the path's ending says."""
    suffix = path.suffix.lower()
    if suffix == ".mp4" and not frames:
        _write_video(scene, path)
    elif suffix == ".png":
        strip, notes = Image.fromarray(_strip(scene, frames)), PngImagePlugin.PngInfo()
        notes.add_text("Software", STAMP)
        with atomic(path) as partial:
            strip.save(partial, pnginfo=notes, compress_level=3)
    else:
        raise InputError(f"{path}: expected .png for a strip of frames, or .mp4 without --frames")


def _strip(scene: Scene, frames: Sequence[int] | None) -> np.ndarray:
    first, last = scene.first_frame, scene.first_frame + scene.frames - 1
    numbers = sorted(set(frames or np.linspace(first, last, _STRIP_COLUMNS).round().astype(int).tolist()))
    if numbers[0] < first or numbers[-1] > last or len(numbers) > MAX_STRIP_FRAMES:
        raise InputError(
            f"--frames: expected up to {MAX_STRIP_FRAMES} of {scene.name}'s frames {first} to {last}"
        )
    images = stream(scene.footage, {number - first for number in numbers})
    tiles = [
        annotated(image, number - first, f"{scene.name} #{number}", scene.tracks, _STRIP_WIDTH)
        for number, image in zip(numbers, images, strict=True)
    ]
    columns = min(len(tiles), _STRIP_COLUMNS)
    tiles += [np.full_like(tiles[0], 255)] * (-len(tiles) % columns)
    lines = [np.hstack(tiles[start : start + columns]) for start in range(0, len(tiles), columns)]
    return np.vstack([*lines, legend(scene.tracks, lines[0].shape[1])])


def _write_video(scene: Scene, path: Path) -> None:
    frames = read_ahead(stream(scene.footage))
    first = next(frames)
    width = max(first.shape[1] // 2 * 2, _NARROWEST_VIDEO)  # The codec takes even sizes only.
    band = legend(scene.tracks, width)
    height = (len(annotated(first, 0, "", [], width)) + len(band)) // 2 * 2
    with atomic(path) as partial:
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        writer = cv2.VideoWriter(
            str(partial.absolute()), cv2.CAP_FFMPEG, codec, frame_rate(scene.footage), (width, height)
        )
        try:
            for row, frame in enumerate(
                tqdm(chain([first], frames), total=scene.frames, disable=None, leave=False)
            ):
                image = annotated(frame, row, f"#{scene.first_frame + row}", scene.tracks, width)
                writer.write(cv2.cvtColor(np.vstack([image, band])[:height], cv2.COLOR_RGB2BGR))
        finally:
            writer.release()
        if cv2.VideoCapture(str(partial.absolute())).get(cv2.CAP_PROP_FRAME_COUNT) != scene.frames:
            raise OSError(errno.EIO, "the video could not be written whole")  # OpenCV itself says nothing.
        with partial.open("ab") as file:  # Players skip an MP4 box of the type `free`.
            file.write((8 + len(STAMP)).to_bytes(4) + b"free" + STAMP.encode())
