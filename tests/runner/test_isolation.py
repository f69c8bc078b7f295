"""A model loads once a worker, and yet no run sees anything of another."""

import json
import subprocess
import sys

import numpy as np
import pytest
from helpers import box_files, otbrun, succeed, write_sequence, write_tracker

LEAKY = """
import dataclasses, enum, logging, pathlib, threading
from random import gauss
COUNT, SEEN, MISSING, LOCK, log = 0, [], object(), threading.Lock(), logging.getLogger("mine")
class Mode(enum.Enum):
    ON = 1
@dataclasses.dataclass(frozen=True)
class Base:
    shared = []
def remember(into=[], mark=MISSING):
    assert mark is MISSING
    into.append(1)
    return len(into)
def build(config):
    print("load", file=open(pathlib.Path(__file__).with_name("loads"), "a"))
    weights = np.zeros(3)
    class Leaky(Base):
        runs = 0
        def __init__(self):
            self.model, self.boxes, self.mode, self.seen, self.lock = np.zeros(3), [], Mode.ON, SEEN, LOCK
            self.keep, self.hook = (self.boxes.append,), lambda: len(self.boxes)
        def init(self, frame, box):
            global COUNT, FRESH
            import late
            assert "FRESH" not in globals() and self.mode is Mode.ON and self.seen is SEEN
            COUNT, FRESH, Leaky.runs, config["n"] = COUNT + 1, 1, Leaky.runs + 1, config["n"] + 1
            for state in SEEN, self.shared, late.SEEN:
                state.append(1)
            self.keep[0](box)
            self.model += 1
            weights[0] += 1
            counts = [COUNT, Leaky.runs, config["n"], remember(), self.hook(), self.model[0], weights[0]]
            assert counts + [len(SEEN), len(self.shared), len(late.SEEN)] == [1] * 10, counts
        def update(self, frame): return gauss(10, 1), 10, 20, 20
    return Leaky()
"""
DRAWS = """
AT_IMPORT = np.random.rand()
class Draws(Finder):
    def __init__(self{}):
        super().__init__()
        print("load", file=open(__file__ + ".loads", "a"))
        self.x = {}
    def update(self, frame): return AT_IMPORT + {}, 10, 20, 20
"""


@pytest.fixture
def square(tmp_path):
    return write_sequence(tmp_path / "Square", 3)


def test_one_load_serves_every_start_and_seed_and_no_state_leaks(square, out, tmp_path):
    (tmp_path / "late.py").write_text("SEEN = []\n")
    command = [
        "track",
        f"{write_tracker(tmp_path, LEAKY)}:build",
        "--data",
        square,
        "--out",
        out,
        "--jobs",
        1,
    ]
    succeed(*command, "--protocol", "sre", "--repeats", 2, "--param", 'config={"n": 0}')
    assert (tmp_path / "loads").read_text() == "load\n"
    second_rows = {name: text.split()[1] for name, text in box_files(out).items()}
    assert len(second_rows) == 24
    assert len({(("seed-1" in name), row) for name, row in second_rows.items()}) == 2
    assert len(set(second_rows.values())) == 2


@pytest.mark.parametrize(
    "parts",
    [
        (", seed", "seed", "self.x"),
        ("", "np.random.rand()", "self.x"),
        ("", "__import__('cv2').randu(np.empty(1), 0, 1)[0]", "self.x"),
        ("", "np.random.default_rng(int(time.time() * 1e6))", "self.x.random()"),
    ],
)
def test_a_tracker_is_built_for_each_seed_that_has_a_part_in_it(data, out, tmp_path, parts):
    path = write_tracker(tmp_path, DRAWS.format(*parts))
    succeed("track", f"{path}:Draws", "--data", data, "--out", out, "--repeats", 2, "--jobs", 1)
    x = {name: text.split()[1] for name, text in box_files(out / "Draws").items()}
    assert x["Long.txt"] == x["Short.txt"] != x["seed-1/Long.txt"] == x["seed-1/Short.txt"]
    assert (tmp_path / "mine.py.loads").read_text() == "load\n" * 2


def test_draws_at_import_are_seeded(square, out, tmp_path):
    succeed(
        "track", f"{write_tracker(tmp_path, DRAWS.format('', 0, 0))}:Draws", "--data", square, "--out", out
    )
    assert np.loadtxt(out / "Draws" / "Square.txt", delimiter=",")[1, 0] == pytest.approx(1.5488)


