"""What the two papers' parameter sets share: a square template, cut into overlapping patches."""

from dataclasses import dataclass

from otbrun.errors import InputError
from otbrun.maths.patches import patches_per_side
from otbrun.trackers.parameters import Parameters


@dataclass(frozen=True)
class PatchGridParams(Parameters):
    """A subclass declares these fields again, with its paper's values."""

    template_size: int
    patch_size: int
    patch_stride: int

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.patch_size > self.template_size:
            raise InputError(
                f"parameter patch_size={self.patch_size}: expected at most template_size={self.template_size}"
            )

    @property
    def positions(self) -> int:
        """The number of patches in a template."""
        return patches_per_side(self.template_size, self.patch_size, self.patch_stride) ** 2
