"""`eval` and `export`."""

import logging
from pathlib import Path
from typing import Any

import click

from otbrun.api import scoring as api
from otbrun.cli import options
from otbrun.errors import MissingResultError, counted

log = logging.getLogger(__name__)

_METRICS = ("auc", "precision", "success", "mean_overlap", "mean_error", "fps")


@click.command("eval")
@options.results
@options.selection
@options.trackers
@click.option(
    "--format", "form", type=options.choice(["table", "json", "csv", "markdown", "latex"]), default="table"
)
@click.option(
    "--by",
    type=options.CommaList(options.choice(api.VIEWS), "VIEW,..."),
    default=(),
    show_default=False,
    help="overall, attribute, target or losses.  [default: the first two; for one tracker, three]",
)
@click.option(
    "--metric", type=options.choice(_METRICS), default="auc", help="What several trackers' breakdowns show."
)
@click.option("--published", is_flag=True, help="Add published trackers, on the same targets.")
@click.option(
    "--baseline", type=Path, metavar="FILE", help="Exit 1 if scores fell from this --format json output."
)
@click.option(
    "--tolerance",
    type=click.FloatRange(0, 1),
    help="How far a score may fall.  [default: 0.01 for the mean and 0.05 for a target, "
    "or more if the baseline's seeds spread]",
)
@click.option(
    "--target-tolerance", type=click.FloatRange(0, 1), help="The same for single targets, if it differs."
)
@options.jobs
def evaluate(
    form: str,
    by: list[str],
    metric: str,
    baseline: Path | None,
    tolerance: float | None,
    target_tolerance: float | None,
    **arguments: Any,
) -> int:
    """Score results by the official rules.

    RESULTS is one tracker's folder or a folder of them, from otbrun, got10k, pysot, pytracking or the
    official toolkits. Only the ground truth is needed.
    """
    from otbrun.output.formats import formatted
    from otbrun.scoring.regression import compare_with_baseline, read_baseline

    before = read_baseline(baseline) if baseline else None
    try:
        document = api.evaluation(**arguments).document()
    except MissingResultError as error:
        if before is None:
            raise
        log.info("REGRESSION %s", error)
        return 1
    changes = compare_with_baseline(document, before, tolerance, target_tolerance) if before else []
    click.echo(formatted(document, form, by, metric))
    regressions = sum(change.regressed for change in changes)
    for change in sorted(changes, key=lambda change: change.regressed):
        log.info("%s", change)
    if baseline:
        log.info("%s against %s", counted(regressions, "regression"), baseline)
    return 1 if regressions else 0


@click.command()
@options.results
@options.selection
@click.option("--format", type=options.choice(["got10k", "mat"]), required=True)
@click.option("--out", metavar="DIR", required=True)
@options.force
def export(**arguments: Any) -> None:
    """Write results for got10k or the MATLAB toolkit."""
    log.info("wrote %s to %s", counted(len(api.export(**arguments)), "file"), arguments["out"])
