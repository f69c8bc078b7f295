"""`track` and `trackers`."""

import json
from typing import Any

import click

from otbrun.cli import options
from otbrun.errors import InputError

_LONGEST_TIMEOUT = 10**6


@click.command()
@click.argument("trackers", nargs=-1, metavar="TRACKER...")
@options.selection
@click.option("--out", default="results", metavar="DIR", help="Boxes go to DIR/<tracker>/<Target>.txt.")
@click.option(
    "--param", multiple=True, metavar="KEY=VALUE", help="Set a parameter; TRACKER.KEY sets one tracker's."
)
@click.option("--seed", default=0, metavar="N", help="The first seed.")
@click.option("--repeats", default=1, metavar="N", help="How many seeds to run.")
@options.jobs
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option("--name", help="The tracker's folder, if not its own name.")
@click.option("--force", is_flag=True, help="Run again, and move the results in the way to .replaced/.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, _LONGEST_TIMEOUT, min_open=True),
    metavar="SECONDS",
    help="Fail a run that takes longer.",
)
@click.option(
    "--video", metavar="FILE", help="Track a clip of your own, with tpcf unless you name a tracker."
)
@click.option("--box", type=options.CommaList(click.FLOAT, "X,Y,W,H"), help="The clip's first box, 1-based.")
def track(param: tuple[str, ...], **arguments: Any) -> int:
    """Run trackers and write their boxes.

    A TRACKER is a name from `otbrun trackers`, file.py:Class, package.module:Class, got10k:file.py:Class or
    trax:COMMAND. Repeating a command resumes it.
    """
    from otbrun.runner.tracking import run_trackers

    statuses = {
        report.status for report in run_trackers(params=dict(map(_parse_parameter, param)), **arguments)
    }
    return 2 if "unreadable" in statuses else 1 if "failed" in statuses else 0


@click.command()
@click.argument("names", nargs=-1, metavar="[TRACKER]...")
def trackers(names: tuple[str, ...]) -> None:
    """List the trackers and their parameters."""
    from otbrun.trackers.listing import tracker_help

    click.echo(tracker_help(names))


def _parse_parameter(text: str) -> tuple[str, Any]:
    """Read `KEY=VALUE`. A value is a number, true, false, none or JSON if it can be, and else text.

    >>> [_parse_parameter(text)[1] for text in ("a=3", "a=.5", "a=True", "a=[1, 2]", 'a="3"', "a=net.pth")]
    [3, 0.5, True, [1, 2], '3', 'net.pth']
    """
    key, equals, value = (part.strip() for part in text.partition("="))
    if not key or not equals:
        raise InputError(f"--param {text}: expected KEY=VALUE")
    words = {"true": True, "false": False, "none": None}
    if value.lower() in words:
        return key, words[value.lower()]
    for parse in (int, float, json.loads):
        try:
            return key, parse(value)
        except ValueError:
            continue
    return key, value
