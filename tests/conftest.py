"""Real data is found through environment variables; tests that need it are skipped without it."""

import os
from pathlib import Path

import pytest
from helpers import write_sequence, write_tracker
from hypothesis import settings

from otbrun.cores import ONE_THREAD

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


os.environ.update(ONE_THREAD)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("OTBRUN_REQUIRE_ALL"):
        report.outcome, report.longrepr = (
            "failed",
            f"skipped, but OTBRUN_REQUIRE_ALL is set: {report.longrepr}",
        )
    return report


def folder_from(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable]).resolve()


@pytest.fixture(scope="session")
def otb_root():
    """OTB sequences in the official layout."""
    return folder_from("OTB_ROOT")


@pytest.fixture(scope="session")
def otb_tuning():
    """Sequences as one video beside its ground truth."""
    return folder_from("OTB_TUNING")


@pytest.fixture(scope="session")
def otb_truth():
    """The ground truth of all 100 targets."""
    return folder_from("OTB_TRUTH")


@pytest.fixture(scope="session")
def oracle():
    """Other trackers' results with their official scores."""
    return folder_from("OTB_ORACLE")


@pytest.fixture(scope="session")
def sets():
    """Labels, other people's results and official scores for the other data sets."""
    return folder_from("OTB_SETS")


@pytest.fixture
def data(tmp_path):
    """Two small sequences of a moving square."""
    write_sequence(tmp_path / "data" / "Long", 30)
    write_sequence(tmp_path / "data" / "Short", 22)
    return tmp_path / "data"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def finder(tmp_path):
    """The name of a user's tracker that follows the square."""
    return f"{write_tracker(tmp_path)}:Finder"
