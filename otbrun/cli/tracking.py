"""`track` and `trackers`."""

import json
import re
from collections.abc import Callable
from dataclasses import Field, fields
from typing import Any

import click

from otbrun.cli import options
from otbrun.errors import InputError
from otbrun.runner.options import TrackOptions

_TYPES: dict[str, click.ParamType] = {"integer": click.INT, "number": click.FLOAT}
_FLAGS = {"params": ["--param"], "jobs": ["--jobs", "-j"]}
_PIECE = re.compile(r'"(?:\\.|[^"\\])*"|.', re.DOTALL)


def _own_options[Command: Callable[..., Any]](command: Command) -> Command:
    for option in reversed(fields(TrackOptions)):
        if option.metadata["help"]:
            command = _click_option(option)(command)
    return command


def _click_option[Command: Callable[..., Any]](option: Field[Any]) -> Callable[[Command], Command]:
    facts, item = option.metadata, _TYPES.get(option.metadata["kind"], click.STRING)
    form: dict[str, Any] = {"type": item, "default": option.default, "metavar": facts["metavar"]}
    if facts["kind"] == "flag":
        form = {"is_flag": True}
    elif facts["kind"] == "settings" or (facts["many"] and item is click.STRING):
        form |= {"multiple": True, "default": (), "show_default": False}
    elif facts["many"]:
        form |= {"type": options.CommaList(item, facts["metavar"]), "show_default": False}
    return click.option(
        *_FLAGS.get(option.name, [f"--{option.name}"]), option.name, help=facts["help"], **form
    )


@click.command()
@click.argument("trackers", nargs=-1, metavar="TRACKER...")
@options.selection
@options.dataset
@_own_options
def track(params: tuple[str, ...], grid: tuple[str, ...], **others: Any) -> int:
    """Run trackers and write their boxes.

    A TRACKER is a name from `otbrun trackers`, file.py:Name or package.module:Name, where Name is a class or
    a function that returns a tracker. Put got10k:, pytracking: or pysot: before one that follows that
    toolkit's contract. trax:COMMAND is a program. Repeating a command resumes it.
    """
    from otbrun.runner.command import run_command

    fixed = {key: _value(text) for key, text in _pairs("--param", params).items()}
    swept = {key: list(map(_value, _items(text))) for key, text in _pairs("--grid", grid).items()}
    statuses = {report.status for report in run_command(TrackOptions(params=fixed, grid=swept, **others))}
    return 2 if "unreadable" in statuses else 1 if "failed" in statuses else 0


@click.command()
@click.argument("names", nargs=-1, metavar="[TRACKER]...")
def trackers(names: tuple[str, ...]) -> None:
    """List the trackers and their parameters."""
    from otbrun.trackers.listing import tracker_help

    click.echo(tracker_help(names))


def _pairs(option: str, texts: tuple[str, ...]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in texts:
        key, equals, value = (part.strip() for part in text.partition("="))
        if not key or not equals:
            raise InputError(f"{option} {text}: expected KEY=VALUE")
        if key in pairs:
            raise InputError(f"{option} {key} is given twice; expected it once, or --grid {key}=A,B for both")
        pairs[key] = value
    return pairs


def _items(text: str) -> list[str]:
    """Split at the commas outside JSON's brackets and quotes.

    >>> _items('1, [2, 3], "a,b",')
    ['1', '[2, 3]', '"a,b"']
    """
    items, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        items[-1:] = [items[-1], ""] if piece == "," and not depth else [items[-1] + piece]
    return [item.strip() for item in items if item.strip()]


def _value(text: str) -> Any:
    """Read a number, true, false, none or JSON if it can be, and else text.

    >>> [_value(text) for text in ("3", ".5", "True", "[1, 2]", '"3"', "net.pth")]
    [3, 0.5, True, [1, 2], '3', 'net.pth']
    """
    words = {"true": True, "false": False, "none": None}
    if text.lower() in words:
        return words[text.lower()]
    for parse in (int, float, json.loads):
        try:
            return parse(text)
        except ValueError:
            continue
    return text
