from helpers import scores, succeed, write_tracker

STILL = """
class Still(Finder):
    def update(self, frame): return None
"""


def test_the_demo_goes_on_without_opencvs_contrib_modules(tmp_path, out, monkeypatch):
    monkeypatch.delattr("cv2.TrackerCSRT")
    monkeypatch.setattr("otbrun.cli.demo._TRACKERS", (f"{write_tracker(tmp_path, STILL)}:Still", "csrt"))
    assert "note: csrt is left out" in succeed("demo", "--out", out).err
    assert list(scores(out / "results", out / "synthetic")) == ["Still"]
