"""No console, file name or pipe gives a traceback."""

import os
import subprocess
import sys

import pytest
from helpers import walk, write_rows


def run(*words, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "otbrun", *map(str, words)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=os.environ | environment)


@pytest.mark.parametrize(("encoding", "shown"), [("cp1252", rb"\u03bb"), ("utf-8:strict", "λ".encode())])
def test_letters_that_a_console_lacks_are_escaped(data, out, encoding, shown):
    for name in ("λ", os.fsdecode(b"caf\xe9")):
        write_rows(out / name / "Long.txt", walk(30))
    finished = run("eval", out, "--data", data, PYTHONIOENCODING=encoding)
    assert finished.returncode == 0, finished.stderr
    assert shown in finished.stdout
    assert b"caf" in finished.stdout


def test_a_closed_pipe_ends_the_command_in_silence():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        finished = run("--help", stdout=pipe)
    assert (finished.returncode, finished.stderr) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with open("/dev/full", "wb") as full:  # noqa: PTH123
        finished = run("--version", stdout=full)
    assert (finished.returncode, finished.stderr) == (2, b"error: [Errno 28] No space left on device\n")
