"""`check` and `fetch`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from otbrun.api.common import Names, table_of
from otbrun.files import PathLike, Paths

if TYPE_CHECKING:
    from pandas import DataFrame


def check(
    data: PathLike | None = None,
    *,
    dataset: str | None = None,
    set_name: str | None = None,
    seq: Names = None,
    jobs: int | None = None,
) -> DataFrame:
    """Decode every frame, and return a row for each target: present, missing or damaged, with the remedy."""
    from otbrun.datasets.check import check_data

    return table_of(check_data(data, dataset, set_name, seq, jobs)[1])


def fetch(
    data: PathLike | None = None,
    *,
    set_name: str | None = None,
    seq: Names = None,
    mirrors: Paths = (),
) -> DataFrame:
    """Get sequences, and return a row for each. `mirrors`, addresses, zips or folders, replace ours."""
    from otbrun.datasets.otb.fetch import fetch_sequences

    return table_of(fetch_sequences(data, set_name, seq, mirrors))
