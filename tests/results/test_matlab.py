import io
import random
import struct
from contextlib import suppress

import h5py
import numpy as np
import pytest
from scipy.io import savemat

from otbrun import InputError
from otbrun.results.mat5 import read_mat5
from otbrun.results.matlab import read_mat_runs

ROWS = np.arange(12.0).reshape(3, 4)


def saved(variables, **options):
    savemat(buffer := io.BytesIO(), variables, **options)
    return buffer.getvalue()


def results(**fields):
    return {"results": np.array([[{"res": ROWS, "type": "rect"} | fields]], dtype=object)}


@pytest.mark.parametrize("is_compressed", [False, True])
def test_what_scipy_saves_is_read_back(is_compressed):
    cube = np.arange(24, dtype=np.int16).reshape(2, 3, 4)
    runs = np.array(
        [[{"res": cube, "type": "réct", "fps": 2.5, "none": np.eye(0)}, {"res": ROWS + 0j}]], dtype=object
    )
    content = saved(
        {"other": np.eye(9), "results": runs, "names": ["ab", "cd"]}, do_compression=is_compressed
    )
    np.testing.assert_equal(
        read_mat5(content, ["results", "names"], 10**6),
        {
            "results": [{"res": cube, "type": "réct", "fps": 2.5, "none": np.eye(0)}, {"res": ROWS}],
            "names": ["ab", "cd"],
        },
    )


def test_a_variable_may_not_unpack_without_end():
    with pytest.raises(ValueError, match="unpacks to over 1 MB"):
        read_mat5(saved({"results": np.zeros(10**6)}, do_compression=True), ["results"], 10**6)


def test_an_unknown_type_of_number_is_refused(tmp_path):
    """SciPy's reader dies of this with a segmentation fault."""
    content = saved(results()).replace(struct.pack("<II", 9, 96), struct.pack("<II", 0x7009, 96))
    (tmp_path / "a.mat").write_bytes(content)
    with pytest.raises(InputError, match=r"a\.mat: unreadable"):
        read_mat_runs(tmp_path / "a.mat")


@pytest.mark.parametrize("is_compressed", [False, True])
def test_a_cut_file_is_refused_and_no_flipped_byte_crashes(tmp_path, is_compressed):
    content, path, chance = (
        saved(results(), do_compression=is_compressed),
        tmp_path / "a.mat",
        random.Random(0),
    )
    for place in range(128, len(content) - 4):
        path.write_bytes(content[:place])
        with pytest.raises(InputError):
            read_mat_runs(path)
        path.write_bytes(content[:place] + chance.randbytes(1) + content[place + 1 :])
        with suppress(InputError):
            assert all(run.rows.shape[1] == 4 for run in read_mat_runs(path))


@pytest.mark.parametrize("fault", ["vast", "circle"])
def test_hdf5_that_states_endless_data_is_refused(tmp_path, fault):
    with h5py.File(tmp_path / "a.mat", "w", userblock_size=512) as file:
        if fault == "vast":
            file.create_dataset("results", shape=(4, 10**12), dtype=float, chunks=(4, 8))
        else:
            cell = file.create_dataset("results", shape=(2, 1), dtype=h5py.ref_dtype)
            cell[0, 0] = cell[1, 0] = cell.ref
    with (tmp_path / "a.mat").open("r+b") as file:
        file.write(b"MATLAB 7.3")
    with pytest.raises(InputError, match=r"a\.mat: unreadable"):
        read_mat_runs(tmp_path / "a.mat")


def test_hdf5_whose_chunks_have_another_rank_is_refused(tmp_path, monkeypatch):
    """The HDF5 library allocates without end on this."""
    monkeypatch.setattr("otbrun.results.matlab._HDF5_SECONDS", 0.2)
    with h5py.File(tmp_path / "a.mat", "w", userblock_size=512) as file:
        file.create_dataset("results", data=np.ones((4, 400)), chunks=(4, 400), compression="gzip")
    content, shape = (tmp_path / "a.mat").read_bytes(), struct.pack("<5x2Q", 4, 400)
    assert b"\1\2\1" + shape in content
    (tmp_path / "a.mat").write_bytes(
        b"MATLAB 7.3" + content[10:].replace(b"\1\2\1" + shape, b"\1\1\1" + shape)
    )
    with pytest.raises(InputError, match=r"a\.mat: unreadable"):
        read_mat_runs(tmp_path / "a.mat")
