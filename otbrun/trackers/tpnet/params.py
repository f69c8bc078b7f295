"""The settings of `tpnet`."""

from dataclasses import dataclass
from importlib.util import find_spec
from typing import ClassVar

from otbrun.errors import InputError
from otbrun.trackers.parameters import parameter
from otbrun.trackers.tpcf.params import TensorCorrelationParams
from otbrun.trackers.tpnet.weights import FILE, weights_file

_EXTRA = ("huggingface_hub", "onnxruntime", "safetensors")


@dataclass(frozen=True)
class TensorNetworkParams(TensorCorrelationParams):
    """Those of `tpcf`, and the network's."""

    revision: ClassVar[int] = 1

    histogram_weight: float = parameter(
        2.0, "How much the target's colours raise the filters' response.", between=(0, 10)
    )
    network_weight: float = parameter(
        1.5, "The network's response beside tpcf's. More tolerates deformation.", between=(0.1, 10)
    )
    regression: bool = parameter(True, "Correct the box's centre and size by what the first frame taught.")
    weights: str = parameter("", f"A folder that holds {FILE}. Without one, it is downloaded once.")

    def prepare(self) -> None:
        if missing := [package for package in _EXTRA if find_spec(package) is None]:
            raise InputError(f"tpnet needs {', '.join(missing)}; install otbrun with its extra `net`")
        weights_file(self.weights)
