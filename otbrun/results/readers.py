"""Read a result file, by its kind, and its timings."""

from pathlib import Path

import numpy as np

from otbrun.boxes import Floats
from otbrun.errors import InputError
from otbrun.files import read_json
from otbrun.results.matlab import read_mat_runs
from otbrun.results.result_types import runs_from
from otbrun.results.run import ResultFile, Run
from otbrun.sequences.boxfile import read_rows
from otbrun.sequences.timefile import read_seconds
from otbrun.store.layout import RunFiles
from otbrun.store.reading import read_recorded

TEXT_SUFFIXES = (".txt", ".csv", ".tsv")
SUFFIXES = (*TEXT_SUFFIXES, ".mat", ".json")


def read_runs(file: ResultFile, target: str) -> list[Run]:
    """Read a target's runs. Under another spelling too, it must have the same boxes."""
    runs = _read(file)
    for twin in file.twins:
        again = _read(file._replace(name=twin))
        same = (np.array_equal(a.rows, b.rows, equal_nan=True) for a, b in zip(runs, again, strict=False))
        if len(runs) != len(again) or not all(same):
            raise InputError(
                f"{file.path} and {twin} are both results for {target}, and differ; expected one"
            )
    return runs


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


def _read(file: ResultFile) -> list[Run]:
    path = file.path
    if file.is_recorded:
        files = RunFiles(file.folder, path.stem)
        rows, record = read_recorded(files)
        fps = record.frames / record.tracker_seconds if record.tracker_seconds else None
        return [Run(path, rows, fps, files.times, record=record)]
    if file.name.lower().endswith(TEXT_SUFFIXES):
        return [Run(path, read_rows(path), None, file.timing, file.repetition)]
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
