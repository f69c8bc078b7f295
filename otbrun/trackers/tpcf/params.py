"""The settings of `tpcf`."""

from dataclasses import dataclass
from typing import ClassVar

from otbrun.errors import InputError
from otbrun.trackers.parameters import Parameters, parameter


@dataclass(frozen=True)
class TensorCorrelationParams(Parameters):
    """Chosen on the tuning clips. A part is switched off by 0 or false."""

    revision: ClassVar[int] = 4

    cells: int = parameter(38, "Cells along the search window. More is finer and slower.", between=(16, 96))
    search_area: float = parameter(
        4.2, "The window's side over the target's. More follows faster motion, more coarsely.", between=(2, 8)
    )
    gradients: bool = parameter(True, "Add 31 channels of gradient histograms to the tensor.")
    atoms: int = parameter(10, "Atoms of the patch dictionary. Each gives two channels.", between=(0, 64))
    sparsity: float = parameter(0.3, "λ of the patch codes. More leaves fewer non-zeros.", between=(0, 1))
    colours: int = parameter(8, "Atoms of the colour dictionary. Each gives a channel.", between=(0, 32))
    rank: int = parameter(
        22, "Channels that the mode-1 subspace keeps; 0 keeps all. Fewer is faster.", between=(0, 192)
    )
    label_width: float = parameter(
        0.066,
        "σ of the wanted response over the target's side. More tolerates deformation.",
        between=(0.01, 0.5),
    )
    learning_rate: float = parameter(
        0.018, "A new frame's weight among the filter's samples. More adapts faster.", between=(0, 1)
    )
    damping: float = parameter(
        0.12, "The penalty on the filter's size. More learns less of faint detail.", between=(0.001, 100)
    )
    histogram_weight: float = parameter(
        16.0, "How much the target's colours raise the filter's response.", between=(0, 100)
    )
    momentum: float = parameter(
        0.5, "The share of the recent speed by which the window leads.", between=(0, 1)
    )
    memory: bool = parameter(True, "Search for a lost target beyond the window.")
    regression: bool = parameter(True, "Correct the box's centre and shape by what the first frame taught.")
    scale: bool = parameter(True, "Follow the target's size.")
    aspect: bool = parameter(True, "Let the regression correct the ratio of its width to its height.")
    rotation: bool = parameter(True, "Follow its rotation in the image plane.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.gradients or self.atoms or self.colours):
            raise InputError("parameters gradients, atoms and colours: at least one must be on")
