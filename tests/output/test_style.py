"""Style files, and the looks that follow from them."""

import pytest
from helpers import otbrun
from hypothesis import given
from hypothesis import strategies as st

from otbrun.output.looks import HIGHLIGHT, looks_for
from otbrun.output.names import shortened
from otbrun.output.report.pictures import frames_within
from otbrun.output.style import Style, chosen_style
from otbrun.output.style_file import read_style

NAMES = st.lists(st.text("abcXYZ019-_", min_size=1, max_size=8), min_size=1, max_size=12, unique=True)


def shown(look):
    return look.colour, look.dashes, look.marker


@given(NAMES)
def test_a_look_does_not_depend_on_the_rivals(names):
    together = looks_for(Style(), names)
    assert all(looks_for(Style(), [name])[name] == together[name] for name in names)
    assert HIGHLIGHT not in {look.colour for look in together.values()}


def test_a_numbered_series_differs_without_colour_and_the_built_in_trackers_by_colour():
    series = looks_for(Style(), [f"run{number}" for number in range(10, 50)]).values()
    assert len({(look.dashes, look.marker) for look in series}) == 40
    ours = looks_for(Style(), ["tpt", "apt", "mpt", "cpt", "cvt", "tpcf", "tpnet", "csrt", "kcf", "mil"])
    assert len({look.colour for look in ours.values()}) == 10


def test_a_style_file_fixes_looks_and_options_lie_over_it(style):
    file = style(
        "\ufeffhighlight: no\r\ntrackers:\r\n  1.10: {color: navy, dashes: [3, 1], marker: s, label: Old}\r\n"
        "  no:\r\n  other: {dashes: ':'}\r\n"
    )[1]
    names = ["1.10", "no", "Other"]
    looks = looks_for(chosen_style(names, file, ["1.10=New"]), names)
    assert (looks["1.10"].label, *shown(looks["1.10"])) == ("New", "#000080", (3, 1), "s")
    assert (looks["no"].colour, looks["no"].is_highlighted, looks["Other"].dashes) == (
        HIGHLIGHT,
        True,
        (1, 1.3),
    )
    assert looks_for(chosen_style(names, file, highlights=["1.10"]), names)["1.10"].colour == "#000080"
    assert read_style(style("")[1]).entries == {}


def test_letter_case_matters_only_between_two_trackers(style):
    file = style("trackers:\n  KCF: Theirs\n  kcf: OpenCV\n  caf\u00e9: Ours")[1]
    names = ["kcf", "KCF", "Cafe\u0301"]
    chosen = chosen_style(names, file, highlights=["KCF"])
    assert list(map(chosen.label, names)) == ["OpenCV", "Theirs", "Ours"]
    assert list(map(chosen.is_highlighted, names)) == [False, True, False]
    assert chosen_style(["KCF"], file).label("KCF") == "Theirs"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("trackers:\n  good:\n    colour: #ff0000", "in quotes"),
        ("trackers:\n  good: {colour: reddish}", "unknown colour reddish"),
        ("trackers:\n  good: {dashes: wavy}", "dashes wavy"),
        ("trackers:\n  good: {marker: blob}", "unknown marker"),
        ("trackers:\n  good: {lable: x}", "did you mean label"),
        ("trackers:\n  good: A\n  good: B", "line 3"),
        ("trackers: [good]", "trackers: expected"),
        ("highlite: good", "did you mean highlight"),
        ("page_width: 17cm", "inches"),
        ("percent: maybe", "true or false"),
        ("order: [a\nb: c", "line 2"),
        ("sheets: ggplt", "did you mean ggplot"),
        ("matplotlib: {font.sise: 3}", "did you mean font.size"),
        ("matplotlib: {font.size: big}", "font.size"),
        ("matplotlib: {figure.figsize: [0.3, 0.3]}", "no room"),
    ],
)
def test_a_wrong_style_file_gets_one_line(results, style, tmp_path, text, message):
    assert (
        message
        in otbrun(
            "plot", *results, *style(text), "--out", tmp_path / "plots", "--figure", "overall"
        ).refusal()
    )
    assert not (tmp_path / "plots").exists()


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["x" * 40, ""]), st.text("ab", max_size=30), st.sampled_from(["y" * 40, ""])
        )
    )
)
def test_shortened_names_stay_apart(parts):
    names = {"".join(name) for name in parts}
    assert len(set(shortened(names).values())) == len(names)


@given(st.lists(st.tuples(st.integers(1, 500), st.integers(0, 200)), max_size=8), st.integers(0, 20))
def test_each_loss_gets_a_picture(starts, to_the_end):
    spans = [(first, first + length) for first, length in starts[1:]] + [
        (30 * n, 999) for n in range(to_the_end)
    ]
    frames = frames_within(spans, 8)
    assert len(frames) <= 8
    assert all(any(first <= frame <= last for frame in frames) for first, last in spans)
