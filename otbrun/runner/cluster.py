"""Run the same jobs on a Dask cluster. Each runs in a worker process, as it does locally."""

import threading
import uuid
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any

from otbrun.errors import InputError
from otbrun.runner.job import Job, Outcome
from otbrun.runner.process import WorkerSlot

_CONNECT_SECONDS = 10
_this_thread = threading.local()


def connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask, which is otbrun's extra `dask`") from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler {address}: no Dask scheduler answers ({error})") from error


def run_on_cluster(client: Any, jobs: Sequence[Job]) -> Generator[tuple[int, Outcome], None, None]:
    """Yield each job's index and outcome as it ends. The scheduler gives a lost worker's jobs to another."""
    from distributed import as_completed

    command = uuid.uuid4().hex
    jobs = [replace(job, remote_command=command) for job in jobs]
    futures = [client.submit(_run, job, pure=False, priority=-index) for index, job in enumerate(jobs)]
    indices = {future.key: index for index, future in enumerate(futures)}
    ending = as_completed(futures, loop=client.loop)
    del futures  # So that the cluster may forget each result once it is here.
    for future in ending:
        try:
            outcome = future.result()
        except Exception as error:
            outcome = Outcome(failure=f"the cluster could not run it: {type(error).__name__}: {error}")
        yield indices[future.key], outcome


def _run(job: Job) -> Outcome:
    if not hasattr(_this_thread, "slot"):
        _this_thread.slot = WorkerSlot()
    return _this_thread.slot.run(job)
