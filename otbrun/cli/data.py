"""`check` and `fetch`."""

import logging
from collections import Counter
from typing import Any

import click

from otbrun.cli import options
from otbrun.datasets import FETCH_HELP

log = logging.getLogger(__name__)


@click.command()
@options.data
@options.dataset
@options.set_name
@options.seq
@options.jobs
def check(**arguments: Any) -> int:
    """List what is present, missing or damaged.

    Every frame is decoded. Exits 2 if anything is damaged, or missing from what --set or --seq names.
    """
    from otbrun.datasets.check import check_data, describe_findings

    data, findings = check_data(**arguments)
    click.echo("\n".join(describe_findings(data, findings, bool(arguments["set_name"] or arguments["seq"]))))
    return 0 if all(finding.status == "present" for finding in findings) else 2


@click.command(help=FETCH_HELP)
@options.data
@options.set_name
@options.seq
@click.option(
    "--mirror",
    multiple=True,
    metavar="URL",
    help="Get URL/<Folder>.zip, or URL if it ends in .zip, and nothing built in.",
)
@click.option(
    "--zips",
    multiple=True,
    metavar="PATH",
    help="A zip of all sequences, or a folder of zips; tried before any --mirror.",
)
def fetch(mirror: tuple[str, ...], zips: tuple[str, ...], **arguments: Any) -> int:
    from otbrun.datasets.otb.fetch import fetch_sequences

    deliveries = fetch_sequences(mirrors=zips + mirror, **arguments)
    statuses = Counter(delivery.status for delivery in deliveries)
    log.info("%s", ", ".join(f"{count} {status}" for status, count in statuses.items()))
    for delivery in deliveries:
        if delivery.status == "failed":
            log.error("%s could not be fetched: %s", delivery.sequence, delivery.detail)
    return 1 if statuses["failed"] else 0
