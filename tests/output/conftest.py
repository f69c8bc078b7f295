import pytest
from helpers import AWKWARD, walk, write_rows, write_sequence


@pytest.fixture
def results(tmp_path, out):
    """Three trackers on two sequences that have OTB's names, and so three attributes in common."""
    for target, frames in (("Deer", 71), ("Matrix", 100)):
        write_sequence(tmp_path / "otb" / target, frames)
        for name, lost_from in (("good", 999), (AWKWARD, 60), ("bad", 10)):
            rows = walk(frames)
            rows[lost_from:, 1] = 35
            write_rows(out / name / f"{target}.txt", rows)
            write_rows(out / name / f"{target}_time.txt", [[1 / lost_from]] * frames)
    return [out, "--data", tmp_path / "otb"]


@pytest.fixture
def style(tmp_path):
    """Write a style file, and return the option that names it."""

    def written(text, name="paper.yaml"):
        (tmp_path / name).write_text(text, "utf-8")
        return ["--style", tmp_path / name]

    return written
