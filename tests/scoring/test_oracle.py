"""Agreement with the official scores, on results as their authors saved them."""

import pandas as pd
import pytest
from helpers import otbrun, scores

from otbrun.datasets.otb.catalogue import ATTRIBUTES

OPE_FOLDERS = ["CSK", "DSST", "ECO", "ECO-HC", "IVT-rerun", "KCF", "MCCT-H", "SRDCF", "Struck"]


def expected(oracle, file, protocol, basis):
    table = pd.read_csv(oracle / file)
    return table[(table.protocol == protocol.upper()) & (table.basis == basis)]


def assert_targets_agree(found, table):
    table = table.set_index(["tracker", "target"])
    for name, tracker in found.items():
        for target, entry in tracker["targets"].items():
            wanted = table.loc[name, target]
            assert [entry["auc"], entry["precision"]] == pytest.approx(
                [wanted.auc, wanted.precision20], abs=1e-5
            )


def assert_means_agree(found, table):
    for name, tracker in found.items():
        wanted = table.set_index("tracker").loc[name]
        assert [tracker["auc"], tracker["precision"]] == pytest.approx(
            [wanted.auc, wanted.precision20], abs=1e-5
        )
        for code in ATTRIBUTES:
            assert tracker["attributes"][code]["auc"] == pytest.approx(wanted[f"auc_{code}"], abs=1e-5)


def test_ope_boxes_get_the_official_scores(oracle, otb_truth):
    found = scores(oracle / "results", otb_truth)
    assert {name: len(tracker["targets"]) for name, tracker in found.items()} == dict.fromkeys(
        OPE_FOLDERS, 51
    )
    assert_targets_agree(found, expected(oracle, "expected_per_target.csv", "ope", "boxes"))
    assert_means_agree(found, expected(oracle, "expected.csv", "ope", "boxes"))
    assert [name for name, tracker in found.items() if tracker["notes"]] == ["MCCT-H"]


@pytest.mark.parametrize(
    ("folder", "protocol"), [("results-tre", "tre"), ("results-sre", "sre"), ("results-tre", "ope")]
)
def test_tre_and_sre_boxes_get_the_official_scores(oracle, otb_truth, folder, protocol):
    found = scores(oracle / folder, otb_truth, "--protocol", protocol)
    assert [len(tracker["targets"]) for tracker in found.values()] == [16]
    assert_targets_agree(found, expected(oracle, "expected_per_target.csv", protocol, "boxes"))


@pytest.mark.parametrize("protocol", ["ope", "tre", "sre"])
def test_saved_curves_and_published_figures_get_the_official_scores(oracle, otb_truth, protocol):
    found = scores(oracle / "curves", otb_truth, "--protocol", protocol, "--published")
    curves = {name: tracker for name, tracker in found.items() if not tracker["published"]}
    assert (len(curves), len(found)) == (29, 29 + (53 if protocol == "ope" else 29))
    for some in (curves, {name: found[f"{name} (published)"] for name in curves}):
        assert_targets_agree(some, expected(oracle, "expected_per_target.csv", protocol, "curves"))
        assert_means_agree(some, expected(oracle, "expected.csv", protocol, "curves"))


def test_published_scores_cover_exactly_the_scored_targets(oracle, otb_root):
    finished = otbrun(
        "eval", oracle / "results" / "CSK", "--data", otb_root, "--published", "--format", "json"
    )
    found = finished.json["trackers"]
    assert finished.json["coverage"] == "OTB-2013, 17 of 51 targets, OPE"
    assert "34 targets" in finished.err
    assert [round(found[name]["auc"], 3) for name in ("SCM", "ASLA", "ECO-HC")] == [0.486, 0.343, 0.630]
    assert "OV" not in found["CSK"]["attributes"]


def test_published_trackers_can_be_picked_by_name(oracle, otb_root):
    found = scores(oracle / "results", otb_root, "--published", "--trackers", "CSK,scm")
    assert list(found) == ["SCM", "CSK"]
    assert (
        "no results of SCM"
        in otbrun("eval", oracle / "results", "--data", otb_root, "--trackers", "CSK,SCM").refusal()
    )


def test_sre_results_are_not_taken_for_ope(oracle, otb_truth):
    assert "--protocol sre" in otbrun("eval", oracle / "results-sre", "--data", otb_truth).refusal()
