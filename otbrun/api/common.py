"""What the API's functions share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from otbrun.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame


type Names = str | Sequence[str] | None
type Labels = Mapping[str, str] | Sequence[str]
"""By tracker, or as NAME=TEXT."""


def listed(names: Names) -> list[str]:
    found = [] if names is None else list(names) if isinstance(names, list | tuple) else [names]
    if not all(isinstance(name, str) for name in found):
        raise InputError(f"{names!r}: expected a name or a list of names")
    return list(map(str, found))


def table_of(rows: Sequence[Any]) -> DataFrame:
    import pandas

    return pandas.DataFrame(rows)
