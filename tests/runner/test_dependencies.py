"""A run is current only while all that it depended on is unchanged."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from helpers import box_files, otbrun, scores, succeed, walk, write_rows, write_sequence, write_video
from hypothesis import given
from hypothesis import strategies as st

from otbrun.errors import InputError
from otbrun.sequences.footage import Video, find_footage
from otbrun.store.contents import digest_at, stamp
from otbrun.store.footage import Fingerprint, stamp_footage
from otbrun.store.layout import RunFiles
from otbrun.store.reading import changed_since, read_confidence, refuse_mixture
from otbrun.store.record import read_record


def made_from(record, footage):
    return Fingerprint(footage, stamp_footage(footage)).made(record)


SHIFTED = """
import importlib, os, sys, pathlib, tempfile
sys.path.insert(0, os.path.dirname(__file__) + "/..")
from lib.model import DX
class T:
    def __init__(self, native="", log=""):
        self.dx = DX + importlib.import_module("lib.late").DX + int(open("cfg.yaml").read())
        if not os.path.exists("cache"):
            with tempfile.NamedTemporaryFile(dir=".", delete=False) as file: file.write(b"1")
            os.rename(file.name, "cache")
        self.cached, self.log = open("cache").read(), log
    def init(self, frame, box):
        self.box = box
        print("begun", file=open("own.log", "a"))
        os.system(f"echo begun >> {self.log}")
    def update(self, frame): return self.box[0] + self.dx, *self.box[1:]
"""
TRACK = ["track", "tools/t.py:T", "--data", "d", "--jobs", 1, "--depends", "net"]
TRACK += ["--param", "native=w.onnx", "--param", "log=native.log"]
USED = {"tools/t.py": SHIFTED, "lib/model.py": "DX=0\n", "lib/late.py": "DX=0\n", "cfg.yaml": "0\n"}
USED |= {"w.onnx": "0\n", "net/layer.bin": "0\n"}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A project with one of its two targets tracked."""
    root = tmp_path_factory.mktemp("original")
    for name, text in USED.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text)
    for name in "Boat", "Kite":
        write_sequence(root / "d" / name, 5)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        succeed(*TRACK, "--seq", "Kite")
    return root


@pytest.fixture
def project(original, tmp_path, monkeypatch):
    """A copy of it, as the current folder."""
    monkeypatch.chdir(shutil.copytree(original, tmp_path / "deeper" / "copy"))
    return Path()


def records(folder="results/T"):
    return [read_record(path) for path in sorted(Path(folder).glob("records/*.json"))]


