"""Arrays laid out for `lanes`, and access to them from kernels without NumPy's test for a negative index."""

import math
from typing import Any

import numpy as np
from numba import types
from numba.extending import register_jitable
from numpy.typing import DTypeLike, NDArray

from otbrun.maths.compiled.jit import leaf
from otbrun.maths.compiled.lanes import element, intrinsic


@register_jitable
def round_up(length: int, block: int) -> int:
    """The least multiple of `block` that holds `length`."""
    return -(-length // block) * block


@register_jitable
def aligned(size: int, dtype: Any) -> NDArray:
    """Room that starts on a cache line, so that no piece of a padded row straddles two. Also for kernels."""
    raw = np.empty(size + 64, dtype)
    start = (64 - np.int64(raw.ctypes.data) % 64) // raw.itemsize
    return raw[start : start + size]


@register_jitable
def zeros(size: int, dtype: Any) -> NDArray:
    """Such room, filled with zeros."""
    room = aligned(size, dtype)
    room.view(np.uint8)[:] = 0
    return room


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray:
    return zeros(math.prod(shape), dtype).reshape(shape)


def padded(array: NDArray, block: int, dtype: DTypeLike) -> NDArray:
    """An aligned copy whose last axis is filled with zeros up to a multiple of `block`."""
    length = array.shape[-1]
    copy = aligned_zeros((*array.shape[:-1], round_up(length, block)), dtype)
    copy[..., :length] = array
    return copy


@intrinsic
def get(_: Any, array: Any, offset: Any) -> Any:
    """`array.flat[offset]`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(element(context, builder, array, values))

    return array.dtype(array, types.int64), generate


@intrinsic
def put(_: Any, array: Any, offset: Any, value: Any) -> Any:
    """`array.flat[offset] = value`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(
            context.cast(builder, values[2], value, array.dtype), element(context, builder, array, values)
        )

    return types.void(array, types.int64, value), generate


@leaf
def dot(left: NDArray, right: NDArray) -> float:
    """The inner product of two vectors, in the precision of `right`. `np.dot` would call BLAS."""
    total = right.dtype.type(0)
    for i in range(len(left)):
        total += left[i] * right[i]
    return total
