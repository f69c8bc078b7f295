"""A real Dask scheduler and workers, on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack, nullcontext

import pytest
from helpers import box_files, otbrun, start_otbrun, succeed, wait_for, write_tracker

from otbrun.runner.job import Outcome
from otbrun.runner.worker.messages import Answer

STALLS_ONCE = """
import pathlib
class Stalls(Finder):
    def init(self, frame, box):
        super().init(frame, box)
        if os.environ.get("DOOMED"):
            pathlib.Path(__file__).with_name("stalled").touch()
            time.sleep(300)
"""
PRINTS_ALLOCATOR_SETTINGS = """
class Prints(Finder):
    def init(self, frame, box):
        super().init(frame, box)
        print(*(name for name in ("MALLOC_ARENA_MAX", "MALLOC_TRIM_THRESHOLD_") if name in os.environ))
"""


@pytest.fixture
def cluster(tmp_path):
    """Start a scheduler, and return its address and a function that starts a worker."""
    with ExitStack() as stack:

        def start(*words, environment=()):
            command = ["env", *environment, sys.executable, "-m", "dask", *map(str, words)]
            command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        file = tmp_path / "scheduler.json"
        start("scheduler", "--port", 0, "--scheduler-file", file)
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        yield address, lambda *env: start("worker", address, "--nthreads", 1, "--no-nanny", environment=env)


def test_a_cluster_gives_the_local_boxes_though_a_worker_is_killed(cluster, data, out, tmp_path):
    address, start_worker = cluster
    command = ["track", f"{write_tracker(tmp_path, STALLS_ONCE)}:Stalls", "--data", data, "--protocol", "tre"]
    command += ["--grid", "noise=0,4"]
    succeed(*command, "--out", tmp_path / "local")
    doomed = start_worker("DOOMED=1")
    with start_otbrun(*command, "--out", out, "--scheduler", address) as client:
        wait_for((tmp_path / "stalled").exists)
        start_worker()
        doomed.kill()
        messages = client.communicate(timeout=120)[1]
    assert client.returncode == 0, messages
    assert len(box_files(out)) == 28
    assert box_files(out) == box_files(tmp_path / "local")
    assert box_files(out / "Stalls_noise-0") != box_files(out / "Stalls_noise-4")


def test_a_tracker_does_not_inherit_dasks_slow_allocator_setting(cluster, data, out, tmp_path):
    address, start_worker = cluster
    start_worker("MALLOC_TRIM_THRESHOLD_=65536", "MALLOC_ARENA_MAX=8")
    tracker = write_tracker(tmp_path, PRINTS_ALLOCATOR_SETTINGS)
    succeed("track", f"{tracker}:Prints", "--data", data, "--out", out, "--scheduler", address)
    assert {log.read_text().strip() for log in out.rglob("*.log")} == {"MALLOC_ARENA_MAX"}


def test_a_worker_with_another_copy_of_the_tracker_stops_the_command(finder, data, out, monkeypatch):
    def elsewhere(jobs, on_advance, client):
        yield 0, Outcome(Answer(bytes(48)), {jobs[0].tracker.source: ("another digest", "another stamp")})

    monkeypatch.setattr("otbrun.runner.command.connect", nullcontext)
    monkeypatch.setattr("otbrun.runner.command.run_on_cluster", elsewhere)
    refusal = otbrun("track", finder, "--data", data, "--out", out, "--scheduler", "stand-in").refusal()
    assert "mine.py changed from this machine to a worker of the cluster" in refusal
    assert box_files(out) == {}
