"""Work out the runs that a command asks for, and where each one goes."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from otbrun.boxes import checksum, from_file, to_file
from otbrun.errors import InputError
from otbrun.files import safe_name
from otbrun.runner.courses import Course
from otbrun.runner.job import Job
from otbrun.sequences.footage import Video, fingerprint
from otbrun.sequences.protocols import Start
from otbrun.store.layout import RunFiles, run_folder
from otbrun.store.record import Record, Settings
from otbrun.trackers.fingerprint import code_fingerprint
from otbrun.trackers.registry import TrackerSpec, describe, with_parameters

log = logging.getLogger(__name__)

MAX_SEED = 2**31 - 2
MAX_REPEATS = 1000


@dataclass(frozen=True)
class PlannedRun:
    name: str
    """The tracker's folder."""
    job: Job
    files: RunFiles
    record: Record
    """All that is known of the record beforehand."""

    @property
    def length(self) -> int:
        """The number of frames, or 0 for a clip whose length is unknown."""
        return self.job.footage.length or 0

    def __str__(self) -> str:
        record = self.record
        start = f" {record.protocol.upper()} {record.start}" if record.start else ""
        seed = f", seed {record.seed}" if record.seed != record.settings.first_seed else ""
        return f"{self.name} on {record.target}{start}{seed}"


def clip_course(video: Path, box: Sequence[float]) -> Course:
    """A user's own video, with a 1-based first box and no ground truth."""
    from otbrun.sequences.frames import stream

    if not video.is_file():
        raise InputError(f"{video}: no such file; expected a video")
    if len(box) != 4 or not np.isfinite(box).all() or min(box[2:]) <= 0:
        raise InputError("--box: expected X,Y,W,H with a width and a height above 0")
    footage, first = Video(video.absolute()), from_file(np.array(box, dtype=float), 1)
    height, width = next(stream(footage)).shape[:2]
    if (first[:2] >= (width, height)).any() or (first[:2] + first[2:] <= 0).any():
        raise InputError(f"--box lies outside the {width} x {height} frames of {video}")
    return Course(video.stem, "ope", footage, [Start("", 0, first)], checksum(to_file(first[None], 1)))


def named_trackers(
    trackers: Sequence[str | type], parameters: Mapping[str, Any], name: str | None
) -> dict[str, TrackerSpec]:
    """Describe each tracker under the name of its folder. `tpt.particles` is a parameter of `tpt` alone."""
    specs = [describe(tracker) for tracker in trackers]
    if name is not None and (len(specs) > 1 or not name or safe_name(name) != name):
        raise InputError(f"--name {name}: expected a plain folder name, for one tracker")
    names = [spec.name for spec in specs]
    if len({name.casefold() for name in names}) < len(names):
        raise InputError(f"two of {', '.join(names)} would share a folder; run them apart, with --name")
    shared = {key: value for key, value in parameters.items() if key.partition(".")[0] not in names}
    named = {}
    for spec in specs:
        prefix = f"{spec.name}."
        own = {key.removeprefix(prefix): value for key, value in parameters.items() if key.startswith(prefix)}
        named[name or spec.name] = with_parameters(spec, shared | own)
    return named


def seeds_from(seed: int, repeats: int) -> range:
    if not 1 <= repeats <= MAX_REPEATS or not 0 <= seed <= MAX_SEED + 1 - repeats:
        raise InputError(f"expected 1 to {MAX_REPEATS} repeats, and seeds from 0 to {MAX_SEED}")
    return range(seed, seed + repeats)


def plan_runs(
    folder: Path, spec: TrackerSpec, courses: Sequence[Course], seeds: range, timeout: float | None
) -> Iterator[PlannedRun]:
    settings = Settings.of(spec.description, spec.parameters, code_fingerprint(spec), seeds[0])
    for course in courses:
        footage_sha256 = fingerprint(course.footage)
        for start in course.starts:
            footage = course.footage.starting_at(start.row)
            for seed in seeds:
                place = run_folder(folder, None if seed == seeds[0] else seed, course.protocol, start.label)
                yield PlannedRun(
                    folder.name,
                    Job(
                        spec,
                        settings.code_sha256,
                        footage,
                        start.box,
                        start.fit_to_image,
                        seed,
                        timeout,
                    ),
                    RunFiles(place, course.name),
                    Record(
                        settings,
                        course.name,
                        course.protocol,
                        start.label,
                        seed,
                        course.truth_sha256,
                        footage_sha256,
                    ),
                )
