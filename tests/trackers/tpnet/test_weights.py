"""Where tpnet's weights come from, and what it says when it has none."""

import sys

import huggingface_hub
import pytest
from helpers import box_files, succeed

import otbrun
from otbrun.errors import InputError
from otbrun.sequences.synthetic import write_sequence
from otbrun.trackers.tpnet.params import TensorNetworkParams
from otbrun.trackers.tpnet.weights import FILE, REVISION, weights_file


@pytest.fixture
def real_file():
    return weights_file("")


@pytest.fixture
def empty_cache(real_file, tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "cache"))


def test_a_folder_gives_the_boxes_that_the_hub_does(real_file, tmp_path):
    write_sequence(tmp_path / "Clip", "Scale", 5)
    (tmp_path / "my weights").mkdir()
    (tmp_path / "my weights" / FILE).symlink_to(real_file)
    command = "track", "tpnet", "--data", tmp_path / "Clip", "--out"
    succeed(*command, tmp_path / "hub")
    succeed(*command, tmp_path / "folder", "--param", f"weights={tmp_path / 'my weights'}")
    assert box_files(tmp_path / "hub") == box_files(tmp_path / "folder") != {}
    confidence = otbrun.evaluate(tmp_path / "hub", tmp_path / "Clip", by="frame").confidence
    assert confidence.iloc[1:].between(0.6, 1).all()


def test_the_download_is_pinned_announced_and_made_once(real_file, empty_cache, caplog):
    caplog.set_level("INFO")
    first, second = weights_file(""), weights_file("")
    assert first == second != real_file
    assert first.parent.name == REVISION
    assert caplog.text.count("Downloading tpnet's weights") == 1


def test_without_the_hub_one_line_says_what_to_do(empty_cache, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match=r"\A.*could not be downloaded.*--param weights=FOLDER\Z"):
        TensorNetworkParams().prepare()


def test_a_folder_without_the_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=f"expected a folder that holds {FILE}"):
        TensorNetworkParams(weights=str(tmp_path)).prepare()


def test_a_cut_file_is_refused(real_file, tmp_path):
    (tmp_path / FILE).write_bytes(real_file.read_bytes()[:-1])
    with pytest.raises(InputError, match="wrong checksum"):
        TensorNetworkParams(weights=str(tmp_path)).prepare()


def test_without_the_extra_it_is_listed_but_does_not_run(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "network_weight=" in succeed("trackers", "tpnet").out
    with pytest.raises(InputError, match="needs onnxruntime; install otbrun with its extra `net`"):
        TensorNetworkParams().prepare()
