"""The 100 OTB targets, as `sequences.yaml` describes them."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from otbrun.sequences.names import plain, set_named

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Entry:
    """One target. The head of `sequences.yaml` explains the fields."""

    name: str
    folder: str
    truth: str
    frames: Sequence[int]
    sets: Sequence[str]
    attributes: Sequence[str]
    attributes_2013: Sequence[str] = ()
    curve_index: int | None = None
    tre_omit: Sequence[Sequence[int]] = ()
    tre_starts: Sequence[int] = ()
    tre_last_2015: int | None = None


@cache
def _document() -> dict[str, Any]:
    packaged = Path(__file__).with_name("sequences.yaml")
    path = packaged if packaged.exists() else Path(__file__).parents[2] / "sequences.yaml"
    return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def catalogue() -> dict[str, Entry]:
    """Return every target by its name."""
    return {name: Entry(name, **fields) for name, fields in _document()["targets"].items()}


def members(set_name: str) -> list[str]:
    """Name the targets of a set, or of `ci`, the subset of the regression gate."""
    if plain(set_name) == "ci":
        return list(_document()["ci_subset"])
    key = set_named(set_name)
    return [name for name, entry in catalogue().items() if key in entry.sets]


def chosen_set(set_name: str) -> list[str]:
    """Name the targets of the set that a user asked for, and say what an ambiguous name was taken for."""
    if plain(set_name) == "otb50":
        log.warning("otb50 means otb2013, the 51 targets of 2013; the 50 targets of 2015 are tb50")
    return members(set_name)
