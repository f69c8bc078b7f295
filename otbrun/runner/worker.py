"""The program of a worker process: it takes jobs for one tracker on standard input, and answers each."""

import faulthandler
import os
import pickle
import platform
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import closing
from time import monotonic

import cv2
import numpy as np

from otbrun import __version__
from otbrun.errors import InputError
from otbrun.runner.job import USERS_PYTHONPATH, Job, Outcome
from otbrun.runner.loop import NonsenseError, follow
from otbrun.sequences.frames import read_ahead, stream
from otbrun.trackers.fingerprint import code_fingerprint
from otbrun.trackers.loading import Factory, load
from otbrun.trackers.registry import BUILT_IN

_LIBRARIES = ("numpy", "scipy", "cv2", "numba", "sklearn", "torch", "PIL")
_SECONDS_BETWEEN_REPORTS = 0.2


def main() -> None:
    # The pipes move to other descriptors, so that whatever a tracker prints goes to its log.
    jobs, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if os.name == "posix":  # A tracker's own children must not keep the pipe open after a crash.
        os.register_at_fork(after_in_child=answers.close)
    os.environ["PYTHONPATH"] = os.environ.pop(USERS_PYTHONPATH, "")
    faulthandler.enable()
    cv2.setNumThreads(1)

    def send(message: int | Outcome) -> None:
        pickle.dump(message, answers)
        answers.flush()

    job = factory = None
    while jobs.peek(1):
        job = pickle.load(jobs)
        try:
            factory = factory or _load(job)
        except InputError as error:
            send(Outcome(failure=str(error), blame="usage"))
        else:
            send(0)
            send(_run(job, factory, send))
    if job and job.tracker.kind in ("builtin", "opencv"):
        os._exit(0)  # Ours have nothing to flush, and numba is slow to unload.


def _load(job: Job) -> Factory:
    if job.tracker.directory.is_dir():
        os.chdir(job.tracker.directory)
    factory = load(job.tracker)
    may_differ = job.remote_command or job.tracker.kind not in ("builtin", "opencv")
    if may_differ and code_fingerprint(job.tracker) != job.code_sha256:
        raise InputError(
            f"the code of {job.tracker.name} on {platform.node()} is not what this command started with"
        )
    return factory


def _run(job: Job, factory: Factory, send: Callable[[int], None]) -> Outcome:
    done, reported = 0, monotonic()

    def on_frame() -> None:
        nonlocal done, reported
        done += 1
        if monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
            send(done)
            reported = monotonic()

    frames = stream(job.footage)
    if job.tracker.kind == "builtin" and BUILT_IN[job.tracker.name].uses_threads:
        from otbrun.maths.compiled.threads import set_threads

        set_threads(job.threads)
    if job.threads > 1:
        frames = read_ahead(frames)
    _seed_libraries(job.seed)
    try:
        with closing(factory(job.seed)) as tracker:
            boxes, seconds = follow(tracker, frames, job.box, job.fit_box, on_frame)
    except InputError as error:
        return Outcome(failure=str(error), blame="footage")
    except (Exception, SystemExit) as error:
        traceback.print_exc()
        if isinstance(error, NonsenseError):
            return Outcome(failure=str(error))
        return Outcome(failure=f"{type(error).__name__} on frame {done + 1} of the run: {error}")
    return Outcome(boxes, seconds, _versions())


def _seed_libraries(seed: int) -> None:
    """Make a tracker that draws from a global generator repeatable, whichever runs came before."""
    random.seed(seed)
    np.random.seed(seed)
    cv2.setRNGSeed(seed + 1)  # OpenCV takes 0 for "no seed".
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(seed)


def _versions() -> dict[str, str]:
    loaded = {name: str(sys.modules[name].__version__) for name in _LIBRARIES if name in sys.modules}
    return {
        "otbrun": __version__,
        "python": platform.python_version(),
        "machine": platform.machine(),
    } | loaded


if __name__ == "__main__":
    main()
