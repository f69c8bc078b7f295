"""The settings of `tpnet`."""

from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import ClassVar

from otbrun.errors import InputError
from otbrun.trackers.parameters import parameter
from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpnet.weights import FILE, weights_file

_EXTRA = ("huggingface_hub", "onnxruntime", "safetensors")


def _inherited[T](name: str, default: T) -> T:
    """A parameter of `tpcf`, with another default."""
    return field(default=default, metadata=TensorCorrelationParams.__dataclass_fields__[name].metadata)


@dataclass(frozen=True)
class TensorNetworkParams(TensorCorrelationParams):
    """Those of `tpcf`, whose filter can be coarser beside the network's, and the network's."""

    revision: ClassVar[int] = 3

    cells: int = _inherited("cells", 36)
    search_area: float = _inherited("search_area", 4.5)
    rank: int = _inherited("rank", 16)
    label_width: float = _inherited("label_width", 0.08)
    damping: float = _inherited("damping", 0.2)
    histogram_weight: float = _inherited("histogram_weight", 4.0)
    network_weight: float = parameter(
        1.5,
        "The response to the network's deepest codes beside tpcf's. More tolerates deformation.",
        between=(0.1, 10),
    )
    weights: str = parameter("", f"A folder that holds {FILE}. Without one, it is downloaded once.")

    def prepare(self) -> None:
        if missing := [package for package in _EXTRA if find_spec(package) is None]:
            raise InputError(f"tpnet needs {', '.join(missing)}; install otbrun with its extra `net`")
        weights_file(self.weights)
