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
@click.option("--data", multiple=True, metavar="DIR")
@click.option("--dataset", multiple=True, metavar="NAME")
@click.option("--set", "set_name", multiple=True, metavar="NAME")
@options.seq
@options.protocol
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
    from otbrun.scoring.document import document_of
    from otbrun.scoring.regression import Gate

    gate = Gate(baseline, tolerance, target_tolerance) if baseline else None
    try:
        scored = api.evaluations(**arguments)
    except MissingResultError as error:
        if gate is None:
            raise
        log.info("REGRESSION %s", error)
        return 1
    changes = gate.changes(scored) if gate else []
    click.echo(formatted(document_of(scored), form, by, metric))
    regressions = sum(change.regressed for change in changes)
    for change in sorted(changes, key=lambda change: change.regressed):
        log.info("%s", change)
    if baseline:
        log.info("%s against %s", counted(regressions, "regression"), baseline)
    return 1 if regressions else 0


@click.command()
@options.results
@options.selection
@options.dataset
@options.trackers
@click.option("--format", type=options.choice(api.EXPORT_FORMATS), required=True)
@click.option("--out", metavar="PATH", required=True)
@options.force
def export(**arguments: Any) -> None:
    """Write results for got10k, the MATLAB toolkit or a server."""
    log.info("wrote %s to %s", counted(len(api.export(**arguments)), "file"), arguments["out"])
