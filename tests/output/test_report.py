"""The report, in a real browser."""

import shutil

import pytest
from helpers import AWKWARD, succeed, walk, write_rows, write_tracker
from playwright.sync_api import sync_playwright

LONG = "x" * 43 + "{}" + "y" * 44


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, tmp_path):
    """Write a report and open it. It must raise nothing, and ask for nothing but itself."""
    file, events, pages = tmp_path / "report.html", [], []

    def open_report(*words, **options):
        succeed("report", *words, "--out", file)
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda request: request.url.startswith("data:") or events.append(request.url))
        page.on("pageerror", lambda error: events.append(error))
        page.on("console", lambda message: events.append(message.text))
        page.goto(file.as_uri())
        return page

    yield open_report
    for page in pages:
        page.close()
    assert set(events) == {file.as_uri()}


def column(page, section, number):
    return page.locator(f"#{section} tbody tr:visible > :nth-child({number})").all_text_contents()


def test_a_tracker_lights_up_everywhere_and_can_be_hidden(opened, results):
    page = opened(*results)
    assert column(page, "leaderboard", 1) == ["good", AWKWARD, "bad"]
    page.locator("#leaderboard").get_by_role("button", name="AUC").click()
    assert column(page, "leaderboard", 2) == ["0.115", "0.688", "0.952"]
    page.locator("#leaderboard").get_by_role("button", name="bad").click()
    for place in (
        "#leaderboard tr",
        "#charts li",
        ".plot g",
        "#attributes tr",
        "#targets th",
        ".lane",
        ".picture g",
    ):
        assert page.locator(f"{place}.lit").count()
        assert page.locator(f"{place}.lit").count() == page.locator(f"{place}[data-tracker='2']").count()
    page.locator("#visibility summary").click()
    page.get_by_role("checkbox", name="good").uncheck()
    assert page.locator("section [data-tracker='0']:visible").count() == 0
    assert page.locator(".chart").first.locator("li").all_text_contents() == [
        "AUC",
        f"{AWKWARD}0.688",
        "bad0.115",
    ]


def test_the_table_of_targets_leads_to_where_one_tracker_trails_another(opened, results):
    page = opened(*results)
    page.select_option("#first", label=AWKWARD)
    page.select_option("#second", label="good")
    assert (column(page, "targets", 1), column(page, "targets", 2)) == (
        ["Matrix", "Deer"],
        ["-0.381", "-0.148"],
    )
    assert "ahead of good on 0 and behind on 2 of 2" in page.inner_text("#comparison")
    ties = [0.5625, 0.4375, -0.0625, 0.1235, 0.25]
    assert page.evaluate(f"{ties}.map(x => number(data.metrics[0], x))") == [f"{x:.3f}" for x in ties]
    page.select_option("#targets-group", label="Occlusion (1)")
    assert column(page, "targets", 1) == ["Matrix"]
    assert page.locator(".tagged details", has_text="Occlusion").locator("a").all_text_contents() == [
        "Matrix"
    ]
    page.locator("#targets").get_by_role("link", name="Matrix").click()
    page.wait_for_selector("#target h2:text('Matrix')")
    assert page.locator(".lane[data-tracker] > :last-child").all_text_contents() == [
        "never",
        "61 to 100",
        "11 to 100",
    ]
    assert page.locator("#pictures figcaption").first.inner_text() == "Frame 11: lost by bad"
    small = page.locator("#pictures .picture").first
    width = small.bounding_box()["width"]
    small.click()
    assert page.locator("dialog .picture").bounding_box()["width"] > 2 * width
    assert page.locator("dialog [data-tracker='2'] rect").first.get_attribute("y") == "34"
    assert page.evaluate("createImageBitmap($('dialog image')).then(image => image.width)") == 64


def test_losses_cover_every_seed_and_confidence_is_drawn(opened, data, out, tmp_path):
    extra = """
    class Unlucky(Finder):
        def update(self, frame):
            self.is_lost = random.random() < 0.5 if self.frames == 1 else self.is_lost
            box = super().update(frame)
            self.confidence = 1 / self.frames
            return (box[0], 40, 5, 5) if self.is_lost else box
    """
    tracker = f"{write_tracker(tmp_path, extra)}:Unlucky"
    succeed("track", tracker, "--data", data, "--seq", "Short", "--repeats", 4, "--out", out, "--jobs", 1)
    lost = succeed("eval", out, "--data", data, "--format", "json").json["trackers"]["Unlucky"]["targets"][
        "Short"
    ]
    assert 0 < lost["seeds_lost"] < 4
    page = opened(out, "--data", data)
    assert f"in {lost['seeds_lost']} of 4 seeds" in page.inner_text("#lanes")
    assert (page.locator(".seeds rect").count(), page.locator(".confidence").count()) == (
        lost["seeds_lost"],
        4,
    )


def test_a_damaged_frame_costs_only_its_own_picture(opened, results, tmp_path):
    (tmp_path / "otb" / "Deer" / "img" / "0011.png").write_bytes(b"not an image")
    page = opened(*results)
    assert page.locator("#pictures figcaption").all_text_contents() == [f"Frame 61: lost by {AWKWARD}, bad"]
    assert "0011.png" in page.inner_text("#target-notes")
    assert str(tmp_path) not in page.content()


def test_long_names_on_a_dark_phone(opened, results, out):
    for number in (1, 2):
        for target, frames in (("Deer", 71), ("Matrix", 100)):
            write_rows(out / LONG.format(number) / f"{target}.txt", walk(frames) + number)
    page = opened(*results, viewport={"width": 375, "height": 700}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 23, 27)"
    assert len(set(page.locator(".chart").first.locator("li .name").all_text_contents())) == 5
    assert page.locator(".plot").first.bounding_box()["width"] > 340
    assert min(page.locator(part).first.bounding_box()["height"] for part in (".plot text", "li .name")) > 11
    score = page.locator("#leaderboard td").first.bounding_box()
    assert score["x"] + score["width"] < 375
    page.evaluate("$('#leaderboard .scroll').scrollLeft = 999")
    assert page.locator("#leaderboard tbody th").first.bounding_box()["x"] > 0
    page.click("#theme")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_thirty_trackers_of_which_most_have_only_curves(opened, oracle, otb_truth, tmp_path):
    page = opened(oracle / "results" / "KCF", oracle / "curves", "--data", otb_truth, "--set", "otb2013")
    assert (page.locator(".plot").first.locator("polyline").count(), len(column(page, "targets", 1))) == (
        30,
        51,
    )
    assert page.locator(".chart").first.locator("li").all_text_contents()[1:3] == ["KCF0.514", "SCM0.499"]
    assert page.locator("#targets th[data-tracker]").count() == 30
    assert "saved curves, which hold no boxes: SCM, Struck" in page.inner_text("#target-notes")
    assert (tmp_path / "report.html").stat().st_size < 1e6


def test_lasot_s_280_targets_stay_on_a_short_page(opened, sets):
    page = opened(sets / "lasot" / "results", "--data", sets / "lasot" / "dataset", "--no-frames")
    assert (len(column(page, "targets", 1)), page.evaluate("document.body.scrollHeight") < 4000) == (
        280,
        True,
    )
    assert "Normalised precision plot" in page.inner_text("#charts")
    page.fill("#search", "zebra")
    assert len(column(page, "targets", 1)) == 4
