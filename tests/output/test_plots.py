"""`plot`. An SVG keeps its text, its lines and its size, so the tests read those."""

import os
import re
import xml.etree.ElementTree as ET
from pathlib import Path

import matplotlib
import pytest
from helpers import AWKWARD, otbrun, succeed, walk, write_rows, write_tracker

import otbrun as api
from otbrun.output.looks import HIGHLIGHT

SVG = "{http://www.w3.org/2000/svg}"
COVERAGE = "otb (not OTB), 2 targets, OPE"


@pytest.fixture
def plot(tmp_path):
    def plotted(*words, figure="overall"):
        return succeed("plot", *words, "--out", tmp_path, "--format", "svg", "--figure", figure, "--jobs", 1)

    return plotted


def texts(svg):
    return [element.text for element in ET.parse(svg).iter(f"{SVG}text")]


def legend(svg):
    return [text for text in texts(svg) if text.endswith("]")]


def inches(svg):
    return [float(ET.parse(svg).getroot().get(side).removesuffix("pt")) / 72 for side in ("width", "height")]


def test_plots_rank_their_legends_and_name_their_coverage(results, plot, tmp_path):
    plot(*results, figure="overall,attributes,heatmap,speed,grid,radar,frames")
    stems = {"success", "precision", "heatmap", "speed", "radar", "frames_Deer", "frames_Matrix"}
    stems |= {f"{kind}_{code}" for kind in ("success", "precision") for code in ("FM", "IPR", "BC", "grid")}
    assert {path.stem for path in tmp_path.glob("*.svg")} == stems
    assert all(any(COVERAGE in text for text in texts(path)) for path in tmp_path.glob("*.svg"))
    ranked = ["good [0.952]", f"{AWKWARD} [0.688]", "bad [0.115]"]
    assert legend(tmp_path / "success.svg") == legend(tmp_path / "success_BC.svg") == ranked
    assert legend(tmp_path / "radar.svg") == ranked
    assert legend(tmp_path / "success_grid.svg") == ranked * 3
    assert texts(tmp_path / "success_BC.svg").count(COVERAGE) == 1
    assert "Background clutter (2)" in texts(tmp_path / "success_grid.svg")


def test_a_plot_can_show_some_of_the_trackers_and_keeps_the_highlighted(results, plot, tmp_path):
    plot(*results, "--trackers", f"BAD,{AWKWARD}", "--top", 1)
    assert legend(tmp_path / "success.svg") == [f"{AWKWARD} [0.688]"]
    plot(*results, "--top", 2, "--highlight", "bad", "--label", "bad=Ours w/o scale", "--percent")
    assert legend(tmp_path / "success.svg") == ["good [95.2]", "Ours w/o scale [11.5]"]
    source = (tmp_path / "success.svg").read_text()
    curves = re.findall(
        r'clip-path="[^"]*" style="fill: none;[^"]*stroke: (#\w+); stroke-width: ([\d.]+)', source
    )
    assert curves[-1] == (HIGHLIGHT, "2.4")
    assert re.search(r"700[^>]*>Ours w/o scale", source)


def test_sizes_and_fonts_follow_the_column_the_style_and_rc_params(results, plot, style, tmp_path):
    success = tmp_path / "success.svg"
    plot(*results, "--column")
    assert inches(success) == [3.25, 3]
    plot(*results, *style("figure.figsize: 5, 2.5\naxes.facecolor: 123456", "mine.mplstyle"))
    assert (inches(success), "#123456" in success.read_text()) == ([5, 2.5], True)
    plot(*results, *style("sheets: mine.mplstyle\nmatplotlib: {figure.figsize: [4, 4], axes.labelsize: 17}"))
    assert (inches(success), "#123456" in success.read_text()) == ([4, 4], True)
    assert re.search(r"17px[^>]*>Overlap threshold", success.read_text())
    before = {"figure.figsize": (6, 3), "axes.prop_cycle": matplotlib.cycler(color=["#abcdef"])}
    with matplotlib.rc_context(before):
        api.plot(results[0], results[2], out=tmp_path, figures="overall", formats="svg", jobs=1)
        assert matplotlib.rcParams["pdf.fonttype"] == 3
    assert (inches(success), "#abcdef" in success.read_text()) == ([6, 3], True)


def test_each_data_set_has_its_own_curves_and_legends(sets, plot, tmp_path):
    lasot = [sets / "lasot" / "results" / "ATOM", "--data", sets / "lasot" / "dataset"]
    got10k = [sets / "got10k" / "results" / "run_a", "--data", sets / "got10k" / "dataset" / "val"]
    for selection, name, stem, key in (
        (lasot, "ATOM", "norm_precision", "norm_precision"),
        (got10k, "run_a", "success", "ao"),
    ):
        selection += ["--seq", "zebra-10" if name == "ATOM" else "GOT-10k_Val_000001"]
        score = succeed("eval", *selection, "--format", "json").json["trackers"][name][key]
        plot(*selection, figure="overall,attributes,heatmap")
        assert legend(tmp_path / f"{stem}.svg") == [f"{name} [{score:.3f}]"]
    assert "AO" in texts(tmp_path / "success.svg")
    assert {path.stem for path in tmp_path.glob("*.svg")} == {"success", "precision", "norm_precision"}


