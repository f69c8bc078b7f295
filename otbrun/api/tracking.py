"""`track`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from otbrun.api.common import Names, table_of
from otbrun.files import PathLike

if TYPE_CHECKING:
    from pandas import DataFrame


def track(
    trackers: str | type | Sequence[str | type] = (),
    data: PathLike | None = None,
    *,
    out: PathLike = "results",
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    params: Mapping[str, Any] | None = None,
    seed: int = 0,
    repeats: int = 1,
    jobs: int | None = None,
    scheduler: str | None = None,
    name: str | None = None,
    force: bool = False,
    timeout: float | None = None,
    video: PathLike | None = None,
    box: Sequence[float] | None = None,
) -> DataFrame:
    """Run trackers, given as on the command line or as classes, and return one row for each run.

    A run that fails does not raise: its `status` and `problem` say so, and `evaluate` refuses to skip it.
    `box` is 1-based, like the files.
    """
    trackers = [trackers] if isinstance(trackers, str | type) else trackers
    options = dict(locals())
    from otbrun.runner.tracking import run_trackers

    return table_of(run_trackers(**options))
