"""A worker process as its parent sees it. It can crash, hang or be killed, and costs only its run."""

import os
import pickle
import signal
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from otbrun.runner.job import Host, Job, Outcome
from otbrun.runner.launch import DECODER, own_environment, worker_command, worker_environment
from otbrun.runner.log_tail import LogTail
from otbrun.runner.worker.messages import Advance, Answer, Setup, Usage, send
from otbrun.store.contents import digest_at

LOADING_SECONDS = 120
"""What importing a tracker may take beyond the timeout of a run."""

_EXITING_SECONDS = 5


class WorkerProcess:
    """Runs one tracker's jobs, one at a time.

    It shares a process group with a guard that kills the group when our end of a pipe closes. So a tracker
    and all its children end with this process, even after `kill -9` and even if they hang in native code.
    Under `--debug` it stays in the terminal's group instead, and has its keyboard and screen.
    """

    def __init__(self, host: Host, gpu: str) -> None:
        self.host, self._gpu, self._has_begun = host, gpu, False
        self._log, self._guard, terminal = None if host.debug else LogTail(), None, None
        if os.name == "posix" and host.debug:
            terminal = os.dup(0)
        elif os.name == "posix":
            guard = ["/bin/sh", "-c", "read _; kill -s KILL 0"]
            self._guard = subprocess.Popen(guard, stdin=subprocess.PIPE, process_group=0)
        self._process = subprocess.Popen(
            worker_command(host),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log.descriptor if self._log else None,
            pass_fds=[terminal] if terminal else [],
            process_group=self._guard.pid if self._guard else None,
            env=worker_environment(host, gpu),
        )
        if terminal:
            os.close(terminal)
        decoder = (DECODER, own_environment()) if host.python else ([], {})
        self._send(
            Setup(host.depends, host.mentioned, *decoder, terminal or ("CONIN$" if host.debug else None))
        )

    def run(self, job: Job, cores: int, on_advance: Callable[[Advance], None], in_step: bool) -> Outcome:
        """Run a job, passing on how far it is. After a failure, use a new process."""
        began, expired, order = monotonic(), threading.Event(), job.order(cores, in_step)

        def expire() -> None:
            expired.set()
            self.kill()

        def countdown(allowance: float) -> threading.Timer:
            timer = threading.Timer((job.timeout or 0) + allowance, expire)
            timer.daemon = True
            if job.timeout:
                timer.start()
            return timer

        timer, answer = countdown(LOADING_SECONDS), None
        try:
            self._send(order)
            while not answer and (message := self._receive()) is not EOFError:
                self._has_begun = True
                if isinstance(message, Usage):  # The tracker is loaded, and the run begins.
                    timer.cancel()
                    _digests(message)  # Now, since its files may be edited while it runs.
                    timer = countdown(0)
                elif isinstance(message, Advance):
                    on_advance(message)
                    if in_step:
                        self._send(None)
                elif isinstance(message, Answer):
                    answer = message
            status = 0 if answer else self._process.wait()
        finally:
            timer.cancel()
        output = self._log.take() if self._log else ""
        if answer is None:
            timed_out = Answer(failure=f"passed the timeout of {job.timeout or 0:g} s")
            answer = timed_out if expired.is_set() else self._ending(status, output)
        return Outcome(answer, _digests(answer.usage), output, monotonic() - began, order.threads, self._gpu)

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
        if self._log:
            self._log.close()

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # That the process has ended shows when we listen to it.
            send(self._process.stdin, message)

    def _receive(self) -> object:
        assert self._process.stdout
        try:
            return pickle.load(self._process.stdout)
        except EOFError:
            return EOFError
        except Exception:  # Not a worker's message.
            self.kill()
            return EOFError

    def _ending(self, status: int, output: str) -> Answer:
        if self.host.python and not self._has_begun:
            said = "".join(f" ({line})" for line in output.strip().splitlines()[-1:])
            return Answer(
                failure=f"--python {self.host.python}: expected Python 3.8 or later with NumPy{said}",
                blame="usage",
            )
        if status < 0:
            return Answer(
                failure=f"the tracker's process was ended by signal {-status} ({signal.strsignal(-status)})"
            )
        return Answer(failure=f"the tracker's process ended with exit status {status}")


def _digests(usage: Usage) -> dict[str, tuple[str, str]]:
    return {path: (digest_at(path, stamped), stamped) for path, stamped in usage.read.items()}
