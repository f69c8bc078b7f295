"""Imports follow the flow of data, and light commands stay light."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import walk, write_rows

import otbrun

MAY_IMPORT = {
    "maths": set(),
    "trackers": {"maths"},
    "sequences": set(),
    "metrics": set(),
    "datasets": {"sequences", "metrics"},
    "store": {"sequences", "datasets", "trackers"},
    "results": {"sequences", "datasets", "store"},
    "scoring": {"sequences", "metrics", "datasets", "store", "results"},
    "output": {"sequences", "metrics", "datasets", "store", "results", "scoring"},
    "runner": {"maths", "trackers", "sequences", "datasets", "store"},
}


def loaded_by(*words):
    command = [sys.executable, "-X", "importtime", "-m", "otbrun", *map(str, words)]
    log = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    return set(re.findall(r"\| +(\w+)$", log, re.MULTILINE))


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_follow_the_flow(layer):
    source = "".join(file.read_text() for file in (Path(otbrun.__file__).parent / layer).rglob("*.py"))
    imported = set(re.findall(r"(?:from|import) otbrun\.(\w+)", source)) & {*MAY_IMPORT, "api", "cli"}
    assert imported - {layer} <= MAY_IMPORT[layer]


def test_help_loads_no_numerical_library():
    assert "numpy" not in loaded_by("--help")


def test_scoring_text_loads_only_numpy(data, out):
    write_rows(out / "Long.txt", walk(30))
    heavy = {"numpy", "scipy", "pandas", "matplotlib", "cv2", "numba", "h5py"}
    assert loaded_by("eval", out, "--data", data) & heavy == {"numpy"}
