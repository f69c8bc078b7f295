"""Real data is found through environment variables; tests that need it are skipped without it."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def folder_from(variable):
    if not os.environ.get(variable):
        (pytest.fail if os.environ.get("OTBRUN_REQUIRE_ALL") else pytest.skip)(f"{variable} is not set")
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
