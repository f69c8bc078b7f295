"""One frozen dataclass per tracker feeds `--param`, the help and the run record."""

import dataclasses
from typing import Any, ClassVar

import numpy as np

from otbrun.errors import InputError


def parameter[T: (bool, int, float, str)](
    default: T, meaning: str, *, between: tuple[float, float] | None = None, choices: tuple[str, ...] = ()
) -> T:
    """Declare a field. A number states the closed range that it may take, and a word any choices."""
    return dataclasses.field(
        default=default, metadata={"meaning": meaning, "between": between, "choices": choices}
    )


@dataclasses.dataclass(frozen=True)
class Parameters:
    """Base of the parameter sets. A subclass extends `__post_init__` with rules that span fields."""

    revision: ClassVar[int] = 1
    """Raised whenever the same parameters give other boxes, so that old runs are not taken for current."""

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = getattr(self, field.name)
            value = value.item() if isinstance(value, np.generic) else value
            if not _is_allowed(field, value):
                raise InputError(f"parameter {field.name}={value}: expected {allowed_values(field)}")
            object.__setattr__(self, field.name, float(value) if isinstance(field.default, float) else value)

    def prepare(self) -> None:
        """Get what the tracker needs from outside, such as weights: once a command, before any worker."""


def allowed_values(field: dataclasses.Field[Any]) -> str:
    """Say in words what a field accepts."""
    if isinstance(field.default, bool):
        return "true or false"
    if isinstance(field.default, str):
        return " or ".join(field.metadata["choices"]) or "text"
    low, high = field.metadata["between"]
    return f"{'an integer' if isinstance(field.default, int) else 'a number'} from {low:g} to {high:g}"


def _is_allowed(field: dataclasses.Field[Any], value: object) -> bool:
    if isinstance(field.default, str):
        return isinstance(value, str) and value in (field.metadata["choices"] or [value])
    if isinstance(field.default, bool) or isinstance(value, bool):
        return type(value) is type(field.default)
    low, high = field.metadata["between"]
    return isinstance(value, (int, type(field.default))) and low <= value <= high
