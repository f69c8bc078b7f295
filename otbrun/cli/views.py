"""`plot`, `report` and `render`."""

import logging
from typing import Any

import click

from otbrun.api import views as api
from otbrun.cli import options
from otbrun.errors import counted
from otbrun.output.figures.hurry import hurry

log = logging.getLogger(__name__)

_column = click.option("--column", is_flag=True, help="Fit one column of a two-column paper.")


@click.command()
@options.tracker_selection
@options.published
@click.option("--out", default="plots", metavar="DIR")
@click.option(
    "--figure",
    "figures",
    type=options.CommaList(options.choice(api.FIGURES), "KIND,..."),
    default=",".join(api.USUAL_FIGURES),
    help="Which to draw. There are also `grid`, all attributes on a page, `radar`, and `frames`, each "
    "target's timeline.",
)
@click.option(
    "--format",
    "formats",
    type=options.CommaList(options.choice(api.IMAGE_FORMATS), "FORMAT,..."),
    default=",".join(api.IMAGE_FORMATS),
)
@click.option(
    "--top",
    type=click.IntRange(1),
    metavar="N",
    help="Show each plot's N best curves.  [default: all; 10 in the grid, the radar and a column]",
)
@_column
@options.naming
@options.percent
@options.force
@options.jobs
def plot(**arguments: Any) -> None:
    """Draw success and precision plots, and more."""
    hurry()
    log.info("wrote %s to %s", counted(len(api.plot(**arguments)), "file"), arguments["out"])


@click.command()
@options.tracker_selection
@options.published
@click.option("--out", default="report.html", metavar="FILE")
@click.option(
    "--frames/--no-frames", default=True, help="Show the frames on which trackers lost each target."
)
@options.naming
@options.percent
@options.force
@options.jobs
def report(**arguments: Any) -> None:
    """Write one HTML page that works offline."""
    hurry()
    log.info("wrote %s", api.report(**arguments))


def _frames(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> Any:
    """Return one list of numbers, or a list for each target that is named."""
    numbers, chosen = options.CommaList(click.INT, "N,N,..."), dict[str, list[int]]()
    for name, _, listed in (value.rpartition(":") for value in values):
        chosen.setdefault(name.strip(), []).extend(numbers.convert(listed, param, ctx))
    if "" in chosen and len(chosen) > 1:
        raise click.BadParameter("expected a target's name before each list, or before none")
    return chosen.get("", chosen or None)


@click.command()
@options.tracker_selection
@click.option(
    "--frames",
    multiple=True,
    callback=_frames,
    metavar="[TARGET:]N,N,...",
    help="Draw a figure of these image numbers. Repeat it for a row for each target.",
)
@click.option(
    "--out",
    metavar="FILE",
    help="An .mp4, or a .pdf, .png or .svg.  [default: <Target>-boxes.mp4 or .png; qualitative.pdf]",
)
@click.option("--video", metavar="PATH", help="Draw on a clip of your own, tracked with `track --video`.")
@click.option("--truth/--no-truth", default=True, help="Draw the ground truth, in white.")
@_column
@options.naming
@options.force
def render(**arguments: Any) -> None:
    """Draw trackers' boxes on sequences."""
    hurry()
    log.info("wrote %s", api.render(**arguments))
