"""Run the same jobs on a Dask cluster. Each runs in a worker process, as it does locally."""

import threading
from collections.abc import Sequence
from typing import Any

from otbrun.errors import InputError
from otbrun.runner.job import Job, Outcome
from otbrun.runner.local import Endings, OnAdvance
from otbrun.runner.slot import WorkerSlot
from otbrun.runner.worker.messages import Answer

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


def run_on_cluster(jobs: Sequence[Job], on_advance: OnAdvance, *, client: Any) -> Endings:
    """The scheduler gives a lost worker's jobs to another. Nothing is heard of a run before it ends."""
    from distributed import as_completed

    # One tracker after another, since loading one takes time.
    order = sorted(range(len(jobs)), key=lambda index: jobs[index].host.tracker)
    futures = [
        client.submit(_run, jobs[index], pure=False, priority=-rank) for rank, index in enumerate(order)
    ]
    indices = {future.key: index for index, future in zip(order, futures, strict=True)}
    ending = as_completed(futures, loop=client.loop)
    del futures  # So that the cluster may forget each result once it is here.
    for future in ending:
        try:
            outcome = future.result()
        except Exception as error:
            outcome = Outcome(
                Answer(failure=f"the cluster could not run it: {type(error).__name__}: {error}")
            )
        yield indices[future.key], outcome


def _run(job: Job) -> Outcome:
    if not hasattr(_this_thread, "slot"):
        _this_thread.slot = WorkerSlot()
    return _this_thread.slot.run(job)
