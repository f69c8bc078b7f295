"""Results are never lost or mixed."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import FINDER, box_files, otbrun, scores, walk, write_rows, write_sequence


@pytest.fixture
def track(finder, data, out):
    """Track once, and return a function that repeats the command."""

    def again(*options):
        return otbrun("track", finder, "--data", data, "--out", out, "--jobs", 1, *options)

    assert again().status == 0
    return again


def test_valid_runs_are_skipped_and_it_says_so(track, out):
    file = out / "Finder" / "Long.txt"
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert track().err == "skipped 2 runs, finished before with the same settings\n"
    assert "skipped 2 runs" in track("--repeats", 2).err
    assert len(box_files(out)) == 4


@pytest.mark.parametrize(
    ("name", "keep"), [("Long.txt", None), ("Long.txt", 0), ("Long.txt", 100), ("records/Long.json", 50)]
)
def test_a_cut_or_missing_run_is_not_scored_and_is_redone(track, data, out, name, keep):
    before, file = box_files(out), out / "Finder" / name
    file.unlink() if keep is None else file.write_bytes(file.read_bytes()[:keep])
    assert "Long" in otbrun("eval", out, "--data", data).refusal()
    assert "skipped 1 run," in track().err
    assert box_files(out) == before


@pytest.mark.parametrize(
    ("options", "difference"),
    [
        (("--param", "noise=1"), "noise was unset and is now 1"),
        (("--seed", 1), "the first seed was 0 and is now 1"),
    ],
)
def test_other_settings_are_neither_reused_nor_overwritten(track, out, options, difference):
    before = box_files(out)
    refusal = track(*options).refusal()
    assert all(words in refusal for words in (difference, "--name", "--force"))
    assert difference in track(*options, "--protocol", "sre").refusal()
    assert track(*options, "--name", "other").status == 0
    assert box_files(out).items() > before.items()


def test_force_moves_all_the_old_runs_aside(track, data, out):
    before = box_files(out / "Finder")
    assert track("--param", "noise=1", "--seq", "Long", "--force").status == 0
    (shelf,) = (out / "Finder" / ".replaced").iterdir()
    assert box_files(shelf) == before
    assert list(scores(out, data)["Finder"]["targets"]) == ["Long"]


def test_changed_code_is_noticed_in_imported_files_too_but_comments_are_not(track, tmp_path):
    (tmp_path / "mine.py").write_text(FINDER.replace("exactly", "well") + "# A remark.\n")
    assert "skipped 2 runs" in track().err
    (tmp_path / "mine.py").write_text(FINDER + "import part\n")
    (tmp_path / "part.py").write_text("GAIN = 1\n")
    assert "mine.py changed" in track().refusal()
    assert track("--force").status == 0
    (tmp_path / "part.py").write_text("GAIN = 2\n")
    assert "part.py changed" in track().refusal()


def test_code_edited_while_a_command_runs_is_not_mixed_in(data, out, tmp_path):
    (tmp_path / "edits.py").write_text(FINDER + "open(__file__, 'a').write('GAIN = 2\\n')\n")
    refusal = otbrun("track", f"{tmp_path / 'edits.py'}:Finder", "--data", data, "--out", out).refusal()
    assert "edits.py changed while" in refusal


def test_changed_ground_truth_or_frames_are_noticed(track, data, out):
    write_rows(data / "Long" / "groundtruth_rect.txt", walk(30) + 1)
    assert "another ground truth" in track().refusal()
    assert "another ground truth" in scores(out, data)["Finder"]["notes"][0]
    shutil.rmtree(data / "Long")
    write_sequence(data / "Long", 30, "{:04d}.jpg")
    assert "other frames" in track().refusal()


@pytest.mark.parametrize("has_record", [True, False])
def test_a_file_that_otbrun_did_not_write_is_not_overwritten(track, out, has_record):
    theirs = write_rows(out / "Finder" / "Long.txt", walk(30) + 2).read_text()
    if not has_record:
        (out / "Finder" / "records" / "Long.json").unlink()
    assert "Long.txt" in track().refusal()
    assert (out / "Finder" / "Long.txt").read_text() == theirs


def test_runs_copied_into_one_folder_are_not_averaged(track, data, out):
    track("--param", "noise=1", "--name", "other", "--seq", "Short")
    shutil.copytree(out / "other", out / "Finder", dirs_exist_ok=True)
    assert "mixes runs" in otbrun("eval", out / "Finder", "--data", data).refusal()


def test_a_record_from_a_newer_otbrun_is_left_alone(track, out):
    file = out / "Finder" / "records" / "Long.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format_version": 3}))
    assert "needs a newer otbrun" in track().refusal()


def test_results_of_format_1_open(tmp_path):
    write_rows(tmp_path / "Square" / "groundtruth_rect.txt", walk(5))
    found = scores(Path(__file__).with_name("format-1"), tmp_path)["Finder"]
    assert (found["seeds"], found["notes"], found["precision"]) == (2, [], 1)
    assert found["fps"] > 0
