"""`plot`, `report` and `render`."""

import logging
from typing import Any

import click

from otbrun.api import views as api
from otbrun.cli import options
from otbrun.errors import counted

log = logging.getLogger(__name__)


@click.command()
@options.results
@options.selection
@options.trackers
@click.option(
    "--top", type=click.IntRange(1), metavar="N", help="Show each plot's N best curves.  [default: all]"
)
@click.option("--out", default="plots", metavar="DIR")
@click.option(
    "--figure",
    "figures",
    type=options.CommaList(options.choice(api.FIGURES), "KIND,..."),
    default=",".join(api.FIGURES[:-1]),
    help="Which to draw; `frames` adds error and overlap against frame number for each target.",
)
@click.option(
    "--format",
    "formats",
    type=options.CommaList(options.choice(api.IMAGE_FORMATS), "FORMAT,..."),
    default=",".join(api.IMAGE_FORMATS),
)
@options.force
@options.jobs
def plot(**arguments: Any) -> None:
    """Draw success and precision plots, and more."""
    log.info("wrote %s to %s", counted(len(api.plot(**arguments)), "file"), arguments["out"])


@click.command()
@options.results
@options.selection
@click.option("--out", default="report.html", metavar="FILE")
@click.option(
    "--frames/--no-frames", default=True, help="Show the frame at which each tracker lost each target."
)
@options.force
@options.jobs
def report(**arguments: Any) -> None:
    """Write one HTML page that works offline."""
    log.info("wrote %s", api.report(**arguments))


@click.command()
@options.results
@options.data
@options.seq
@click.option(
    "--frames", type=options.CommaList(click.INT, "N,N,..."), help="Draw a strip of these image numbers."
)
@click.option(
    "--out", metavar="FILE", help="An .mp4, or a .png for a strip.  [default: <Target>-boxes.mp4 or .png]"
)
@click.option("--video", metavar="FILE", help="Draw on a clip of your own, tracked with `track --video`.")
@options.force
def render(**arguments: Any) -> None:
    """Draw trackers' boxes on a sequence."""
    log.info("wrote %s", api.render(**arguments))
