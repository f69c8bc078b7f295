"""MobileNetV3-Large (Howard et al.) as far as its last stage of stride 16, on ONNX Runtime."""

from functools import cache

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray
from safetensors.numpy import load_file

from otbrun.trackers.tpnet.onnx_graph import OnnxGraph
from otbrun.trackers.tpnet.weights import weights_file

STRIDE = 16

# Each stage's blocks, the stride of its first block, and its activation.
_STAGES = {1: (2, 2, "Relu"), 2: (3, 2, "Relu"), 3: (4, 2, "HardSwish"), 4: (2, 1, "HardSwish")}
_MEAN = 255 * np.array([0.485, 0.456, 0.406], np.float32)[:, None, None]
_GAIN = 1 / (255 * np.array([0.229, 0.224, 0.225], np.float32))[:, None, None]
_LANES = 16
"""Channels are padded with zeros to a multiple of this, which lets ONNX Runtime keep its fast layout."""


class Network:
    def __init__(self, folder: str) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        model = _MobileNet(load_file(weights_file(folder))).whole()
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def __call__(self, image: NDArray) -> list[NDArray[np.float32]]:
        """An RGB image's codes at strides 8 and 16.

        Sides of 16k + 1 pixels give (2k + 1)² cells of 40 channels and 8 zeros, and (k + 1)² of 112.
        """
        planes = np.array(cv2.split(image), np.float32)
        planes -= _MEAN
        planes *= _GAIN
        return [codes[0] for codes in self._session.run(None, {"image": planes[None]})]


shared_network = cache(Network)
"""A network holds no state, so all runs in a process use one."""


class _MobileNet(OnnxGraph):
    """Turns timm's named weights into an ONNX model. A `str` is the name of a tensor in the graph."""

    def __init__(self, weights: dict[str, NDArray]) -> None:
        super().__init__()
        self._weights = weights

    def whole(self) -> bytes:
        x = self.node("HardSwish", self._convolve("image", "conv_stem", "bn1", stride=2))
        y = self.node("Relu", self._convolve(x, "blocks.0.0.conv_dw", "blocks.0.0.bn1"))
        x = self.node("Add", x, self._convolve(y, "blocks.0.0.conv_pw", "blocks.0.0.bn2"))
        ends = {}
        for stage, (blocks, stride, activation) in _STAGES.items():
            x = self._bottleneck(x, f"blocks.{stage}.0", stride, activation)
            for block in range(1, blocks):
                x = self.node("Add", x, self._bottleneck(x, f"blocks.{stage}.{block}", 1, activation))
            ends[stage] = x
        return self.model(
            "image", [self.node("Transpose", ends[stage], perm=[0, 2, 3, 1]) for stage in (2, 4)]
        )

    def _bottleneck(self, x: str, block: str, stride: int, activation: str) -> str:
        x = self.node(activation, self._convolve(x, f"{block}.conv_pw", f"{block}.bn1"))
        x = self.node(activation, self._convolve(x, f"{block}.conv_dw", f"{block}.bn2", stride))
        if f"{block}.se.conv_reduce.weight" in self._weights:
            squeezed = self._convolve(self.node("GlobalAveragePool", x), f"{block}.se.conv_reduce")
            gates = self._convolve(self.node("Relu", squeezed), f"{block}.se.conv_expand")
            x = self.node("Mul", x, self.node("HardSigmoid", gates, alpha=1 / 6))
        return self._convolve(x, f"{block}.conv_pwl", f"{block}.bn3")

    def _convolve(self, x: str, layer: str, batch_norm: str = "", stride: int = 1) -> str:
        weights, kernel = self._weights, self._weights[f"{layer}.weight"]
        if batch_norm:
            gain = weights[f"{batch_norm}.weight"] / np.sqrt(weights[f"{batch_norm}.running_var"] + 1e-5)
            bias = weights[f"{batch_norm}.bias"] - gain * weights[f"{batch_norm}.running_mean"]
            kernel = kernel * gain[:, None, None, None]
        else:
            bias = weights[f"{layer}.bias"]
        outputs, inputs, side, _ = kernel.shape
        more_outputs, more_inputs = -outputs % _LANES, -inputs % _LANES if inputs > 3 else 0
        return self.node(
            "Conv",
            x,
            self.constant(np.pad(kernel, ((0, more_outputs), (0, more_inputs), (0, 0), (0, 0)))),
            self.constant(np.pad(bias, (0, more_outputs))),
            strides=[stride] * 2,
            pads=[side // 2] * 4,
            group=outputs + more_outputs if inputs == 1 else 1,
        )
