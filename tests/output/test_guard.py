"""A file that is not as otbrun last wrote it is not replaced unasked."""

import shutil

import pytest
from helpers import otbrun, succeed, walk, write_rows

COMMANDS = {
    "plot": (["plot", "--figure", "overall", "--format", "svg", "--jobs", 1], ".", "success.svg"),
    "report": (["report", "--no-frames", "--jobs", 1], "page.html", "page.html"),
    "strip": (["render", "--seq", "Deer", "--frames", 3], "strip.pdf", "strip.pdf"),
    "video": (["render", "--seq", "Deer"], "film.mp4", "film.mp4"),
    "export": (["export", "--format", "got10k"], ".", "good/Deer.txt"),
}


@pytest.mark.parametrize("key", COMMANDS)
def test_own_output_is_replaced_and_an_edit_is_kept(results, out, tmp_path, key):
    words, destination, name = COMMANDS[key]
    succeed(*words, *results, "--out", tmp_path / "first" / destination)
    folder = shutil.copytree(tmp_path / "first", tmp_path / "moved")
    command, file = [*words, *results, "--out", folder / destination], folder / name
    before = file.read_bytes()
    write_rows(out / "good" / "Deer.txt", walk(71) + 3)
    succeed(*command)
    ours = file.read_bytes()
    assert ours != before
    file.write_bytes(ours + b"my note")
    assert "changed since otbrun wrote it" in otbrun(*command).refusal()
    assert file.read_bytes() == ours + b"my note"
    succeed(*command, "--force")
    assert file.read_bytes() == ours


def test_a_stranger_s_file_stops_the_whole_command(results, tmp_path):
    (tmp_path / "precision.pdf").write_text("my own figure")
    assert "did not write" in otbrun("plot", *results, "--out", tmp_path).refusal()
    assert not list(tmp_path.glob("success*"))
