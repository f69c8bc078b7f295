"""The cache of compiled code, in a copy of the package with two made-up trackers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import otbrun

SOURCES = {
    "maths/base.py": "VALUE = 1",
    "maths/step.py": "from otbrun.maths.base import VALUE\nSTEP = VALUE",
    "trackers/other.py": "",
    "trackers/ours.py": (
        "from otbrun.maths.compiled.jit import kernel\n"
        "from otbrun.maths.step import STEP\n"
        "@kernel\n"
        "def answer(): return STEP"
    ),
}


@pytest.fixture
def package(tmp_path):
    copy = tmp_path / "otbrun"
    compiled = Path(otbrun.__file__).parent / "maths" / "compiled"
    shutil.copytree(compiled, copy / "maths" / "compiled", ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "trackers").mkdir()
    for name, source in (SOURCES | {"__init__.py": ""}).items():
        (copy / name).write_text(source)
    return copy


def answer_and_cache_hits(package, **variables):
    script = "from otbrun.trackers.ours import answer; print(answer(), len(answer.stats.cache_hits))"
    return printed_by(script, package, **variables)


def printed_by(script, package, **variables):
    command, environment = [sys.executable, "-B", "-c", script], os.environ | {"NUMBA_CACHE_DIR": ""}
    return subprocess.check_output(
        command, cwd=package.parent, env=environment | variables, text=True
    ).split()


def test_a_kernel_is_compiled_again_only_after_an_edit_to_what_it_imports(package):
    assert answer_and_cache_hits(package) == ["1", "0"]
    (package / "trackers" / "other.py").write_text("EDITED = True")
    assert answer_and_cache_hits(package) == ["1", "1"]
    (package / "maths" / "base.py").write_text("VALUE = 2")
    assert answer_and_cache_hits(package) == ["2", "0"]


def test_a_kernel_runs_where_no_cache_can_be_written(package):
    # A file in a folder's place stops even the root user.
    blocked = package / "trackers" / "__pycache__"
    blocked.touch()
    assert answer_and_cache_hits(package, HOME=str(blocked), XDG_CACHE_HOME=str(blocked)) == ["1", "0"]
    assert not list(package.rglob("*.nbi"))


def test_a_cached_kernel_runs_without_loading_the_compiler(package):
    script = (
        "import sys, otbrun.trackers.ours as ours; print(ours.answer(), 'numba.np.linalg' in sys.modules)"
    )
    assert [printed_by(script, package) for _ in range(2)] == [["1", "True"], ["1", "False"]]
