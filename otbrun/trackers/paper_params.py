"""What the two papers' parameter sets share: a grid of patches, a lasso solver, and the switch `paper`."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any, ClassVar

from otbrun.errors import InputError
from otbrun.maths.patches import patches_per_side
from otbrun.trackers.parameters import Parameters, parameter


class _PaperDefaults(type):
    """`paper` changes only defaults. A dataclass cannot tell those from given values once it is built."""

    as_published: Mapping[str, Any]

    def __call__(cls, **given: Any) -> Any:
        return super().__call__(**{**(cls.as_published if given.get("paper") else {}), **given})


@dataclass(frozen=True)
class PaperParams(Parameters, metaclass=_PaperDefaults):
    """A subclass declares the grid's fields again, with its paper's values."""

    as_published: ClassVar[Mapping[str, Any]]
    """The defaults under `paper`."""

    template_size: int
    patch_size: int
    patch_stride: int
    paper: bool = parameter(False, "take the paper's value for each parameter not given; far slower")
    solver: str = parameter(
        "native", "the lasso solver: spams is the paper's, and slower", choices=("native", "spams")
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.patch_size > self.template_size:
            raise InputError(
                f"parameter patch_size={self.patch_size}: expected at most template_size={self.template_size}"
            )

    def prepare(self) -> None:
        if self.solver == "spams" and find_spec("spams") is None:
            raise InputError(
                f"parameter {'paper=true' if self.paper else 'solver=spams'} needs the package spams-bin, "
                "which is not installed; install it, or give solver=native for the same codes"
            )

    @property
    def positions(self) -> int:
        """The number of patches in a template."""
        return patches_per_side(self.template_size, self.patch_size, self.patch_stride) ** 2
