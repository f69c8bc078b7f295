"""Parameters of the pooling trackers. Symbols are those of Ma et al."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from otbrun.errors import InputError
from otbrun.trackers.paper_params import PaperParams
from otbrun.trackers.parameters import parameter

_MOST_CODE_ENTRIES = 100_000_000


@dataclass(frozen=True)
class PoolingParams(PaperParams):
    """What all four pooling operators share."""

    as_published: ClassVar[Mapping[str, Any]] = {
        "sampling": "continuous",
        "solver": "spams",
        "clustering": "scikit-learn",
        "squared_errors": True,
        "prior_weight": 1.0,
        "negatives_every_frame": True,
    }

    particles: int = parameter(600, "N in eq. 7: more find fast targets, and cost time", between=(1, 10_000))
    sampling: str = parameter(
        "lattice",
        "lattice spreads particles evenly where they share patches, then refines; continuous is the paper's",
        choices=("lattice", "continuous"),
    )
    sigma_x: float = parameter(10.0, "σx in pixels: larger follows faster motion", between=(0, 500))
    sigma_y: float = parameter(10.0, "σy in pixels: larger follows faster motion", between=(0, 500))
    sigma_scale: float = parameter(
        0.015, "σs, of width / template_size: larger follows faster zoom, and drifts more", between=(0, 1)
    )
    sigma_rotation: float = parameter(
        0.0, "σθ in radians: above 0 follows rotation, by continuous sampling", between=(0, 1)
    )
    sigma_aspect: float = parameter(
        0.0, "σβ, of height / width: above 0 follows stretching, by continuous sampling", between=(0, 1)
    )
    sigma_skew: float = parameter(0.0, "σφ: above 0 follows shear, by continuous sampling", between=(0, 1))
    prior_weight: float = parameter(
        0.03, "the power of the motion prior in eq. 7: larger favours small moves", between=(0, 100)
    )
    template_size: int = parameter(32, "side of the template: larger sees finer detail", between=(4, 128))
    patch_size: int = parameter(6, "side of a patch: larger is less local", between=(2, 32))
    patch_stride: int = parameter(2, "step between patches: larger is faster and coarser", between=(1, 32))
    atoms: int = parameter(50, "L, the dictionary's size: more tell more patterns apart", between=(1, 500))
    sparsity: float = parameter(0.01, "λ in eq. 8: larger gives fewer atoms a patch", between=(0, 1))
    clustering: str = parameter(
        "native", "whose k-means++ learns the dictionary", choices=("native", "scikit-learn")
    )
    squared_errors: bool = parameter(False, "square the errors, as eq. 9 prints them")
    startup_frames: int = parameter(
        5, "k: frames tracked by histogram intersection, the first included", between=(1, 100)
    )
    update_every: int = parameter(5, "T: kept results per update; fewer adapt sooner", between=(1, 100))
    update_threshold: float = parameter(
        0.0, "ε in eq. 12: the score that a result must exceed to be learned", between=(-1000, 1000)
    )
    forgetting: float = parameter(0.9, "f in Algorithm 1: smaller forgets sooner", between=(0, 1))
    negatives: int = parameter(200, "background samples: more describe it better", between=(1, 2000))
    negatives_every_frame: bool = parameter(
        False, "also learn the background about a result that is not kept, as Algorithm 3 does"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        entries = (self.particles + self.negatives) * max(self.positions * self.atoms, self.template_size**2)
        if entries > _MOST_CODE_ENTRIES:
            raise InputError(
                f"parameters ask for {entries:,} numbers a frame: expected at most {_MOST_CODE_ENTRIES:,}; "
                "lower particles, negatives, atoms or template_size, or raise patch_stride"
            )


@dataclass(frozen=True)
class TensorPoolingParams(PoolingParams):
    """For `tpt`. A rank above its mode's size keeps the whole mode."""

    revision: ClassVar[int] = 1
    as_published: ClassVar[Mapping[str, Any]] = {
        **PoolingParams.as_published,
        "row_rank": 10,
        "column_rank": 10,
        "rank": 25,
    }

    atom_rank: int = parameter(40, "R1, of mode 1: larger tolerates more mixtures of atoms", between=(1, 500))
    row_rank: int = parameter(5, "R2, of mode 2: larger tolerates finer vertical change", between=(1, 32))
    column_rank: int = parameter(
        5, "R3, of mode 3: larger tolerates finer horizontal change", between=(1, 32)
    )
    rank: int = parameter(40, "R4, of whole tensors: larger remembers more appearances", between=(1, 200))
    mode_weight: float = parameter(0.33, "γ: the weight of RE1 (modes 1 to 3) against RE2", between=(0, 1))


@dataclass(frozen=True)
class VectorPoolingParams(PoolingParams):
    """For `apt`, `mpt` and `cpt`."""

    revision: ClassVar[int] = 1

    rank: int = parameter(25, "PCA bases: more remember more appearances", between=(1, 200))
