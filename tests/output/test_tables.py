"""What `eval` prints."""

import csv
import io
import re

import pytest
from helpers import otbrun, succeed, walk, write_rows

import otbrun as api

AWKWARD = "=a_b|<i>&$1$%"


@pytest.fixture
def printed(data, out):
    for name, shift in ((AWKWARD, 0), ("[b]", 2), ("c", 4)):
        for target, frames in (("Long", 30), ("Short", 22)):
            write_rows(out / name / f"{target}.txt", walk(frames) + shift)
    return lambda form, *options: succeed("eval", out, "--data", data, "--format", form, *options).out


def cells(text):
    return [re.split(r" {2,}", line.strip()) for line in text.splitlines()]


def names(text):
    return [row[0] for row in cells(text)[3:6]]


@pytest.mark.parametrize("form", ["table", "json", "csv", "markdown", "latex"])
def test_every_format_names_its_coverage_and_gives_the_score(printed, form):
    assert "data (not OTB), 2 targets, OPE" in printed(form)
    assert "0.952" in printed(form)


def test_csv_is_one_table_whose_names_are_no_formulas(printed):
    rows = list(csv.DictReader(io.StringIO(printed("csv", "--label", "c=+ours"))))
    assert [(row["scope"], row["name"]) for row in rows[2:4]] == [("overall", "all"), ("target", "Long")]
    assert rows[0]["tracker"] == f"'{AWKWARD}"
    assert (rows[2]["tracker"], rows[2]["label"], rows[2]["fps"]) == ("c", "'+ours", "")
    assert float(rows[1]["auc_difference"]) < 0


def test_names_stay_text_in_latex_and_markdown(printed):
    latex = printed("latex", "--by", "overall,target", "--label", "c=λ--Ω")
    assert r"=a\_b\textbar{}\textless{}i\textgreater{}\&\$1\$\%" in latex
    assert "{}[b]" in latex
    assert r"$\lambda$-{}-$\Omega$" in latex
    assert r"| =a\_b\|\<i\>\&\$1\$% " in printed("markdown")


def test_a_note_that_asks_gets_no_full_stop(printed, out):
    write_rows(out / "c" / "Long.txt", walk(30) + 40)
    assert printed("table", "--by", "overall").endswith("?\n")


def test_a_breakdown_shows_the_chosen_metric(printed):
    assert cells(printed("table", "--by", "target", "--metric", "mean_error"))[3] == [
        "Long",
        "0.0",
        "4.1",
        "8.2",
    ]


def test_the_best_is_bold_and_the_second_underlined_whichever_way_is_better(printed):
    options = ["--by", "overall", "--columns", "mean_error,success,auc", "--percent"]
    rows = [row.split("&")[1:] for row in printed("latex", *options).replace(" ", "").split(r"\\")[1:4]]
    assert rows[0][-3:] == [r"\textbf{0.0}", r"\textbf{100.0}", r"\textbf{95.2}"]
    assert rows[1] == [r"\underline{4.1}", r"\textbf{100.0}", r"\underline{58.6}"]
    assert rows[2] == ["8.2", r"\underline{3.9}", "40.3"]
    assert re.findall(r"\*\*([\d.]+)\*\*", printed("markdown", *options)) == ["0.0", "100.0", "95.2", "100.0"]


def test_rows_come_in_the_chosen_order(printed, style):
    assert names(printed("table", "--reverse")) == ["c", "[b]", AWKWARD]
    assert names(printed("table", "--order", "...,[b]")) == [AWKWARD, "c", "[b]"]
    paper = style("order: [C]\ntrackers:\n  c: Ours w/o scale\n  absent: Other")
    assert names(printed("table", *paper)) == ["Ours w/o scale", AWKWARD, "[b]"]
    assert names(printed("table", *paper, "--sort", "mean_error")) == [AWKWARD, "[b]", "Ours w/o scale"]
    assert names(printed("table", "--sort", "name", "--label", f"{AWKWARD}=z=1")) == ["[b]", "c", "z=1"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--columns", "precison"], "did you mean precision"),
        (["--metric", "ao"], "no metric ao"),
        (["--label", "cc=Ours"], "did you mean c"),
        (["--label", "c"], "NAME=TEXT"),
        (["--label", "c=[b]"], "shown as [b]"),
        (["--highlight", "nobody"], "no tracker nobody"),
        (["--format", "csv", "--percent"], "fractions"),
    ],
)
def test_a_wrong_choice_is_refused(printed, data, out, options, message):
    assert message in otbrun("eval", out, "--data", data, *options).refusal()


