"""MobileNetV3-Large (Howard et al.) as far as its last stage of stride 16, on ONNX Runtime."""

from functools import cache
from typing import Any

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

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
        model = _Graph(load_file(weights_file(folder))).model()
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])

    def __call__(self, image: NDArray) -> NDArray[np.float32]:
        """The (k + 1) x (k + 1) x 112 codes of an RGB image with sides of 16k + 1 pixels."""
        planes = np.array(cv2.split(image), np.float32)
        planes -= _MEAN
        planes *= _GAIN
        return self._session.run(None, {"image": planes[None]})[0][0]


shared_network = cache(Network)
"""A network holds no state, so all runs in a process use one."""


class _Graph:
    """Turns timm's named weights into an ONNX model. A `str` is the name of a tensor in the graph."""

    def __init__(self, weights: dict[str, NDArray[np.float32]]) -> None:
        self._weights = weights
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def model(self) -> bytes:
        x = self._node("HardSwish", self._convolve("image", "conv_stem", "bn1", stride=2))
        y = self._node("Relu", self._convolve(x, "blocks.0.0.conv_dw", "blocks.0.0.bn1"))
        x = self._node("Add", x, self._convolve(y, "blocks.0.0.conv_pw", "blocks.0.0.bn2"))
        for stage, (blocks, stride, activation) in _STAGES.items():
            x = self._bottleneck(x, f"blocks.{stage}.0", stride, activation)
            for block in range(1, blocks):
                x = self._node("Add", x, self._bottleneck(x, f"blocks.{stage}.{block}", 1, activation))
        image = helper.make_tensor_value_info("image", TensorProto.FLOAT, [1, 3, "height", "width"])
        codes = self._node("Transpose", x, perm=[0, 2, 3, 1])
        outputs = [helper.make_tensor_value_info(codes, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "tpnet", [image], outputs, self._constants)
        operators = [helper.make_opsetid("", 17)]
        return helper.make_model(graph, opset_imports=operators, ir_version=8).SerializeToString()

    def _bottleneck(self, x: str, block: str, stride: int, activation: str) -> str:
        x = self._node(activation, self._convolve(x, f"{block}.conv_pw", f"{block}.bn1"))
        x = self._node(activation, self._convolve(x, f"{block}.conv_dw", f"{block}.bn2", stride))
        if f"{block}.se.conv_reduce.weight" in self._weights:
            squeezed = self._convolve(self._node("GlobalAveragePool", x), f"{block}.se.conv_reduce")
            gates = self._convolve(self._node("Relu", squeezed), f"{block}.se.conv_expand")
            x = self._node("Mul", x, self._node("HardSigmoid", gates, alpha=1 / 6))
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
        return self._node(
            "Conv",
            x,
            self._constant(np.pad(kernel, ((0, more_outputs), (0, more_inputs), (0, 0), (0, 0)))),
            self._constant(np.pad(bias, (0, more_outputs))),
            strides=[stride] * 2,
            pads=[side // 2] * 4,
            group=outputs + more_outputs if inputs == 1 else 1,
        )

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def _constant(self, values: NDArray[np.float32]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name
