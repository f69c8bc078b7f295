"""Work out the runs that a command asks for, and where each one goes."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from otbrun.cores import cores_to_use, forked_map
from otbrun.errors import InputError
from otbrun.files import Paths, as_path, as_paths
from otbrun.runner.courses import Course
from otbrun.runner.job import Host, Job, Source
from otbrun.runner.launch import find_python
from otbrun.runner.options import TrackOptions
from otbrun.store.footage import Fingerprint, stamp_footage
from otbrun.store.layout import RunFiles, run_folder
from otbrun.store.record import Record, Settings
from otbrun.store.resumption import Wanted
from otbrun.trackers.identity import code_of, mentioned_paths
from otbrun.trackers.spec import TrackerSpec

MAX_DEPENDED_FILES = 10_000

_FRAMES_A_PROCESS = 50_000


@dataclass(frozen=True)
class PlannedRun(Wanted):
    variant: str
    job: Job

    @property
    def source(self) -> Source:
        return cast(Source, self.job.source)

    @property
    def length(self) -> int:
        """The number of frames, or 0 for a clip whose length is unknown."""
        return self.source.footage.length or 0

    def __str__(self) -> str:
        record = self.record
        start = f" {record.protocol.upper()} {record.start}" if record.start else ""
        seed = f", seed {record.seed}" if record.seed != record.settings.first_seed else ""
        return f"{self.variant} on {record.target}{start}{seed}"


def plan_runs(
    variants: Mapping[str, TrackerSpec], courses: Sequence[Course], options: TrackOptions
) -> dict[Path, list[PlannedRun]]:
    """Return each variant's runs, by the folder that takes them."""
    hosts = _hosts(variants, options)
    timeout = None if options.debug or options.show else options.timeout
    starts = []
    for course, frames in zip(courses, _fingerprints(courses, options.jobs), strict=True):
        for start in course.starts:
            source = Source(course.name, course.footage.starting_at(start.row), start.box, start.fit_to_image)
            starts.append((course, frames, start.label, source))
    plans: dict[Path, list[PlannedRun]] = {}
    for name, spec in variants.items():
        if "seed" in spec.parameters and options.repeats > 1:
            raise InputError("a parameter `seed` would make all --repeats the same; give the first as --seed")
        folder = as_path(options.out) / name / courses[0].subfolder
        # The parameters as they will be read back from a record.
        settings = Settings(
            spec.description, json.loads(json.dumps(spec.parameters)), code_of(spec), options.seed
        )
        plans[folder] = []
        for seed in range(options.seed, options.seed + options.repeats):
            for course, frames, label, source in starts:
                place = run_folder(folder, None if seed == options.seed else seed, course.protocol, label)
                record = Record(
                    settings,
                    course.name,
                    course.protocol,
                    label,
                    seed,
                    course.truth_sha256,
                    dataset=course.dataset,
                )
                job = Job(hosts[name], spec, source, course.origin, seed, timeout)
                plans[folder].append(PlannedRun(RunFiles(place, course.name), record, frames, name, job))
    return plans


def _hosts(variants: Mapping[str, TrackerSpec], options: TrackOptions) -> dict[str, Host]:
    """A user's variants have a process each, so that none sees what another loaded or left behind."""
    python = find_python(as_path(options.python)) if options.python else None
    kinds = {spec.kind for spec in variants.values()}
    if python and ("pickled" in kinds or not any(spec.is_imported for spec in variants.values())):
        raise InputError("--python is for a tracker named as file.py:Name or package.module:Name")
    command, depends, hosts = os.urandom(8).hex(), _depended_files(options.depends), {}
    for name, spec in variants.items():
        hosts[name] = Host(
            tracker=spec.name if spec.is_built_in else name,
            command=command,
            depends=[spec.source, *depends] if spec.is_file else depends,
            mentioned=mentioned_paths(spec),
            python=python if spec.is_imported else None,
            threads=options.threads,
            debug=options.debug,
        )
    return hosts


def _depended_files(given: Paths) -> list[str]:
    files = []
    for path in as_paths(given):
        if not path.exists():
            raise InputError(f"--depends {path}: no such file or folder")
        for file in path.rglob("*") if path.is_dir() else [path]:
            is_hidden = any(part.startswith((".", "__pycache__")) for part in file.relative_to(path).parts)
            if file.is_file() and not is_hidden:
                files.append(os.path.abspath(file))  # noqa: PTH100
            if len(files) > MAX_DEPENDED_FILES:
                raise InputError(f"--depends {path}: expected at most {MAX_DEPENDED_FILES} files")
    return files


def _fingerprints(courses: Sequence[Course], jobs: int | None) -> list[Fingerprint]:
    footages = [course.footage for course in courses]
    processes = min(cores_to_use(jobs), sum(footage.length or 0 for footage in footages) // _FRAMES_A_PROCESS)
    return list(map(Fingerprint, footages, forked_map(stamp_footage, footages, processes), strict=True))
