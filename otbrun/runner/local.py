"""Spread jobs over this machine's cores."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from queue import SimpleQueue

from otbrun.runner.job import Job, Outcome
from otbrun.runner.process import WorkerSlot


def run_locally(
    jobs: Sequence[Job], cores: int, on_progress: Callable[[int, int], None]
) -> Generator[tuple[int, Outcome], None, None]:
    """Yield each job's index and outcome as it ends. Closing the generator ends the workers.

    A core stays with one tracker while it has jobs, since loading a tracker takes time. Cores that no run
    needs go to the runs as threads.
    """
    queues: dict[str, deque[int]] = {}
    for index, job in enumerate(jobs):
        queues.setdefault(job.tracker.name, deque()).append(index)
    slots = [WorkerSlot() for _ in range(min(cores, len(jobs)))]
    ended: SimpleQueue[tuple[int, Outcome] | BaseException] = SimpleQueue()

    def serve(number: int) -> None:
        order = deque(queues.values())
        order.rotate(-number)
        try:
            while order:
                try:
                    index = order[0].popleft()
                except IndexError:
                    order.popleft()
                    continue
                job = replace(jobs[index], threads=cores // len(slots))
                ended.put((index, slots[number].run(job, partial(on_progress, index))))
        except BaseException as error:
            ended.put(error)
        finally:
            slots[number].close()

    with ThreadPoolExecutor(len(slots)) as pool:
        try:
            pool.map(serve, range(len(slots)))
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
