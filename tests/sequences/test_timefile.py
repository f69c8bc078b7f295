import pytest

from otbrun import InputError
from otbrun.sequences.timefile import read_seconds


def read(tmp_path, text):
    (tmp_path / "time.txt").write_bytes(text.encode())
    return read_seconds(tmp_path / "time.txt").tolist()


@pytest.mark.parametrize(
    "text",
    [
        "0.5\n0.25\n0.01\n",
        "\ufeff0,5\r\n0,25\r\n0,01\r\n\r\n",
        "1,0.5\n2,0.25\n3,0.01\n",
        "300\t0.5\n301\t0.25\n302\t0.01",
        "0;0,5\n1;0,25\n2;0,01\n",
        "0,5e-1\n1,25e-2\n2,1e-2\n",
        "0.5,1\n0.25,2\n0.01,3\n",
        "frame,time (s)\n1.0,0.5\n2.0,.25\n3.0,0.01 # fast\n",
    ],
)
def test_seconds_are_read_without_their_index(tmp_path, text):
    assert read(tmp_path, text) == [[0.5], [0.25], [0.01]]


def test_each_repetition_keeps_its_column(tmp_path):
    assert read(tmp_path, "0.0,2.0\n0.25,0.5\n") == [[0, 2], [0.25, 0.5]]


@pytest.mark.parametrize(
    "text",
    ["", "1\n2\n3\n", "0.5\n-0.1\n", "0.5\ninf\n", "time (ms)\n10.5\n", "fps\n30.0\n", "0.5\n0.1,0.2\n"],
)
def test_anything_else_is_refused(tmp_path, text):
    with pytest.raises(InputError, match=r"time\.txt.*: expected"):
        read(tmp_path, text)
