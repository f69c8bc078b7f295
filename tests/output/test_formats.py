import csv
import io

import pytest
from helpers import succeed, walk, write_rows

AWKWARD = "=a_b|<i>&$1$%"


@pytest.fixture
def printed(data, out):
    for name, shift in ((AWKWARD, 0), ("[b]", 2)):
        for target, frames in (("Long", 30), ("Short", 22)):
            write_rows(out / name / f"{target}.txt", walk(frames) + shift)
    return lambda form, *options: succeed("eval", out, "--data", data, "--format", form, *options).out


@pytest.mark.parametrize("form", ["table", "json", "csv", "markdown", "latex"])
def test_every_format_names_its_coverage_and_gives_the_score(printed, form):
    assert "data (not OTB), 2 targets, OPE" in printed(form)
    assert "0.952" in printed(form)


def test_csv_is_one_table_whose_names_are_no_formulas(printed):
    rows = list(csv.DictReader(io.StringIO(printed("csv"))))
    assert [(row["scope"], row["name"]) for row in rows[1:3]] == [("overall", "all"), ("target", "Long")]
    assert rows[0]["tracker"] == f"'{AWKWARD}"
    assert float(rows[1]["auc_difference"]) < 0


def test_names_stay_text_in_latex_and_markdown(printed):
    latex = printed("latex", "--by", "overall,target")
    assert r"=a\_b\textbar{}\textless{}i\textgreater{}\&\$1\$\%" in latex
    assert "{}[b]" in latex
    assert r"| =a\_b\|\<i\>\&\$1\$% " in printed("markdown")


def test_a_breakdown_shows_the_chosen_metric(printed):
    lines = printed("table", "--by", "target", "--metric", "mean_error").splitlines()
    assert lines[3].split() == ["Long", "0.0", "4.1"]
