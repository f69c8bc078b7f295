"""Every expected figure of the other data sets, from real labels and results as people saved them."""

import pandas as pd
import pytest
from helpers import otbrun

from otbrun.api.selection import Selection

SETS = ["lasot", "uav123", "uav123-10fps", "uav20l", "tc128", "dtb70", "uavdt", "got10k"]
OUR_NAMES = {
    "success_auc": "auc",
    "success_at_0.5": "success",
    "precision_at_20": "precision",
    "norm_precision_at_0.2": "norm_precision",
    "sr_0.50": "sr50",
    "sr_0.75": "sr75",
    "speed_fps": "fps",
    "coverage_percent": "answered",
    "success_percent": "auc",
    "precision_percent": "precision",
    "norm_precision_percent": "norm_precision",
}


def assert_rows_agree(trackers, file):
    for row in pd.read_csv(file).itertuples():
        tracker = trackers[row.tracker]
        entry = tracker if row.scope == "overall" else tracker["attributes"][row.scope]
        found = entry[OUR_NAMES.get(row.metric, row.metric)] * (100 if row.metric.endswith("percent") else 1)
        assert found == pytest.approx(row.value, abs=row.tolerance), row
        assert (len(entry["targets"]) if entry is tracker else entry["targets"]) == row.sequences


@pytest.mark.parametrize("key", SETS)
def test_means_attributes_and_sequences(sets, key):
    split = ["--set", "val"] * (key == "got10k")
    document = otbrun(
        "eval", sets / key / "results", "--data", sets / key / "dataset", *split, "--format", "json"
    ).json
    assert document["dataset"] == key
    notes = [note for tracker in document["trackers"].values() for note in tracker["notes"]]
    assert all("S1310" in note for note in notes)  # Its saved runs do not start on its first true box.
    assert_rows_agree(document["trackers"], sets / key / "expected.csv")
    table = pd.read_csv(sets / key / "expected_per_sequence.csv", index_col=["tracker", "sequence"])
    for (tracker, target), row in table.drop(columns="length", errors="ignore").iterrows():
        entry = document["trackers"][tracker]["targets"][target]
        found = [entry[OUR_NAMES.get(metric, metric)] for metric in row.index]
        found = [-1 if value is None else value for value in found]  # As got10k marks a run without times.
        assert found == pytest.approx(row.tolist(), abs=1e-9), (tracker, target)


@pytest.mark.parametrize("key", SETS[:-1])
def test_curves(sets, key):
    scored = Selection(sets / key / "results", sets / key / "dataset").evaluation(jobs=1)
    trackers = {tracker.name: tracker for tracker in scored.trackers}
    for (tracker, curve), rows in pd.read_csv(sets / key / "expected_curves.csv").groupby(
        ["tracker", "curve"]
    ):
        assert scored.dataset.curves[curve].thresholds == pytest.approx(rows.threshold.to_numpy())
        assert trackers[tracker].curve(curve) == pytest.approx(rows.value.to_numpy(), abs=1e-9)


def test_trackingnet_counts_what_is_missing_and_says_so(sets):
    folder = sets / "trackingnet"
    finished = otbrun(
        "eval", folder / "dummy_subm.zip", "--data", folder / "dummy_GT.zip", "--format", "json"
    )
    assert_rows_agree(finished.json["trackers"], folder / "expected.csv")
    assert "no result for a9jgDU5THOU_0, which counts as all zeros" in finished.err
    assert "a8v0k4Bz_QA_0 has 432 rows for 480 frames" in finished.err
