"""One worker's place on a machine."""

from collections.abc import Callable

from otbrun.runner.job import Job, Outcome
from otbrun.runner.process import WorkerProcess
from otbrun.runner.worker.messages import Advance


class WorkerSlot:
    """Has some cores and perhaps a GPU, and keeps a process for as long as it fits the jobs and is sound."""

    def __init__(self, cores: int = 1, gpu: str = "") -> None:
        self._cores, self._gpu = cores, gpu
        self._process: WorkerProcess | None = None
        self._stopped = False

    def run(
        self, job: Job, on_advance: Callable[[Advance], None] = lambda advance: None, in_step: bool = False
    ) -> Outcome:
        if self._process is None or not self._process.is_alive or self._process.host != job.host:
            self.close()
            self._process = WorkerProcess(job.host, self._gpu)
        if self._stopped:
            self._process.kill()
        outcome = self._process.run(job, self._cores, on_advance, in_step)
        if outcome.answer.failure:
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