def test_published_trackers_are_drawn_where_their_scores_allow(oracle, otb_truth, plot, tmp_path):
    selection = [oracle / "results" / "KCF", "--data", otb_truth, "--set", "otb2013", "--published"]
    assert "only the heat map and the radar" in plot(*selection, "--top", 3, figure="overall,radar").err
    assert (legend(tmp_path / "success.svg"), len(legend(tmp_path / "radar.svg"))) == (["KCF [0.514]"], 3)


def test_a_timeline_shows_the_confidence_that_a_tracker_gave(data, out, plot, tmp_path):
    tracker = write_tracker(tmp_path, "\nclass Sure(Finder):\n    confidence = 400.0\n")
    succeed(
        "track",
        f"{tracker}:Sure",
        f"{tracker}:Finder",
        "--data",
        data,
        "--seq",
        "Short",
        "--out",
        out,
        "-j",
        1,
    )
    plot(out, "--data", data, figure="frames")
    assert {"Confidence", "400"} <= set(texts(tmp_path / "frames_Short.svg"))
    plot(out / "Finder", "--data", data, figure="frames")
    assert "Confidence" not in texts(tmp_path / "frames_Short.svg")


@pytest.mark.filterwarnings("error::UserWarning")
def test_names_that_are_no_utf8_or_in_no_font_get_one_note_at_most(tmp_path, out):
    name = os.fsdecode(b"caf\xe9")
    write_rows(tmp_path / "data" / name / "groundtruth_rect.txt", walk(9))
    write_rows(out / "跟踪器\U0010fffd" / f"{name}.txt", walk(9))
    finished = succeed("plot", out, "--data", tmp_path / "data", "--figure", "frames", "--out", tmp_path)
    assert (finished.err.count("note:"), finished.err.count("no font")) == (1, 1)
    assert "caf?, first run" in texts(tmp_path / f"frames_{name}.svg")


@pytest.mark.parametrize(
    "wrong",
    [
        {"figures": ["pie"]},
        {"formats": []},
        {"top": 0},
        {"percent": "no"},
        {"labels": {"good": 1}},
        {"highlight": 3},
    ],
)
def test_the_api_refuses_wrong_arguments(results, tmp_path, wrong):
    with pytest.raises(api.InputError):
        api.plot(results[0], results[2], out=tmp_path, **wrong)


def test_the_same_results_give_the_same_files_with_real_fonts(results, tmp_path):
    for folder, jobs in (("a", 1), ("b", 2)):
        succeed("plot", *results, "--figure", "overall", "--out", tmp_path / folder, "--jobs", jobs)
    first, second = ({file.name: file.read_bytes() for file in (tmp_path / f).glob("*.??[gf]")} for f in "ab")
    assert first == second
    assert [first[f"success.{form}"][:4] for form in ("png", "pdf", "svg")] == [b"\x89PNG", b"%PDF", b"<?xm"]
    assert (b"/FontFile2" in first["success.pdf"], b"/Type3" in first["success.pdf"]) == (True, False)
    assert "did you mean good" in otbrun("plot", *results, "--trackers", "god").refusal()


def test_a_plot_is_the_same_whatever_was_drawn_before_it(results, tmp_path):
    for folder, kinds in (("first", "overall"), ("last", "attributes,overall")):
        succeed("plot", *results, "--figure", kinds, "--format", "png", "--out", tmp_path / folder, "-j", 1)
    assert len({(tmp_path / folder / "success.png").read_bytes() for folder in ("first", "last")}) == 1


def test_the_manual_s_four_commands_give_a_paper_s_figures(results, out, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "figures.md").read_text()
    paper, commands = (re.search(rf"```{kind}\n(.*?)```", manual, re.DOTALL)[1] for kind in ("yaml", "sh"))
    monkeypatch.chdir(tmp_path)
    Path("paper.yaml").write_text(paper)
    (out / "bad").rename(out / "tpt")
    out.rename("results")
    commands = commands.replace("Woman,Deer,Skiing", "Matrix,Deer").splitlines()
    printed = [succeed(*line.partition(">")[0].split()[1:], "--data", "otb").out for line in commands]
    assert re.search(r"\\textbf\{Ours\} +& +11.5", printed[2])
    stems = {"success", "precision", "radar", "success_grid", "precision_grid", "qualitative"}
    assert {path.stem for path in Path("paper").glob("*.pdf")} == stems
    assert b"STIXGeneral-Bold" in Path("paper/success.pdf").read_bytes()
