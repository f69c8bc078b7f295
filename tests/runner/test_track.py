import json

import numpy as np
import pytest
from helpers import box_files, otbrun, scores, succeed, walk, write_sequence, write_tracker, write_video

import otbrun as api

PERFECT = pytest.approx(20 / 21)


def test_a_tracker_gets_rgb_and_zero_based_boxes_and_files_are_one_based(finder, data, out):
    finished = succeed("track", finder, "--data", data, "--out", out)
    assert finished.out == ""
    np.testing.assert_array_equal(np.loadtxt(out / "Finder" / "Long.txt", delimiter=","), walk(30))
    assert len(np.loadtxt(out / "Finder" / "times" / "Long_time.txt")) == 30


def test_the_record_says_what_made_the_boxes(finder, data, out):
    succeed("track", finder, "--data", data / "Long", "--out", out, "--param", "noise=2", "--seed", 7)
    record = json.loads((out / "Finder" / "records" / "Long.json").read_text())
    assert (record["format_version"], record["seed"], record["frames"]) == (2, 7, 30)
    assert (record["settings"]["tracker"], record["settings"]["parameters"]) == (
        "mine.py:Finder",
        {"noise": 2},
    )
    assert record["versions"]["numpy"] == np.__version__
    assert 0 < record["tracker_seconds"] < record["wall_seconds"]


def test_boxes_depend_on_the_seed_and_not_on_the_jobs(finder, data, tmp_path):
    for jobs in (1, 2, 8):
        options = ["--param", "noise=6", "--repeats", 2, "--jobs", jobs]
        succeed("track", finder, "--data", data, "--out", tmp_path / str(jobs), *options)
    files = box_files(tmp_path / "1")
    assert files == box_files(tmp_path / "2") == box_files(tmp_path / "8")
    assert files["Finder/Long.txt"] != files["Finder/seed-1/Long.txt"]
    both = scores(tmp_path / "1", data)["Finder"]
    (tmp_path / "1" / "Finder" / "seed-1").rename(tmp_path / "1" / "second")
    each = [tracker["auc"] for tracker in scores(tmp_path / "1", data).values()]
    assert [both["seeds"], both["auc"], both["auc_sd"]] == pytest.approx(
        [2, np.mean(each), np.std(each, ddof=1)]
    )


def test_tre_and_sre_runs_start_where_they_should(finder, data, out):
    for protocol in ("tre", "sre"):
        succeed("track", finder, "--data", data, "--out", out, "--protocol", protocol)
        assert scores(out, data, "--protocol", protocol)["Finder"]["auc"] == PERFECT
    files = box_files(out / "Finder")
    assert files["tre/11/Long.txt"].count(b"\n") == 20
    assert files["sre/scale_12/Long.txt"].startswith(b"9,9,24,24\n")
    assert "--protocol tre" in otbrun("eval", out, "--data", data).refusal()
    (out / "Finder" / "sre" / "up" / "Long.txt").unlink()
    assert "did not finish" in otbrun("eval", out, "--data", data, "--protocol", "sre").refusal()


def test_a_lost_target_is_a_row_of_nan(data, out, tmp_path):
    path = write_tracker(tmp_path, "class Lost(Finder):\n    def update(self, frame): return None")
    succeed("track", f"{path}:Lost", "--data", data, "--out", out)
    assert (out / "Lost" / "Long.txt").read_text().startswith("11,11,20,20\nnan,nan,nan,nan\n")


def test_a_clip_needs_no_ground_truth(finder, out, tmp_path):
    clip = write_video(tmp_path / "my clip.avi", 9)
    succeed("track", finder, "--video", clip, "--box", "11,11,20,20", "--out", out)
    np.testing.assert_array_equal(np.loadtxt(out / "Finder" / "my clip.txt", delimiter=","), walk(9))
    succeed("track", "--video", clip, "--box", "11,11,20,20", "--out", out)
    assert (out / "tpcf" / "my clip.txt").exists()
    succeed("render", out, "--video", clip, "--out", tmp_path / "seen.mp4")
    assert "outside" in otbrun("track", "--video", clip, "--box", "99,1,5,5", "--out", out).refusal()


def test_a_tracker_has_the_users_pythonpath_and_ends_cleanly(data, out, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "their/path")
    code = """
        import atexit, pathlib
        seen = pathlib.Path(__file__).with_name("seen")
        atexit.register(lambda: time.sleep(0.2) or seen.write_text(os.environ["PYTHONPATH"]))
        """
    succeed("track", f"{write_tracker(tmp_path, code)}:Finder", "--data", data, "--out", out, "--jobs", 1)
    assert (tmp_path / "seen").read_text() == "their/path"


