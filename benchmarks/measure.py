"""Time whole commands, and make the inputs that the benchmarks of the commands share."""

import compileall
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import psutil

from otbrun.output.tables.plain import markdown
from otbrun.output.tables.table import Table

Command = Sequence[object]

RELEASE = "ee5eb4a"
"""Version 0.2.0."""
PEER = [sys.executable, Path(__file__).with_name("got10k_peer.py")]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0.0
    """The peak of the largest process, if it was watched."""


def otbrun(*words: object) -> Command:
    return [sys.executable, "-m", "otbrun", *words]


def released(scratch: Path) -> Command:
    """Unpack version 0.2.0 from the git history, and return the command that runs it."""
    run(["git", "archive", "--output", scratch / "old.tar", RELEASE], cwd=Path(__file__).parents[1])
    shutil.unpack_archive(scratch / "old.tar", scratch / "old")
    compileall.compile_dir(scratch / "old" / "otbrun", quiet=1)
    start = f"import sys; sys.path.insert(0, {str(scratch / 'old')!r}); from otbrun.cli import main; main()"
    return [sys.executable, "-c", start]


def data_folder(variable: str) -> Path:
    return Path(os.environ.get(variable) or sys.exit(f"this benchmark needs {variable}")).resolve()


def run(command: Command, *, watch: bool = False, cwd: Path | None = None, **environment: str) -> Cost:
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)),
        cwd=cwd,
        env=os.environ | environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    while watch and process.poll() is None:
        try:
            peak = max(peak, *(member.memory_info().rss for member in [process, *process.children()]))
        except psutil.Error:
            continue
        time.sleep(0.1)
    messages = process.communicate()[1]
    if process.returncode:
        sys.exit(messages.decode())
    return Cost(time.perf_counter() - began, peak / 1e6)


def medians(*commands: Command, repeats: int = 3) -> list[float]:
    """Run commands in turn, several times, and return the median seconds of each."""
    rounds = [[run(command).seconds for command in commands] for _ in range(repeats)]
    return [sorted(times)[repeats // 2] for times in zip(*rounds, strict=True)]


def show(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(markdown(Table(title, header, list(rows))), end="\n\n", flush=True)
