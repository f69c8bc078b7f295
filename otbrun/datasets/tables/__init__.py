"""Facts that come with a data set's toolkit and not with its download. Each table begins with its credit."""

import csv
from functools import cache
from pathlib import Path


def read_table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(line for line in path.read_text("utf-8").splitlines() if line[0] != "#"))


@cache
def table(name: str) -> dict[str, dict[str, str]]:
    """Return a table's rows by their sequence; none if there is no such table."""
    path = Path(__file__).with_name(f"{name}.csv")
    return {row["sequence"]: row for row in read_table(path)} if path.exists() else {}


def tags(name: str, sequence: str) -> list[str]:
    """Return the attributes that a table gives a sequence; none if it is not listed."""
    return table(name).get(sequence, {}).get("attributes", "").split()
