"""How many cores to use, and a map that uses them."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from otbrun.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_JOBS = 1024
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
"""The environment that keeps the numerical libraries from starting threads of their own."""

_inherited: dict[str, Any] = {}


def cores_to_use(jobs: int | None) -> int:
    """Return `jobs`, or else the cores that this process may use: under SLURM or taskset, not all of them."""
    if jobs is not None:
        if not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"--jobs {jobs}: expected 1 to {MAX_JOBS}")
        return jobs
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def forked_map(function: Callable[[Item], Result], items: Sequence[Item], jobs: int) -> list[Result]:
    """Map in forked processes, which inherit the function and the items; in this one where fork is unsafe."""
    if min(jobs, len(items)) < 2 or sys.platform != "linux":
        return [function(item) for item in items]
    import multiprocessing

    context = multiprocessing.get_context("fork")
    with context.Pool(min(jobs, len(items)), _inherit, (function, items)) as pool:
        return list(pool.imap(_apply, range(len(items))))


def _inherit(function: Callable[[Item], Result], items: Sequence[Item]) -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _inherited.update(function=function, items=items)


def _apply(index: int) -> Any:
    return _inherited["function"](_inherited["items"][index])
