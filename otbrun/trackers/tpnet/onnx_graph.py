"""Write an ONNX model of float tensors. The field numbers are those of `onnx.proto`.

The `onnx` package could do it, but importing it takes as long as tracking 60 frames.
"""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

_IR_VERSION, _OPERATOR_SET, _FLOAT = 8, 17, 1
# For each kind of attribute: the field of its value, and its type's number.
_ATTRIBUTES = {float: (2, 1), int: (3, 2), list: (8, 7)}


class OnnxGraph:
    """Each method that adds a tensor returns its name."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def node(self, operator: str, *inputs: str, **attributes: float | list[int]) -> str:
        name, described = str(len(self._parts)), []
        for key, value in attributes.items():
            field, kind = _ATTRIBUTES[type(value)]
            described.append(_message({1: key, field: value, 20: kind}))
        self._parts.append(_message({1: _message({1: list(inputs), 2: name, 4: operator, 5: described})}))
        return name

    def constant(self, values: NDArray[np.float32]) -> str:
        name = str(len(self._parts))
        tensor = _message({1: list(values.shape), 2: _FLOAT, 8: name, 9: values.astype("<f4").tobytes()})
        self._parts.append(_message({5: tensor}))
        return name

    def model(self, source: str, results: list[str]) -> bytes:
        any_shape = _message({1: _message({1: _FLOAT})})
        first, *last = (_message({1: name, 2: any_shape}) for name in (source, *results))
        graph = b"".join(self._parts) + _message({2: "graph", 11: first, 12: last})
        return _message({1: _IR_VERSION, 7: graph, 8: _message({2: _OPERATOR_SET})})


def _message(fields: dict[int, Any]) -> bytes:
    """A protocol buffer, in which a list is a repeated field.

    >>> _message({1: 150, 2: ["a", b"b"]}).hex(" ")
    '08 96 01 12 01 61 12 01 62'
    """
    parts = []
    for number, values in fields.items():
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, int):
                parts += [_varint(number << 3), _varint(value)]
            elif isinstance(value, float):
                parts += [_varint(number << 3 | 5), struct.pack("<f", value)]
            else:
                data = value.encode() if isinstance(value, str) else value
                parts += [_varint(number << 3 | 2), _varint(len(data)), data]
    return b"".join(parts)


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
