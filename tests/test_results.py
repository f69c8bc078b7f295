"""What the README says is what results/ holds, and that is what the boxes score."""

import re
import zipfile
from pathlib import Path

import pytest
from helpers import scores

from otbrun.trackers.registry import BUILT_IN

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "results" / "reference"
# The file and the column behind each row of the README's tables, by the table's and the row's first cell.
SOURCES = {
    ("OTB-2013, OPE", "AUC, 41 of 51 targets"): ("41-targets.md", "AUC"),
    ("OTB-2013, OPE", "Precision, 41 targets"): ("41-targets.md", "Precision"),
    ("OTB-2013, OPE", "AUC, the unseen 24 of them"): ("24-unseen.md", "AUC"),
    ("OTB-2013, OPE", "Frames a second"): ("speeds.md", "FPS"),
    ("17 of 51 targets, OPE", "AUC"): ("17-targets.md", "AUC"),
    ("17 of 51 targets, OPE", "Precision"): ("17-targets.md", "Precision"),
    ("17 of 51 targets, OPE", "Frames a second"): ("speeds.md", "FPS"),
}


def tables(file):
    """Yield each Markdown table as its first heading and {row: {column: cell}}."""
    for block in re.findall(r"(?:^\|.*\n)+", file.read_text(), re.MULTILINE):
        plain = re.sub(r"[`*]| \(published\)", "", block)
        header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in plain.splitlines())
        yield header[0], {row[0]: dict(zip(header[1:], row[1:], strict=True)) for row in rows}


@pytest.mark.parametrize(("place", "source"), SOURCES.items())
def test_the_readmes_tables_are_those_of_the_results(place, source):
    readme, (file, column) = dict(tables(ROOT / "README.md"))[place[0]], source
    assert all((place[0], row) in SOURCES for row in readme)
    stored = next(tables(REFERENCE / file))[1]
    for tracker, cell in readme[place[1]].items():
        expected = stored[tracker][column] if tracker in stored else ""
        assert cell == (f"{float(expected):.0f}" if column == "FPS" and expected else expected)


@pytest.mark.parametrize("file", ["41-targets.md", "24-unseen.md"])
def test_the_tables_are_what_the_archive_scores(otb_root, otb_truth, file):
    seen = scores(REFERENCE / "boxes.zip", otb_root, "--trackers", "kcf")["kcf"]["targets"]
    everything = scores(REFERENCE / "boxes.zip", otb_truth, "--trackers", "kcf")["kcf"]["targets"]
    names = everything.keys() - (seen if "unseen" in file else ())
    assert str(len(names)) == file[:2]
    found = scores(REFERENCE / "boxes.zip", otb_truth, "--published", "--seq", ",".join(names))
    for tracker, row in next(tables(REFERENCE / file))[1].items():
        assert [row["AUC"], row["Precision"]] == [
            f"{found[tracker][key]:.3f}" for key in ("auc", "precision")
        ]


def test_the_archives_trackers_still_compute_what_made_it():
    with zipfile.ZipFile(REFERENCE / "boxes.zip") as archive:
        names = {name.partition("/")[0] for name in archive.namelist()} - {"csrt", "kcf"}
    revisions = {name: BUILT_IN[name].parameters().revision for name in names}
    assert revisions == dict.fromkeys(["tpt", "apt", "mpt", "cpt", "cvt"], 1)
