"""The command and the environment that start a worker, in our Python or in the tracker's own."""

import os
import shutil
import sys
from pathlib import Path

import otbrun
from otbrun.cores import ONE_THREAD
from otbrun.errors import InputError
from otbrun.runner.job import Host
from otbrun.runner.worker.messages import USERS_PYTHONPATH

DECODER = [sys.executable, "-P", "-m", "otbrun.runner.decoding"]

# Another Python is shown our package and nothing beside it. It skips `__init__`, which it may not understand.
_GUEST = """
import runpy, sys, types
if sys.version_info < (3, 8):
    sys.exit("this is Python %d.%d" % sys.version_info[:2])
sys.path[:] = filter(None, sys.path)
package = sys.modules["otbrun"] = types.ModuleType("otbrun")
package.__version__, package.__path__ = sys.argv.pop(), [sys.argv.pop()]
runpy.run_module("otbrun.runner.worker", run_name="__main__", alter_sys=True)
"""


def find_python(given: Path) -> str:
    """Take an interpreter, its name, or the folder of its environment. Links are not followed."""
    inside = [given / place for place in ("bin/python", "Scripts/python.exe", "python.exe")]
    if found := next(filter(None, map(shutil.which, [given, *inside])), None):
        return os.path.abspath(found)  # noqa: PTH100
    raise InputError(f"--python {given}: expected a Python interpreter, or the folder of an environment")


def worker_command(host: Host) -> list[str]:
    if host.python:
        return [host.python, "-u", "-c", _GUEST, otbrun.__path__[0], otbrun.__version__]
    return [sys.executable, "-u", "-P", "-m", "otbrun.runner.worker"]


def own_environment() -> dict[str, str]:
    """Let a process of our Python import what this one can, as the Python API needs."""
    search_path = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    environment = os.environ | ONE_THREAD | {"PYTHONPATH": search_path}
    # Dask sets this for its workers. Each large array then takes fresh pages, which can halve the speed.
    environment.pop("MALLOC_TRIM_THRESHOLD_", None)
    return environment


def worker_environment(host: Host, gpu: str) -> dict[str, str]:
    users_path = os.environ.get("PYTHONPATH", "")
    threads = dict.fromkeys([*ONE_THREAD, "NUMBA_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"], str(host.threads))
    environment = own_environment() | threads | {"PYTHONHASHSEED": "0", USERS_PYTHONPATH: users_path}
    if host.python:  # As if its environment were activated.
        programs = os.pathsep.join([str(Path(host.python).parent), os.environ.get("PATH", os.defpath)])
        environment |= {"PYTHONPATH": users_path, "PATH": programs}
    return environment | ({"CUDA_VISIBLE_DEVICES": gpu} if gpu else {})


def devices(gpus: list[int]) -> list[str]:
    """Name each GPU for CUDA. Where only some are visible, as under SLURM, the numbers count among those."""
    if min(gpus, default=0) < 0 or len(set(gpus)) < len(gpus):
        raise InputError(f"--gpus {','.join(map(str, gpus))}: expected different numbers from 0, such as 0,1")
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None:
        return list(map(str, gpus))
    names = visible.replace(",", " ").split()
    if max(gpus, default=-1) >= len(names):
        raise InputError(
            f"--gpus {max(gpus)}: CUDA_VISIBLE_DEVICES={visible} shows {len(names)}, which count from 0"
        )
    return [names[gpu] for gpu in gpus]