def test_each_log_holds_just_what_its_run_printed(data, out, tmp_path):
    code = """
        class Prints(Finder):
            def init(self, frame, box):
                self.frames = 1
                print("ready")
        """
    api.track(f"{write_tracker(tmp_path, code)}:Prints", data, out=out, jobs=1)
    assert [log.read_text() for log in out.rglob("*.log")] == ["ready\n"] * 2


def test_compilation_is_not_the_trackers_time(data, out, tmp_path):
    code = """
        import numba
        class Compiled(Finder):
            def init(self, frame, box):
                self.frames, began = 1, time.perf_counter()
                numba.njit(lambda values: np.sort(values).sum())(np.ones(3))
                print(time.perf_counter() - began)
        """
    runs = api.track(f"{write_tracker(tmp_path, code)}:Compiled", data / "Short", out=out)
    compiling = float((out / "Compiled" / "logs" / "Short.log").read_text())
    assert runs.seconds[0] < compiling / 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["tpt", "--param", "particels=5"], "did you mean particles"),
        (["tpt", "--param", "particles=many"], "expected an integer"),
        (["tpt", "--param", "particles"], "expected KEY=VALUE"),
        (["csrt", "--param", "paddings=2"], "did you mean padding"),
        (["csrt", "--param", "padding=wide"], "expected a value like 3"),
        (["tppt"], "did you mean tpt"),
        (["absent.py:A"], "no such file"),
        (["absent.module:A"], "No module named 'absent'"),
        (["trax:absent-program"], "a command that can be run"),
        (["tpt", "--data", "absent"], "absent: no such folder"),
        (["tpt", "--jobs", "0"], "--jobs"),
        (["tpt", "--repeats", "0"], "repeats"),
        (["tpt", "--name", "../up"], "plain folder name"),
        (["tpt", "--protocol", "vot"], "--protocol"),
        (["tpt", "--set", "otb50"], "0 of the 51"),
        ([], "no tracker"),
    ],
)
def test_bad_usage_gets_one_line(data, out, words, message):
    assert (
        message
        in otbrun("track", *([] if "--data" in words else ["--data", data]), "--out", out, *words).refusal()
    )
    assert not out.exists()


@pytest.mark.parametrize(
    ("code", "words", "message"),
    [
        ("", [":Finder", "--param", "nois=1"], "did you mean noise"),
        ("", [":Findr"], "did you mean Finder"),
        ("import absent", [":Finder"], "No module named 'absent' (mine.py, line 19)"),
        ("def (", [":Finder"], "mine.py, line 19"),
        ("class Empty: pass", [":Empty"], "expected a class with init"),
    ],
)
def test_a_tracker_that_cannot_be_built_gets_one_line(data, out, tmp_path, code, words, message):
    path = write_tracker(tmp_path, code)
    assert message in otbrun("track", f"{path}{words[0]}", *words[1:], "--data", data, "--out", out).refusal()
    assert not out.exists()


def test_an_unreadable_frame_gets_one_line_and_finished_results_stay(finder, data, out):
    frame = write_sequence(data / "Cut", name="{:04d}.jpg") / "img" / "0009.jpg"
    frame.write_bytes(frame.read_bytes()[:-40])
    assert "0009.jpg: damaged frame" in otbrun("track", finder, "--data", data, "--out", out).refusal()
    assert list(box_files(out)) == ["Finder/Long.txt", "Finder/Short.txt"]


def test_a_count_that_does_not_match_is_refused_before_any_run(finder, data, out):
    (data / "Short" / "img" / "0022.png").unlink()
    assert (
        "21 images, but the ground truth has 22 rows"
        in otbrun("track", finder, "--data", data, "--out", out).refusal()
    )
    assert not out.exists()


def test_the_api_takes_a_class_and_returns_tables(data, out):
    class Still:
        def __init__(self, seed, shift):
            self.shift = seed + shift

        def init(self, frame, box):
            self.box = box

        def update(self, frame):
            return np.add(self.box, self.shift)

    runs = api.track(Still, data, out=out, seed=2, params={"shift": 0.5})
    assert runs[["target", "status", "frames"]].to_numpy().tolist() == [
        ["Long", "done", 30],
        ["Short", "done", 22],
    ]
    assert runs.file[0].read_text().splitlines()[1] == "13.5,13.5,22.5,22.5"
    by_target = api.evaluate(out, data, by="target")
    assert api.evaluate(out, data).auc["Still"] == pytest.approx(by_target.auc["Still"].mean())
    with pytest.raises(api.InputError, match="no such folder"):
        api.evaluate(out / "absent", data)
