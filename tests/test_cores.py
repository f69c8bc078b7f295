import itertools
import os
import signal
import time

import pytest
from helpers import otbrun, walk, write_rows

from otbrun import InputError
from otbrun.cores import forked_map, isolated


def test_results_keep_their_order_and_come_from_other_processes():
    results = forked_map(lambda number: (number**2, os.getpid()), range(50), 3)
    assert [square for square, _ in results] == [number**2 for number in range(50)]
    assert len({pid for _, pid in results} - {os.getpid()}) == 3


def test_the_first_items_error_is_raised_however_late_it_comes():
    def refuse(number):
        time.sleep(0 if number else 0.05)
        raise InputError(f"item {number}")

    with pytest.raises(InputError, match="item 0"):
        forked_map(refuse, range(4), 2)


def test_a_killed_worker_ends_the_map_at_once():
    with pytest.raises(ChildProcessError, match="a worker process was killed"):
        forked_map(
            lambda number: os.kill(os.getpid(), signal.SIGKILL) if number else time.sleep(600), [0, 1], 2
        )


def test_plot_ends_with_one_line_if_a_worker_dies(data, out, monkeypatch):
    write_rows(out / "Long.txt", walk(30))
    monkeypatch.setattr("otbrun.cores._work", lambda *arguments: os._exit(9))
    finished = otbrun("plot", out, "--data", data, "--out", out / "plots", "--jobs", 2)
    assert finished.status == 1
    assert finished.err.splitlines()[-1].startswith("error: a worker process was killed")


def test_isolated_code_gives_its_result_or_is_stopped():
    assert isolated(lambda: 6 * 7, 5) == 42
    with pytest.raises(ChildProcessError):
        isolated(lambda: sum(itertools.count()), 0.05)
