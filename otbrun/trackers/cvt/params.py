"""Parameters of the voting tracker. Symbols are those of Liu et al."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from otbrun.errors import InputError
from otbrun.trackers.paper_params import PaperParams
from otbrun.trackers.parameters import parameter

_MOST_ENTRIES = 20_000_000


@dataclass(frozen=True)
class CollaborativeVotingParams(PaperParams):
    """For `cvt`. docs/cvt.md gives the reason for each value that the paper leaves open."""

    revision: ClassVar[int] = 1
    as_published: ClassVar[Mapping[str, Any]] = {
        "solver": "spams",
        "sigma_position": 6.0,  # The paper has a fixed Σ, but gives no value.
        "sigma_per_size": 0.0,
        "sigma_per_speed": 0.0,
        "even_spread": False,
        "learn_first": True,
        "occlusion_threshold": 1000.0,
    }

    particles: int = parameter(200, "N: more find fast targets, and scatter the votes", between=(1, 5000))
    sigma_position: float = parameter(
        2.0, "σx and σy, the part in pixels: larger follows faster motion, less exactly", between=(0, 500)
    )
    sigma_per_size: float = parameter(
        0.05, "σx and σy, the part in target sizes: larger follows large targets further", between=(0, 5)
    )
    sigma_per_speed: float = parameter(
        1.2, "σx and σy, the part in recent steps: 0 keeps Σ fixed, as in the paper", between=(0, 5)
    )
    sigma_scale: float = parameter(
        0.01, "σ of scale, as a share of it: larger follows faster zoom, and drifts more", between=(0, 0.5)
    )
    sigma_rotation: float = parameter(0.0, "σ of rotation in radians: above 0 follows it", between=(0, 1))
    sigma_aspect: float = parameter(
        0.0, "σ of height / width, as a share of it: above 0 follows stretching", between=(0, 0.5)
    )
    sigma_skew: float = parameter(0.0, "σ of skew: above 0 follows shear", between=(0, 1))
    even_spread: bool = parameter(True, "cover the Gaussian evenly; false draws positions independently")
    template_size: int = parameter(32, "side of the template: larger sees finer detail", between=(4, 128))
    patch_size: int = parameter(16, "side of a patch: larger is less local", between=(2, 64))
    patch_stride: int = parameter(8, "step between patches: smaller gives more votes", between=(1, 64))
    sparsity: float = parameter(0.001, "λ in eq. 5: near 1 it leaves few atoms a patch", between=(0, 1))
    templates: int = parameter(10, "n: more remember more appearances; 1 never adapts", between=(1, 100))
    template_jitter: float = parameter(
        0.5, "σ in pixels of the first templates' shifts: larger is less exact", between=(0, 50)
    )
    update_every: int = parameter(5, "m: frames per new template; fewer adapt sooner", between=(1, 1000))
    rank: int = parameter(8, "eigenvectors in eq. 13: more let more into a template", between=(1, 100))
    forgetting: float = parameter(0.95, "of the incremental PCA: smaller forgets sooner", between=(0, 1))
    trivial_sparsity: float = parameter(
        0.001, "λ in eq. 14: smaller gives the trivial templates more pixels", between=(0, 1)
    )
    occlusion_threshold: float = parameter(
        0.4,
        "a pixel this far from its reconstruction, in mean brightnesses, is not learned; 1000 learns all",
        between=(0, 1000),
    )
    learn_first: bool = parameter(
        False, "learn a result before coding it, as Algorithm 1 does, which lets occluders in"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        atoms, signals = self.particles * self.positions, self.templates * self.positions
        gram = atoms**2 if self.solver == "spams" else 0
        entries = max(
            atoms * signals,
            max(atoms, signals) * self.patch_size**2,
            self.particles * self.template_size**2,
            gram,
        )
        if entries > _MOST_ENTRIES:
            raise InputError(
                f"parameters ask for an array of {entries:,} numbers: expected at most {_MOST_ENTRIES:,}; "
                "lower particles, templates or template_size, or raise patch_stride"
            )
