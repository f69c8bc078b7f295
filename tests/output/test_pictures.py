"""Plots, videos and the report."""

import shutil
import xml.etree.ElementTree as ET

import cv2
import numpy as np
import pytest
from helpers import otbrun, succeed, walk, write_rows, write_sequence
from playwright.sync_api import sync_playwright

from otbrun.output.styles import styles_for

AWKWARD = "_<img src=x onerror=alert(1)>$^$"


@pytest.fixture
def results(tmp_path, out):
    """Three trackers on two sequences that have OTB's names, and so its attributes."""
    for target, frames in (("Deer", 71), ("Football1", 74)):
        write_sequence(tmp_path / "otb" / target, frames)
        for name, lost_from in (("good", 99), (AWKWARD, 60), ("bad", 10)):
            rows = walk(frames)
            rows[lost_from:, 1] = 35
            write_rows(out / name / f"{target}.txt", rows)
            write_rows(out / name / f"{target}_time.txt", [[1 / lost_from]])
    return [out, "--data", tmp_path / "otb"]


def texts(svg):
    return [element.text for element in ET.parse(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_plots_rank_their_legends_and_name_their_coverage(results, tmp_path):
    succeed(
        "plot",
        *results,
        "--out",
        tmp_path,
        "--format",
        "svg",
        "--figure",
        "overall,attributes,heatmap,speed,frames",
    )
    stems = {"success", "precision", "heatmap", "speed", "frames_Deer", "frames_Football1"}
    stems |= {f"{kind}_{code}" for kind in ("success", "precision") for code in ("IPR", "BC")}
    assert {path.stem for path in tmp_path.glob("*.svg")} == stems
    assert all("OTB-2013, 2 of 51 targets, OPE" in texts(path) for path in tmp_path.glob("*.svg"))
    assert texts(tmp_path / "success.svg")[-3:] == ["good [0.952]", f"{AWKWARD} [0.789]", "bad [0.131]"]


def test_a_plot_can_show_some_of_the_trackers(results, tmp_path):
    command = ["plot", *results, "--out", tmp_path, "--figure", "overall", "--format", "svg"]
    succeed(*command, "--trackers", f"BAD,{AWKWARD}", "--top", 1)
    assert texts(tmp_path / "success.svg")[-2:] == ["AUC", f"{AWKWARD} [0.789]"]
    assert "did you mean good" in otbrun(*command, "--trackers", "god").refusal()


def test_plots_replace_their_own_files_only(results, tmp_path):
    command = ["plot", *results, "--out", tmp_path, "--figure", "overall"]
    succeed(*command)
    succeed(*command)
    heads = [(tmp_path / f"success.{form}").read_bytes()[:4] for form in ("png", "pdf", "svg")]
    assert heads == [b"\x89PNG", b"%PDF", b"<?xm"]
    (tmp_path / "success.pdf").write_text("my own figure")
    assert "did not write" in otbrun(*command).refusal()


def test_many_trackers_differ_without_colour_and_ours_keep_their_style():
    styles = styles_for([f"t{number}" for number in range(35)] + ["cvt"])
    assert len({(style.dashes, style.marker) for style in styles.values()}) == 36
    assert styles["cvt"] == styles_for(["cvt"])["cvt"]


def test_render_draws_the_boxes_where_they_are(results, tmp_path):
    for name in ("strip.png", "strip.png", "all.mp4", "all.mp4"):
        frames = ["--frames", "1,20"] if name == "strip.png" else []
        succeed("render", *results, "--seq", "Deer", "--out", tmp_path / name, *frames)
    strip, zoom = cv2.imread(str(tmp_path / "strip.png"), cv2.IMREAD_COLOR_RGB), 360 / 64
    colour = bytes.fromhex(styles_for(["good", AWKWARD, "bad"])["bad"].colour_on_frames[1:])
    ys, xs = np.nonzero((strip[:270, 360:] == tuple(colour)).all(axis=2))
    assert [xs.min() / zoom, ys.min() / zoom] == pytest.approx([29, 34], abs=0.5)
    assert cv2.VideoCapture(str(tmp_path / "all.mp4")).get(cv2.CAP_PROP_FRAME_COUNT) == 71
    assert "frames 1 to 71" in otbrun("render", *results, "--seq", "Deer", "--frames", "72").refusal()
    assert "one target" in otbrun("render", *results).refusal()


def test_the_report_works_offline_in_a_browser(results, tmp_path):
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not on the PATH")
    shutil.rmtree(tmp_path / "otb" / "Football1" / "img")
    succeed("report", *results, "--out", tmp_path / "report.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
        events = []
        page.on("request", lambda request: request.url.startswith("data:") or events.append(request.url))
        page.on("pageerror", lambda error: events.append(error))
        page.goto((tmp_path / "report.html").as_uri())
        names = page.locator("tbody td:first-child")
        assert names.all_text_contents() == ["good", AWKWARD, "bad"]
        page.get_by_role("button", name="AUC").click()
        assert names.all_text_contents() == ["bad", AWKWARD, "good"]
        assert [page.locator(f"#target-{n} figure").count() for n in (1, 2)] == [2, 0]
        assert page.locator("#target-2 polygon").count() == 3
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert events == [(tmp_path / "report.html").as_uri()]
