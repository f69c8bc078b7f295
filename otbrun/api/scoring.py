"""`evaluate` and `export`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from otbrun.api.common import Names, table_of
from otbrun.cores import cores_to_use
from otbrun.errors import InputError
from otbrun.files import PathLike, Paths, as_path

if TYPE_CHECKING:
    from pandas import DataFrame

    from otbrun.scoring.evaluation import Evaluation

VIEWS = ("overall", "attribute", "target", "losses")


def evaluate(
    results: Paths,
    data: PathLike | None = None,
    *,
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    trackers: Sequence[str] = (),
    published: bool = False,
    by: Literal["overall", "attribute", "target", "losses"] = "overall",
) -> DataFrame:
    """Score results, best first. The index is the tracker, with the attribute or the target if `by` asks."""
    from otbrun.output.formats import score_rows

    if by not in VIEWS:
        raise InputError(f"by={by!r}: expected overall, attribute, target or losses")
    document = evaluation(results, data, set_name, seq, protocol, published, trackers=trackers).document()
    rows = [
        {k: float("nan") if v is None else v for k, v in row.items()} for row in score_rows(document, [by])
    ]
    if not rows:
        raise InputError("no attribute has two of these targets")
    table = table_of(rows).drop(columns="scope")
    if by == "overall":
        return table.drop(columns="name").set_index("tracker")
    return table.set_index(["tracker", "name"]).rename_axis(["tracker", "target" if by == "losses" else by])


def export(
    results: Paths,
    data: PathLike | None = None,
    *,
    out: PathLike,
    format: Literal["got10k", "mat"],
    set_name: str | None = None,
    seq: Names = None,
    protocol: str = "ope",
    force: bool = False,
) -> list[Path]:
    """Write results for got10k or for the official MATLAB toolkit, and return the files."""
    from otbrun.results.collection import Collection
    from otbrun.results.export import export_results

    return export_results(Collection(results, data, set_name, seq, protocol), as_path(out), format, force)


def evaluation(
    results: Paths,
    data: PathLike | None,
    set_name: str | None,
    seq: Names,
    protocol: str,
    published: bool = False,
    jobs: int | None = None,
    trackers: Sequence[str] = (),
) -> Evaluation:
    """Find and score results: the first step of every command that shows them."""
    from otbrun.results.collection import Collection
    from otbrun.scoring.evaluation import evaluate_collection

    collection = Collection(results, data, set_name, seq, protocol, trackers)
    return evaluate_collection(collection, published=published, jobs=cores_to_use(jobs))
