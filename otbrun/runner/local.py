"""Spread jobs over this machine's cores and GPUs, or run them one by one in the foreground."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from queue import SimpleQueue

from otbrun.runner.job import Job, Outcome
from otbrun.runner.slot import WorkerSlot
from otbrun.runner.worker.messages import Advance

type Endings = Generator[tuple[int, Outcome]]
"""Each job's index and outcome, as it ends. Closing the generator ends the workers."""

type OnAdvance = Callable[[int, Advance], None]


def run_locally(jobs: Sequence[Job], on_advance: OnAdvance, *, workers: int, gpus: Sequence[str]) -> Endings:
    """A worker stays with one tracker while it has jobs, since loading a tracker takes time.

    The cores of workers that no run needs go to the others.
    """
    queues: dict[str, deque[int]] = {}
    for index, job in enumerate(jobs):
        queues.setdefault(job.host.tracker, deque()).append(index)
    count = min(workers, len(jobs))
    cores = jobs[0].host.threads * (workers // count)
    slots = [WorkerSlot(cores, gpus[number % len(gpus)] if gpus else "") for number in range(count)]
    ended: SimpleQueue[tuple[int, Outcome] | BaseException] = SimpleQueue()

    def serve(number: int) -> None:
        order = deque(queues.values())
        order.rotate(-(number * len(order) // count))
        try:
            while order:
                try:
                    index = order[0].popleft()
                except IndexError:
                    order.popleft()
                    continue
                ended.put((index, slots[number].run(jobs[index], partial(on_advance, index))))
        except BaseException as error:
            ended.put(error)
        finally:
            slots[number].close()

    with ThreadPoolExecutor(count) as pool:
        try:
            pool.map(serve, range(count))
            for _ in jobs:
                result = ended.get()
                if isinstance(result, BaseException):
                    raise result
                yield result
        except BaseException:
            for queue in queues.values():
                queue.clear()
            for slot in slots:
                slot.stop()
            raise


def run_in_turn(jobs: Sequence[Job], on_advance: OnAdvance, *, gpus: Sequence[str], in_step: bool) -> Endings:
    """Run one job at a time from this thread, as a debugger and a window need."""
    with closing(WorkerSlot(1, gpus[0] if gpus else "")) as slot:
        for index in sorted(range(len(jobs)), key=lambda index: jobs[index].host.tracker):
            try:
                outcome = slot.run(jobs[index], partial(on_advance, index), in_step)
            except BaseException:
                slot.stop()
                raise
            yield index, outcome
