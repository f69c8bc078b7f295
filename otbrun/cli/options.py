"""Options that several commands share."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from otbrun.datasets import DATASET_HELP, SET_HELP
from otbrun.sequences.names import PROTOCOLS


class CommaList(click.ParamType):
    """Values of one type with commas between them."""

    def __init__(self, item: click.ParamType, name: str) -> None:
        self.item, self.name = item, name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> list[Any]:
        words = (
            [word.strip() for word in value.split(",") if word.strip()] if isinstance(value, str) else value
        )
        return [self.item.convert(word, param, ctx) for word in words]


def choice(words: Sequence[str]) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def _joined(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> str | None:
    return ",".join(values) if values else None


def _one_folder(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> str | None:
    if len(set(values)) > 1:
        raise click.UsageError("only `eval` takes several --data")
    return values[0] if values else None


results = click.argument("results", nargs=-1, required=True)
data = click.option(
    "--data",
    metavar="DIR",
    multiple=True,
    callback=_one_folder,
    help="A folder of sequences, or one sequence.  [default: $OTB_ROOT]",
)
dataset = click.option("--dataset", metavar="NAME", help=DATASET_HELP)
set_name = click.option("--set", "set_name", metavar="NAME", help=SET_HELP)
seq = click.option("--seq", metavar="A,B", multiple=True, callback=_joined, help="Only these sequences.")
protocol = click.option("--protocol", type=choice(PROTOCOLS), default="ope")
trackers = click.option(
    "--trackers",
    type=CommaList(click.STRING, "A,B"),
    default=(),
    show_default=False,
    help="Only these of the trackers in RESULTS.",
)
jobs = click.option("--jobs", "-j", type=int, metavar="N", help="Cores to use.  [default: all]")
published = click.option("--published", is_flag=True, help="Add published trackers, on the same targets.")
percent = click.option(
    "--percent/--fractions", default=None, help="Write 69.1 or 0.691.  [default: fractions]"
)
force = click.option(
    "--force", is_flag=True, help="Replace files that were edited, or that otbrun did not write."
)


def selection[Command: Callable[..., Any]](command: Command) -> Command:
    """--data, --set, --seq and --protocol."""
    return data(set_name(seq(protocol(command))))


def tracker_selection[Command: Callable[..., Any]](command: Command) -> Command:
    """The selection of every command that reads results."""
    return results(selection(dataset(trackers(command))))


def naming[Command: Callable[..., Any]](command: Command) -> Command:
    """--style, --label and --highlight."""
    style = click.option(
        "--style", metavar="FILE", help="A paper's labels, colours and order in YAML, or an .mplstyle."
    )
    labels = click.option(
        "--label", "labels", multiple=True, metavar="NAME=TEXT", help="Show a tracker as TEXT."
    )
    highlight = click.option(
        "--highlight", multiple=True, metavar="NAME", help="Draw it on top, bold and red."
    )
    return style(labels(highlight(command)))
