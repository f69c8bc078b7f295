"""Read result files, by their kind, and their timings."""

from collections.abc import Sequence
from itertools import chain, groupby
from pathlib import Path

import numpy as np

from otbrun.boxes import Floats
from otbrun.errors import InputError
from otbrun.files import read_json
from otbrun.results.matlab import read_mat_runs
from otbrun.results.result_types import runs_from
from otbrun.results.run import ResultFile, Run
from otbrun.sequences.boxfile import read_tables
from otbrun.sequences.timefile import read_seconds
from otbrun.store.layout import RunFiles
from otbrun.store.reading import read_recorded


def read_runs(files: Sequence[ResultFile], target: str) -> list[Run]:
    """Read a target's runs, in the order of their files. A file's twins must hold the same boxes."""
    for file in files:
        for twin in file.twins:
            if not _are_same(_read([file]), _read([file._replace(name=twin)])):
                raise InputError(
                    f"{file.path} and {twin} are both results for {target}, and differ; expected one"
                )
    return _read(files)


def _seconds(run: Run) -> Floats | None:
    """Return the seconds of each frame. got10k has a column for each repetition, pytracking just one."""
    if run.timing is None or not run.timing.exists():
        return None
    seconds = read_seconds(run.timing)
    return np.nan_to_num(seconds[:, min(run.repetition, seconds.shape[1] - 1)], posinf=0).clip(0)


def speed_of(run: Run, by_frame: bool = False) -> tuple[float | None, Floats | None]:
    """Return frames a second, and each frame's seconds if they were read: as needed, or `by_frame`."""
    seconds = _seconds(run) if by_frame or not run.fps else None
    if seconds is None or not seconds.any():
        return run.fps, None
    return float(1 / seconds[seconds > 0].mean()), seconds  # A frame that was not timed has 0.


def _are_same(runs: list[Run], others: list[Run]) -> bool:
    return len(runs) == len(others) and all(
        np.array_equal(a.rows, b.rows, equal_nan=True) for a, b in zip(runs, others, strict=True)
    )


def _read(files: Sequence[ResultFile]) -> list[Run]:
    runs: list[Run] = []
    for is_plain, group in groupby(files, lambda file: file.is_text and not file.is_recorded):
        alike = list(group)
        runs += _read_texts(alike) if is_plain else chain.from_iterable(map(_read_structured, alike))
    return runs


def _read_texts(files: list[ResultFile]) -> list[Run]:
    paths = [file.path for file in files]
    return [
        Run(path, rows, None, file.timing, file.repetition)
        for file, path, rows in zip(files, paths, read_tables(paths), strict=True)
    ]


def _read_structured(file: ResultFile) -> list[Run]:
    """Our own run with its record, or a file of the official toolkits."""
    path = Path(file.path)
    if file.is_recorded:
        files = RunFiles(file.folder, path.stem)
        rows, record = read_recorded(files)
        fps = record.frames / record.tracker_seconds if record.tracker_seconds else None
        return [Run(file.path, rows, fps, files.times, record=record)]
    return read_mat_runs(path) if path.suffix.lower() == ".mat" else _read_json_runs(path)


def _read_json_runs(path: Path) -> list[Run]:
    """Read the benchmark authors' JSON. Its `startFrame` has two meanings, so a run's length places it."""
    document = read_json(path)
    runs = document if isinstance(document, list) else [document]
    if not runs or not all(isinstance(run, dict) and "res" in run for run in runs):
        raise InputError(f"{path}: expected a list of runs, each with its boxes in `res`")
    return [
        found
        for number, run in enumerate(runs, 1)
        for found in runs_from(path, number, run.get("resType", run.get("type", "rect")), run["res"], run)
    ]