def edit(name):
    """Change a file, but neither its size nor its date."""
    path = Path(name)
    before = path.stat()
    path.write_text(path.read_text().replace("0", "7"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_the_record_names_what_was_read_and_what_was_written(project):
    used = records()[0].dependencies
    assert {os.path.normpath(Path("tools", name)) for name in used.files} == set(USED)
    assert sorted(used.outputs) == ["../cache", "../native.log", "../own.log"]


def test_a_copy_with_other_logs_caches_and_comments_is_current(project):
    for name in "cache", "own.log", "native.log":
        (project / name).write_text("other")
    (project / "lib/model.py").write_text('"""The model."""\n\nDX = (0)  # No shift.\n')
    (project / "lib/unused.py").write_text("DX = 9\n")
    assert "skipped 1 run," in succeed(*TRACK).err
    (project / "cache").unlink()
    assert "skipped 2 runs," in succeed(*TRACK).err
    refuse_mixture(Path("results/T"), records())
    assert changed_since(Path("results/T"), records()) == []


@pytest.mark.parametrize("name", USED)
def test_a_changed_file_is_named_by_track_and_by_the_gate(project, name):
    (project / "base.json").write_text(succeed("eval", "results", "--data", "d", "--format", "json").out)
    edit(name)
    assert f"made otherwise: {name} changed;" in otbrun(*TRACK).refusal()
    assert changed_since(Path("results/T"), records()) == [f"{name} changed after the runs were made"]
    gate = otbrun("eval", "results", "--data", "d", "--baseline", "base.json")
    assert (gate.status, name in gate.out + gate.err) == (1, True)


def test_a_missing_or_a_newly_named_file_is_a_change(project):
    (project / "more.bin").write_text("1")
    assert "more.bin was not used" in otbrun(*TRACK, "--depends", "more.bin").refusal()
    assert "no such file" in otbrun(*TRACK, "--depends", "absent").refusal()


def test_force_runs_an_edit_of_equal_size_and_date_and_eval_refuses_a_mixture(project):
    shutil.copytree("results", "old")
    succeed(*TRACK, "--seq", "Boat", "--name", "warm")  # Python could now cache the modules.
    edit("lib/model.py")
    succeed(*TRACK, "--seq", "Boat", "--force")
    assert box_files(project / "results/T") == {"Boat.txt": b"11,11,20,20\n" + b"18,11,20,20\n" * 4}
    shutil.copytree("old", "results", dirs_exist_ok=True)
    refusal = otbrun("eval", "results/T", "--data", "d").refusal()
    assert "mixes runs: ../lib/model.py changed from Boat to Kite" in refusal


def test_force_leaves_no_old_run_of_its_targets(finder, data, out):
    command = ["track", finder, "--data", data, "--out", out, "--jobs", 1]
    succeed(*command, "--repeats", 3)
    succeed(*command, "--seq", "Short", "--force")
    kept = {"Short.txt", "Long.txt", "seed-1/Long.txt", "seed-2/Long.txt"}
    assert set(box_files(out / "Finder")) == kept


@pytest.mark.parametrize(
    ("words", "status"),
    [
        (["--param", "typo=1"], 2),
        (["kcf", "--param", "T.native=1", "--param", "kcf.typo=1"], 2),
        (["lib/model.py:Absent"], 2),
        (["--python", "/bin/false"], 2),
        (["--depends", "absent"], 2),
    ],
)
def test_a_refused_command_changes_nothing(project, words, status):
    before = {path: path.read_bytes() for path in Path("results").rglob("*.*") if path.name != ".lock"}
    assert otbrun(*TRACK, "--force", *words).status == status
    assert {
        path: path.read_bytes() for path in Path("results").rglob("*.*") if path.name != ".lock"
    } == before


def test_a_tracker_that_only_fails_leaves_the_earlier_results(project):
    before = box_files(project / "results")
    (project / "cfg.yaml").write_text("broken")
    finished = otbrun(*TRACK, "--force", "--seq", "Kite")
    assert (finished.status, box_files(project / "results")) == (1, before)
    assert "ValueError while it was built" in finished.err


@pytest.mark.parametrize("number", [1, 3, 5])
def test_any_changed_frame_is_noticed(project, number):
    assert "skipped 1 run," in succeed(*TRACK, "--seq", "Kite").err
    assert records()[0].footage_stamp == stamp(find_footage(project / "d/Kite", 5).files())
    frame = project / f"d/Kite/img/000{number}.png"
    frame.write_bytes((project / "d/Kite/img/0002.png").read_bytes())
    assert "made from other frames" in otbrun(*TRACK).refusal()


def test_a_record_knows_its_clip_and_later_commands_take_the_folder(finder, data, out, tmp_path):
    clip, other = write_video(tmp_path / "long.avi", 5), write_video(tmp_path / "day2" / "long.avi", 6)
    succeed("track", finder, "--video", clip, "--box", "11,11,20,20", "--out", out)
    (record,) = records(out / "Finder")
    copy = shutil.copy(clip, tmp_path / "copy.avi")
    assert [made_from(record, Video(file)) for file in (clip, copy, other)] == [True, True, False]
    assert record.dataset == "video"
    succeed("track", finder, "--data", data, "--out", out, "--jobs", 1)
    assert list(scores(out, data)["Finder"]["targets"]) == ["Long", "Short"]
    namesake = write_sequence(tmp_path / "own" / "long", 4)
    assert "moved 1 replaced run" in succeed("track", finder, "--data", namesake, "--out", out).err
    assert (
        "other frames" in otbrun("track", finder, "--video", clip, "--box", "1,1,9,9", "--out", out).refusal()
    )


def test_track_and_the_gate_know_a_built_in_tracker_by_its_revision(data, out, tmp_path, monkeypatch):
    command = ["track", "tpcf", "--data", data / "Short", "--out", out]
    succeed(*command)
    (record,) = records(out / "tpcf")
    assert (record.settings.code.split()[0], record.dependencies.files) == ("revision", {})
    assert "skipped 1 run" in succeed(*command).err
    score, baseline = ["eval", out, "--data", data], tmp_path / "base.json"
    baseline.write_text(succeed(*score, "--format", "json").out)
    succeed(*score, "--baseline", baseline)
    monkeypatch.setattr("otbrun.trackers.tpcf.params.TensorCorrelationParams.revision", 999)
    assert "the tracker's code changed" in otbrun(*command).refusal()
    change = f"its code changed from {record.settings.code} to revision 999"
    assert change in succeed(*score).err
    gate = otbrun(*score, "--baseline", baseline)
    assert (gate.status, f"out of date: {change}" in gate.err) == (1, True)


def code_digest(path, source):
    path.unlink(missing_ok=True)
    path.write_text(source)
    return digest_at.__wrapped__(str(path), stamp([str(path)]))


def test_the_digest_of_code_is_the_same_in_every_python(tmp_path):
    source = "class A(B):\n    def f(self, x=None, *, y): return {**x, 1: f'{y:>3}é'}\n"
    assert code_digest(tmp_path / "a.py", source)[:16] == "b1e189bf603ea2b1"


@given(st.lists(st.sampled_from(["a = 1", "a = 1.0", "a = '1'", "f(a, b)", "f(a)(b)", "a[b:]", "a[:b]"])))
def test_the_digest_of_code_follows_its_statements_alone(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "digested.py"
    plain = code_digest(path, "\n".join(lines))
    assert code_digest(path, "'''Words.'''\n" + "  # More.\n\n".join(lines)) == plain
    assert (code_digest(path, "\n".join(reversed(lines))) == plain) == (lines == lines[::-1])


def test_results_of_format_2_open_whole(tmp_path):
    sample = Path(__file__).with_name("format-2")
    write_rows(tmp_path / "Square" / "groundtruth_rect.txt", walk(5))
    found = scores(sample, tmp_path)["Finder"]
    assert (found["seeds"], found["notes"], found["precision"]) == (2, [], 1)
    assert list(records(sample / "Finder")[0].dependencies.files) == ["mine.py"]
    confidence = read_confidence(RunFiles(sample / "Finder", "Square"))
    np.testing.assert_array_equal(confidence, [np.nan, 0.5, 0.333333, 0.25, 0.2])


def test_a_record_of_format_1_knows_its_frames_and_is_not_taken_for_current(finder, tmp_path, out):
    shutil.copytree(Path(__file__).with_name("format-1"), out)
    sequence = write_sequence(tmp_path / "Square", 5)
    assert "otbrun 0.2 did not record" in otbrun("track", finder, "--data", sequence, "--out", out).refusal()
    file, footage = out / "Finder" / "records" / "Square.json", find_footage(sequence, 5)
    head = digest_at(footage.files()[0], stamp(footage.files()[:1]))
    file.write_text(json.dumps(json.loads(file.read_text()) | {"footage_sha256": head}))
    assert [made_from(read_record(file), footage.starting_at(row)) for row in (0, 1)] == [True, False]


@pytest.mark.parametrize("text", ["", "nan\n0.5\n", "sure\n" * 5])
def test_a_cut_or_spoilt_confidence_is_refused(out, text):
    files = RunFiles(shutil.copytree(Path(__file__).with_name("format-2"), out) / "Finder", "Square")
    files.confidence.write_text(text)
    with pytest.raises(InputError, match="expected 5 rows of one number"):
        read_confidence(files)
