"""What the API's functions share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


Names = str | Sequence[str] | None


def table_of(rows: Sequence[Any]) -> DataFrame:
    import pandas

    return pandas.DataFrame(rows)
