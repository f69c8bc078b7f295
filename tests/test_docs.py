"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import scores, succeed

from otbrun.sequences.synthetic import write_sequence

ROOT = Path(__file__).parents[1]


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


@pytest.fixture
def home(tmp_path, monkeypatch):
    write_sequence(tmp_path / "otb" / "Clip", "Lighting", 12)
    monkeypatch.setenv("OTB_ROOT", str(tmp_path / "otb"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_walkthrough_leads_to_a_table_and_a_figure(home):
    (home / "otb" / "Clip").rename(home / "otb" / "Deer")
    (home / "matcher.py").write_text(example("walkthrough.md", "python"))
    for line in re.findall(
        r"^otbrun (?!fetch)(.*)", (ROOT / "docs" / "walkthrough.md").read_text(), re.MULTILINE
    ):
        command, _, file = line.partition(" > ")
        (home / (file or "printed")).write_text(succeed(*shlex.split(command)).out)
    assert scores("results", "otb")["Matcher_reach-30"]["auc"] > 0.9
    assert "Ours" in (home / "table.tex").read_text()
    assert all((home / file).exists() for file in ("plots/success.pdf", "report.html", "Deer-boxes.mp4"))


def test_the_api_example_runs_as_a_script(home):
    (home / "script.py").write_text(example("api.md", "python"))
    printed = subprocess.run([sys.executable, "script.py"], check=True, capture_output=True, text=True).stdout
    assert "Clip" in printed
    assert (home / "plots" / "success.pdf").exists()


def test_the_demo_tracks_scores_and_plots(home):
    finished = succeed("demo", "--out", "my demo")
    assert "synthetic (not OTB), 5 targets, OPE" in finished.out
    found = scores(home / "my demo" / "results", home / "my demo" / "synthetic")
    assert all(found[name]["auc"] > 0.6 for name in ("tpt", "cvt", "tpcf"))
    assert (home / "my demo" / "plots" / "success.png").exists()


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists()
        if heading:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
