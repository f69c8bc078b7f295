"""`eval` and `export`."""

import logging
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from otbrun.api import scoring as api
from otbrun.api.selection import Selection
from otbrun.api.views import style_of
from otbrun.cli import options
from otbrun.datasets import DATASET_HELP, SET_HELP
from otbrun.errors import InputError, MissingResultError, counted

log = logging.getLogger(__name__)


@click.command("eval")
@options.results
@click.option(
    "--data",
    multiple=True,
    metavar="DIR",
    help="A folder of sequences, or one sequence. Several give a paper's main table.  [default: $OTB_ROOT]",
)
@click.option("--dataset", multiple=True, metavar="NAME", help=DATASET_HELP)
@click.option("--set", "set_name", multiple=True, metavar="NAME", help=SET_HELP)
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
    "--metric",
    type=str.lower,
    metavar="KEY",
    help="What several trackers' breakdowns show.  [default: what ranks them]",
)
@click.option(
    "--columns",
    type=options.CommaList(click.STRING, "KEY,..."),
    default=(),
    show_default=False,
    help="usual, all, or keys such as auc, auc_interval and fps.  [default: all; in LaTeX, usual]",
)
@click.option("--sort", type=str.lower, metavar="KEY", help="Order the rows by a metric, or by `name`.")
@click.option(
    "--order",
    type=options.CommaList(click.STRING, "A,B"),
    default=(),
    show_default=False,
    help="Or list the rows; `...` stands for the rest.",
)
@click.option("--reverse", is_flag=True, help="Turn the rows' order about.")
@options.percent
@options.naming
@options.published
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
    baseline: Path | None,
    tolerance: float | None,
    target_tolerance: float | None,
    jobs: int | None,
    **arguments: Any,
) -> int:
    """Score results by the official rules.

    RESULTS is one tracker's folder or a folder of them, from otbrun, got10k, pysot, pytracking or the
    official toolkits. Only the ground truth is needed.
    """
    from otbrun.output.tables.printing import Layout, printed
    from otbrun.scoring.regression import Gate

    layout = Layout(**{field.name: arguments.pop(field.name) for field in fields(Layout)})
    looks = {key: arguments.pop(key) for key in ("style", "labels", "highlight", "percent", "order")}
    if looks["percent"] and layout.form in ("json", "csv"):
        raise InputError(f"--percent is for tables; {layout.form.upper()} always holds fractions")
    gate = Gate(baseline, tolerance, target_tolerance) if baseline else None
    try:
        scored = Selection(**arguments).evaluations(jobs)
    except MissingResultError as error:
        if gate is None:
            raise
        log.info("REGRESSION %s", error)
        return 1
    changes = gate.changes(scored) if gate else []
    names = list(dict.fromkeys(tracker.name for each in scored for tracker in each.trackers))
    click.echo(printed(scored, layout, style_of(names, arguments["trackers"], **looks)))
    regressions = sum(change.regressed for change in changes)
    for change in sorted(changes, key=lambda change: change.regressed):
        log.info("%s", change)
    if baseline:
        log.info("%s against %s", counted(regressions, "regression"), baseline)
    return 1 if regressions else 0


@click.command()
@options.tracker_selection
@click.option("--format", type=options.choice(api.EXPORT_FORMATS), required=True)
@click.option("--out", metavar="PATH", required=True)
@options.force
def export(**arguments: Any) -> None:
    """Write results for got10k, the MATLAB toolkit or a server."""
    log.info("wrote %s to %s", counted(len(api.export(**arguments)), "file"), arguments["out"])
