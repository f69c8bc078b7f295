"""One bad run costs one run, and no interruption leaves a wrong result or a worker behind."""

import errno
import os
import random
import signal
import time

import psutil
import pytest
from helpers import (
    box_files,
    otbrun,
    scores,
    start_otbrun,
    succeed,
    wait_for,
    write_rows,
    write_sequence,
    write_tracker,
)

BAD_ON_LONG = """
class Bad(Finder):
    def update(self, frame):
        if self.frames == 25:
            print("last words")
            {}
        return super().update(frame)
"""

HANGS = """
import ctypes, subprocess, pathlib
class Hangs(Finder):
    def update(self, frame):
        child = subprocess.Popen(["sleep", "300"])
        pathlib.Path(__file__).with_name(f"pids-{os.getpid()}-{child.pid}").touch()
        ctypes.PyDLL(None).sleep(300)  # In native code, holding the interpreter's lock.
"""


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("raise ValueError('no\\nway')", "ValueError on frame 26 of the run: no way"),
        ("raise SystemExit(0)", "SystemExit"),
        ("return 'box'", "update returned 'box' on frame 26"),
        ("return (True, (1, 2, 3, 4))", "expected x, y, w, h or None"),
        ("return [1, 2, np.nan, 4]", "expected x, y, w, h or None"),
        ("import ctypes; ctypes.string_at(0)", "signal 11"),
        ("os._exit(3)", "exit status 3"),
        ("time.sleep(300)", "passed the timeout of 3 s"),
    ],
)
def test_a_bad_run_fails_alone_and_is_not_averaged_away(data, out, tmp_path, fault, reason):
    tracker = f"{write_tracker(tmp_path, BAD_ON_LONG.format(fault))}:Bad"
    timeout = 3 if "timeout" in reason else 200
    finished = otbrun("track", tracker, "--data", data, "--out", out, "--jobs", 1, "--timeout", timeout)
    log = out / "Bad" / "logs" / "Long.log"
    summary = finished.err.splitlines()[-1]
    assert finished.status == 1
    assert all(words in summary for words in ("Bad on Long failed", reason, str(log)))
    assert "last words" in log.read_text()
    assert list(box_files(out)) == ["Bad/Short.txt"]
    assert "this run failed" in otbrun("eval", out, "--data", data).refusal()
    assert list(scores(out, data, "--seq", "Short")["Bad"]["targets"]) == ["Short"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_command_and_a_second_command_is_refused(data, out, tmp_path, how):
    command = ["track", f"{write_tracker(tmp_path, HANGS)}:Hangs", "--data", data, "--out", out, "--jobs", 2]
    # A shell starts background jobs with Ctrl-C ignored.
    with start_otbrun(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        wait_for(lambda: len(list(tmp_path.glob("pids-*"))) == 2)
        family = [child.pid for child in psutil.Process(process.pid).children(recursive=True)]
        second = otbrun(*command)
        process.send_signal(how)
        messages = process.communicate(timeout=60)[1]
    assert "another otbrun command is writing" in second.refusal()
    assert process.returncode == (130 if how == signal.SIGINT else -how)
    assert "Traceback" not in messages
    assert len(family) >= 4
    wait_for(lambda: all(map(is_gone, family)), 20)
    assert box_files(out) == {}


def test_killed_at_20_random_moments_a_run_ends_with_the_same_boxes(finder, data, out, tmp_path):
    write_sequence(data / "Third", 40)
    command = ["track", finder, "--data", data, "--protocol", "sre", "--repeats", 5, "--param", "noise=4"]
    command += ["--param", "pause=0.0005", "--jobs", 2]
    succeed(*command, "--out", tmp_path / "calm")
    moments = random.Random(0)
    for _ in range(20):
        before = len(box_files(out))
        with start_otbrun(*command, "--out", out) as process:
            if moments.random() < 0.8:  # Else it dies while it starts or clears the folder.
                wait_for(lambda before=before: len(list(out.glob("Finder/**/sre/*/[A-Z]*.txt"))) > before)
                time.sleep(moments.uniform(0, 0.03))
            else:
                time.sleep(moments.uniform(0, 0.4))
            process.kill()
        assert process.returncode == -signal.SIGKILL
        assert box_files(out).items() <= box_files(tmp_path / "calm").items()
    succeed(*command, "--out", out)
    assert box_files(out) == box_files(tmp_path / "calm")
    assert not list(out.rglob(".partial-*"))


@pytest.mark.parametrize("room", [3, 4, 5])
def test_a_full_disk_leaves_nothing_that_looks_finished(finder, data, out, monkeypatch, room):
    writes = iter(range(room))

    def fsync(descriptor):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    command = ["track", finder, "--data", data, "--out", out, "--jobs", 1]
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert "No space left" in otbrun(*command).refusal()
    assert list(box_files(out)) == ["Finder/Long.txt"]
    assert "skipped 1 run," in succeed(*command).err
    assert len(scores(out, data)["Finder"]["targets"]) == 2


def test_a_log_keeps_its_last_megabyte_and_takes_no_more_room(data, out, tmp_path):
    code = """
        import resource
        resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))
        class Loud(Finder):
            def update(self, frame):
                print("x" * 500_000, self.frames)
                return super().update(frame)
        """
    succeed("track", f"{write_tracker(tmp_path, code)}:Loud", "--data", data / "Long", "--out", out)
    log = (out / "Loud" / "logs" / "Long.log").read_text()
    assert (len(log), log[-5:]) == (1 << 20, "x 29\n")


@pytest.mark.parametrize(
    ("tracker", "box", "status", "message"),
    [
        ("mil", (20, 20, 4, 4), 1, "cannot start from a box with 4 x 4 pixels inside the frame"),
        ("csrt", (64.5, 10, 20, 20), 1, "cannot start from a box with 1 x 20 pixels inside the frame"),
        ("kcf", (65, 10, 20, 20), 2, "Own: the first box lies outside the 64 x 48 frames"),
    ],
)
def test_a_first_box_that_cannot_be_tracked_gets_one_line(out, tmp_path, tracker, box, status, message):
    write_rows(write_sequence(tmp_path / "Own", 2) / "groundtruth_rect.txt", [box] * 2)
    finished = otbrun("track", tracker, "--data", tmp_path / "Own", "--out", out, "--timeout", 60)
    assert (finished.status, message in finished.err.splitlines()[-1]) == (status, True), finished.err