def test_parameters_that_differ_are_columns(finder, data, out):
    succeed("track", finder, "--grid", "noise=0,9", "--data", data, "--out", out, "--jobs", 1)
    header, _, best, worst = cells(succeed("eval", out, "--data", data).out)[1:5]
    assert (header[:3], best[1:3], worst[1]) == (["Tracker", "noise", "AUC"], ["0", "0.952"], "9")
    rows = csv.DictReader(io.StringIO(succeed("eval", out, "--data", data, "--format", "csv").out))
    assert [row["noise"] for row in rows] == ["0", "9", "0", "0", "9", "9"]
    assert api.evaluate(out, data).noise.tolist() == [0, 9]


@pytest.fixture
def two_sets(sets):
    folders = [sets / "uav20l", sets / "got10k"]
    data = ["--data", folders[0] / "dataset", "--data", folders[1] / "dataset" / "val"]
    return ["eval", *(folder / "results" for folder in folders), *data, "--trackers", "KCF,run_a"]


def test_several_data_sets_give_a_main_table_with_each_one_s_columns(two_sets):
    scores = [entry["trackers"] for entry in succeed(*two_sets, "--format", "json").json["datasets"]]
    kcf = [f"{scores[0]['KCF'][key]:.3f}" for key in ("auc", "precision")]
    run = [f"{scores[1]['run_a'][key]:.3f}" for key in ("ao", "sr50", "sr75")]
    groups, header, _, *rows = cells(succeed(*two_sets).out)[1:6]
    assert (groups, header[1:]) == (
        ["UAV20L", "GOT-10k val"],
        ["AUC", "Precision", "AO", "SR 0.5", "SR 0.75"],
    )
    assert rows == [["KCF", *kcf, "-", "-", "-"], ["run_a", "-", "-", *run]]
    assert "| GOT-10k val AO |" in succeed(*two_sets, "--format", "markdown").out
    first, second = csv.DictReader(io.StringIO(succeed(*two_sets, "--format", "csv").out))
    assert (first["GOT-10k val ao"], float(second["GOT-10k val ao"])) == ("", scores[1]["run_a"]["ao"])


def test_latex_is_in_booktabs_and_a_long_table_is_continued(two_sets, oracle, otb_truth, style):
    main = succeed(*two_sets, "--format", "latex").out
    assert r"& \multicolumn{2}{c}{UAV20L} & \multicolumn{3}{c}{GOT-10k val} \\" in main
    assert re.findall(r"\\\w+rule\S*", main) == [
        r"\toprule", r"\cmidrule(lr){2-3}", r"\cmidrule(lr){4-6}", r"\midrule", r"\bottomrule",
    ]  # fmt: skip
    paper = style("highlight: KCF\ntrackers:\n  KCF: {latex: 'KCF$_2$'}")
    options = ["--data", otb_truth, "--set", "otb2013", "--published", "--by", "overall", "--format", "latex"]
    long = succeed("eval", oracle / "results" / "KCF", *options, *paper).out
    assert (long.count(r"\begin{table}"), long.count(r"\label"), long.count("continued")) == (2, 1, 1)
    assert re.search(r"\\textbf\{KCF\$_2\$\} +& +0.514 & +0.740 ", long)
    assert re.search(r"SCM\\textsuperscript\{\\dag\} +& +0.499", long)
