"""How many cores to use, and a map that uses them."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from numbers import Integral
from typing import TYPE_CHECKING, Any, cast

from otbrun.errors import InputError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


MAX_JOBS = 1024
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
"""The environment that keeps the numerical libraries from starting threads of their own."""

_CAN_FORK = sys.platform == "linux"


def cores_to_use(jobs: int | None) -> int:
    """Return `jobs`, or else the cores that this process may use: under SLURM or taskset, not all of them."""
    if jobs is not None:
        if not isinstance(jobs, Integral) or not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"--jobs {jobs}: expected 1 to {MAX_JOBS}")
        return int(jobs)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def forked_map[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> list[Result]:
    """Map in forked processes, which inherit the function and the items; in this one where fork is unsafe.

    Each has a pipe of its own, since the standard library's pools can wait for ever for one that was killed.
    """
    if min(jobs, len(items)) < 2 or not _CAN_FORK:
        return [function(item) for item in items]
    return _in_forks(function, items, min(jobs, len(items)))


def isolated[Result](function: Callable[[], Result], seconds: float) -> Result:
    """Call native code that may crash, or work past `seconds`: either is then a ChildProcessError."""

    def timed(_: None) -> Result:
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        return function()

    return _in_forks(timed, [None], 1)[0] if _CAN_FORK else function()


def _in_forks[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> list[Result]:
    import multiprocessing

    context, pipes, workers = multiprocessing.get_context("fork"), [], []
    try:
        for _ in range(jobs):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                worker = context.Process(target=_work, args=(function, items, theirs, pipes))
                worker.start()
            workers.append(worker)
        return _hand_out(len(items), pipes)
    finally:
        for worker in workers:
            worker.kill()
        for worker in workers:
            worker.join()


def _hand_out(count: int, pipes: list[Connection]) -> list[Any]:
    """Give each idle worker the next index. Of several errors, raise that of the first item."""
    from multiprocessing.connection import wait

    results: list[Any] = [None] * count
    errors: dict[int, Exception] = {}
    busy: dict[Any, int] = {}
    idle, coming = list(pipes), 0
    try:
        while busy or (coming < count and not errors):
            while idle and coming < count and not errors:
                idle[-1].send(coming)
                busy[idle.pop()], coming = coming, coming + 1
            for pipe in cast("list[Connection]", wait(busy)):
                index = busy.pop(pipe)
                results[index], error = pipe.recv()
                errors |= {index: error} if error else {}
                idle.append(pipe)
    except (EOFError, OSError) as error:
        raise ChildProcessError(
            "a worker process was killed, perhaps for want of memory; try again with fewer --jobs"
        ) from error
    if errors:
        raise errors[min(errors)]
    return results


def _work[Item, Result](
    function: Callable[[Item], Result], items: Sequence[Item], pipe: Connection, others: list[Connection]
) -> None:
    import traceback

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for other in others:  # With the parent's ends closed here, its death ends this process too.
        other.close()
    with suppress(EOFError, ConnectionError):
        while True:
            item = items[pipe.recv()]
            try:
                pipe.send((function(item), None))
            except Exception as error:
                if not isinstance(error, InputError):
                    error.add_note(traceback.format_exc())
                pipe.send((None, error))
