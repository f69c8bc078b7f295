"""A worker process as its parent sees it. It can crash, hang or be killed, and costs only its run."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic

from otbrun.cores import ONE_THREAD
from otbrun.runner.job import USERS_PYTHONPATH, Job, Outcome

LOADING_SECONDS = 120
"""What importing a tracker may take beyond the timeout of a run."""

_EXITING_SECONDS = 5
_KEPT_OUTPUT_BYTES = 1 << 20


class WorkerProcess:
    """Runs one tracker's jobs, one at a time.

    It shares a process group with a guard that kills the group when our end of a pipe closes. So a tracker
    and all its children end with this process, even after `kill -9` and even if they hang in native code.
    """

    def __init__(self) -> None:
        self._output = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._guard = None
        if os.name == "posix":
            guard = ["/bin/sh", "-c", "read _; kill -s KILL 0"]
            self._guard = subprocess.Popen(guard, stdin=subprocess.PIPE, process_group=0)
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-P", "-m", "otbrun.runner.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._output,
            process_group=self._guard.pid if self._guard else None,
            env=_environment(),
        )

    def run(self, job: Job, on_progress: Callable[[int], None]) -> Outcome:
        """Run a job, passing on the count of finished frames. After a failure, use a new process."""
        began, expired = monotonic(), threading.Event()

        def expire() -> None:
            expired.set()
            self.kill()

        def countdown(allowance: float) -> threading.Timer:
            timer = threading.Timer((job.timeout or 0) + allowance, expire)
            timer.daemon = True
            if job.timeout:
                timer.start()
            return timer

        timer = countdown(LOADING_SECONDS)
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(job, self._process.stdin)
            self._process.stdin.flush()
            while not isinstance(outcome := pickle.load(self._process.stdout), Outcome):
                if outcome == 0:  # The tracker is loaded, and the run begins.
                    timer.cancel()
                    timer = countdown(0)
                on_progress(outcome)
        except (EOFError, OSError, pickle.UnpicklingError):
            ending = _ending(self._process.wait())
            outcome = Outcome(
                failure=f"passed the timeout of {job.timeout:g} s" if expired.is_set() else ending
            )
        finally:
            timer.cancel()
        return replace(
            outcome, output=self._take_output(), wall_seconds=monotonic() - began, threads=job.threads
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def kill(self) -> None:
        """End the process and its children. Any thread may call this."""
        self._process.kill()
        if self._guard and self._guard.stdin:
            self._guard.stdin.close()

    def close(self) -> None:
        """Let an idle process end by itself, so that a tracker's own files are flushed; then make sure."""
        assert self._process.stdin
        with suppress(OSError, subprocess.TimeoutExpired):
            self._process.stdin.close()
            self._process.wait(_EXITING_SECONDS)
        self.kill()
        for process in filter(None, (self._process, self._guard)):
            with suppress(OSError), process:  # Leaving the block closes the pipes and waits.
                pass
        self._output.close()

    def _take_output(self) -> str:
        self._output.seek(max(self._output.seek(0, os.SEEK_END) - _KEPT_OUTPUT_BYTES, 0))
        text = self._output.read().decode(errors="replace")
        self._output.seek(0)  # The worker writes at this same position.
        self._output.truncate()
        return text


class WorkerSlot:
    """One core's worth of work: it keeps a process for as long as the tracker stays the same and is sound."""

    def __init__(self) -> None:
        self._process: WorkerProcess | None = None
        self._loaded: object = None
        self._stopped = False

    def run(self, job: Job, on_progress: Callable[[int], None] = lambda frames: None) -> Outcome:
        tracker = job.tracker.name, job.remote_command
        if self._process is None or not self._process.is_alive or tracker != self._loaded:
            self.close()
            self._process, self._loaded = WorkerProcess(), tracker
        if self._stopped:
            self._process.kill()
        outcome = self._process.run(job, on_progress)
        if outcome.failure:
            self.close()
        return outcome

    def stop(self) -> None:
        """Fail the present run and any later one. Any thread may call this."""
        self._stopped = True
        if process := self._process:
            process.kill()

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None


def _environment() -> dict[str, str]:
    """Keep a worker to one thread, and let it import what this process can, as the Python API needs."""
    search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    own = {"NUMBA_NUM_THREADS": "1", "PYTHONHASHSEED": "0", "PYTHONPATH": search_path}
    environment = os.environ | ONE_THREAD | own | {USERS_PYTHONPATH: os.environ.get("PYTHONPATH", "")}
    # Dask sets this for its workers. Each large array then takes fresh pages, which can halve the speed.
    environment.pop("MALLOC_TRIM_THRESHOLD_", None)
    return environment


def _ending(status: int) -> str:
    if status < 0:
        return f"the tracker's process was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"the tracker's process ended with exit status {status}"