def test_a_tracker_that_cannot_be_copied_is_built_for_each_run(data, out, tmp_path):
    code = """
        import cv2
        BUILT = []
        class Native(Finder):
            def __init__(self, c):
                c["dx"] += 1
                BUILT.append(1)
                self.filter, self.x = cv2.KalmanFilter(2, 2), c["dx"] + len(BUILT)
            def update(self, frame): return self.x, 10, 20, 20
        """
    command = ["track", f"{write_tracker(tmp_path, code)}:Native", "--data", data, "--out", out, "--jobs", 1]
    finished = succeed(*command, "--param", 'c={"dx": 0}')
    assert finished.err.count("is built anew for each run, as it cannot be copied") == 1
    assert {text.split()[-1] for text in box_files(out).values()} == {b"3,11,20,20"}


def test_a_native_handle_is_neither_shared_nor_freed_twice(data, out, tmp_path):
    code = """
        import ctypes
        libc = ctypes.CDLL(None)
        libc.calloc.restype, libc.free.argtypes = ctypes.c_void_p, [ctypes.c_void_p]
        class Handle(Finder):
            def __init__(self): self.handle = libc.calloc(1, 64)
            def __del__(self): libc.free(self.handle)
            def update(self, frame):
                count = ctypes.c_int.from_address(self.handle)
                count.value += 1
                return count.value, 10, 20, 20
        """
    succeed("track", f"{write_tracker(tmp_path, code)}:Handle", "--data", data, "--out", out, "--jobs", 1)
    assert {text.split()[1] for text in box_files(out).values()} == {b"2,11,20,20"}


SCRIPT = """
import otbrun
RUNS = []
class Counts:
    runs = 0
    def init(self, frame, box):
        RUNS.append(1)
        Counts.runs += 1
    def update(self, frame): return len(RUNS), self.runs, 20, 20
print(*otbrun.track(Counts, "data", out="out", jobs=1).status)
"""


def test_a_class_from_a_script_leaks_nothing_and_resumes_in_a_copy(data, out, tmp_path):
    for name, status in ("script.py", "done"), ("a longer name.py", "skipped"):
        (tmp_path / name).write_text(SCRIPT)
        assert (
            subprocess.check_output([sys.executable, name], cwd=tmp_path, text=True).split() == [status] * 2
        )
    assert {text.split()[-1] for text in box_files(out).values()} == {b"2,2,20,20"}


def test_annotations_may_name_what_only_a_type_checker_imports(data, out, tmp_path):
    code = """
        class Annotated:
            runs: Tensor = 0
            def __init__(self, model: Tensor = None): pass
            def init(self, frame: Tensor, box): Annotated.runs += 1
            def update(self, frame) -> Tensor: return self.runs, 10, 20, 20
        """
    succeed("track", f"{write_tracker(tmp_path, code)}:Annotated", "--data", data, "--out", out, "--jobs", 1)
    assert {text.split()[-1] for text in box_files(out).values()} == {b"2,11,20,20"}


# Stands in for PyTorch: work that is queued on the device takes its time only when it is waited for.
TORCH = """
import random, time, types
generator, queued = random.Random(), []
manual_seed = generator.seed
def rand(count, device): return types.SimpleNamespace(item=generator.random)
def synchronize():
    while queued: time.sleep(queued.pop())
cuda = types.SimpleNamespace(is_initialized=lambda: True, synchronize=synchronize)
"""
ON_DEVICE = """
class OnDevice(Finder):
    def __init__(self):
        import torch
        self.x = torch.generator.random()
    def init(self, frame, box):
        print(os.environ["CUDA_VISIBLE_DEVICES"], os.environ["OMP_NUM_THREADS"], os.getpid())
    def update(self, frame):
        __import__("torch").queued.append(0.01)
        return self.x, 10, 20, 20
"""


def test_workers_share_the_gpus_and_the_clock_waits_for_them(square, out, tmp_path, monkeypatch):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "torch.py").write_text(TORCH)
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,GPU-a,7")
    command = ["track", f"{write_tracker(tmp_path, ON_DEVICE)}:OnDevice", "--data", square, "--out", out]
    succeed(*command, "--gpus", "1,2", "--jobs", 4, "--threads", 3, "--protocol", "sre")
    workers = sorted({tuple(log.read_text().split()) for log in out.rglob("*.log")})
    assert [worker[:2] for worker in workers] == [("7", "3")] * 2 + [("GPU-a", "3")] * 2
    assert {json.loads(path.read_text())["gpu"] for path in out.rglob("*.json")} == {"7", "GPU-a"}
    assert all(np.loadtxt(path)[1:].min() >= 0.01 for path in out.rglob("*_time.txt"))
    assert {text.split()[-1] for text in box_files(out).values()} == {b"1.8444,11,20,20"}  # Seed 0.
    assert "shows 3" in otbrun(*command, "--gpus", "3").refusal()
    assert "different numbers" in otbrun(*command, "--gpus", "0,0").refusal()
