"""The JSON files of the benchmark authors' Python toolkit."""

from pathlib import Path

from otbrun.errors import InputError
from otbrun.files import read_json
from otbrun.results.result_types import run_from
from otbrun.results.run import Run


def read_json_runs(path: Path) -> list[Run]:
    """Read a list of runs. `startFrame` has two meanings in these files, so a run's length places it."""
    document = read_json(path)
    runs = document if isinstance(document, list) else [document]
    if not runs or not all(isinstance(run, dict) and "res" in run for run in runs):
        raise InputError(f"{path}: expected a list of runs, each with its boxes in `res`")
    return [
        run_from(path, number, run.get("resType", "rect"), run["res"], run.get("tmplsize"), run.get("fps"))
        for number, run in enumerate(runs, 1)
    ]
