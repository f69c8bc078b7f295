"""Short vectors that stay in registers, for the few loops that the compiler does not vectorise well.

The intrinsics exist only inside kernels. They emit generic LLVM vectors, so they need no particular
instruction set. Offsets count elements of a C-contiguous array and are not checked: callers pad their rows.
"""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.cpython.unsafe import numbers
from numba.extending import models, register_model
from numpy.typing import DTypeLike, NDArray

# Untyped, because callers leave out an intrinsic's first argument and numba's annotations do not know it.
intrinsic: Any = extending.intrinsic
leading_zeros: Any = numbers.leading_zeros
trailing_zeros: Any = numbers.trailing_zeros

_PIECE_BITS = 256
_INDEX_MASK = 1023
_I32, _I64 = ir.IntType(32), ir.IntType(64)


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray:
    """Zeros that start on a cache line, so that no piece of a padded row straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    return raw[-raw.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


def padded(array: NDArray, block: int, dtype: DTypeLike) -> NDArray:
    """An aligned copy whose last axis is filled with zeros up to a multiple of `block`."""
    length = array.shape[-1]
    copy = aligned_zeros((*array.shape[:-1], -(-length // block) * block), dtype)
    copy[..., :length] = array
    return copy


class Lanes(types.Type):
    """`count` floats, held as an array of 256-bit pieces."""

    def __init__(self, dtype: types.Float, count: int) -> None:
        self.dtype, self.count, self.per_piece = dtype, count, _PIECE_BITS // dtype.bitwidth
        self.piece = ir.VectorType(
            ir.DoubleType() if dtype.bitwidth == 64 else ir.FloatType(), self.per_piece
        )
        self.whole = ir.ArrayType(self.piece, count // self.per_piece)
        super().__init__(f"Lanes({dtype}, {count})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.whole)


def _split(builder: Any, value: Any) -> list[Any]:
    return [builder.extract_value(value, i) for i in range(value.type.count)]


def _splat(builder: Any, scalar: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(scalar.type, count)(ir.Undefined), scalar, _I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_I32, count)([0] * count))


def _indices(piece: int, count: int) -> Any:
    return ir.VectorType(_I64, count)(list(range(piece * count, (piece + 1) * count)))


def _pointers(context: Any, builder: Any, array: Any, value: Any, offset: Any, lanes: Lanes) -> list[Any]:
    first = builder.gep(context.make_array(array)(context, builder, value).data, [offset])
    starts = range(0, lanes.count, lanes.per_piece)
    return [builder.bitcast(builder.gep(first, [_I64(start)]), lanes.piece.as_pointer()) for start in starts]


def _by_piece(lanes: Lanes, arguments: tuple[Any, ...], emit: Callable[..., Any]) -> tuple[Any, Any]:
    """An intrinsic whose i-th piece is `emit(builder, i, *pieces)`, where a scalar fills every lane."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        columns = [
            _split(builder, value)
            if isinstance(kind, Lanes)
            else [_splat(builder, value, lanes.per_piece)] * lanes.whole.count
            for kind, value in zip(signature.args, values, strict=True)
        ]
        pieces = [emit(builder, i, *row) for i, row in enumerate(zip(*columns, strict=True))]
        return cgutils.pack_array(builder, pieces)

    return lanes(*arguments), generate


@intrinsic(prefer_literal=True)
def load(_: Any, array: Any, offset: Any, count: Any) -> Any:
    """`array.flat[offset : offset + count]`. `count` is a constant that fills whole pieces."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    lanes = Lanes(array.dtype, count.literal_value)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers = _pointers(context, builder, array, values[0], values[1], lanes)
        # An empty statement of assembly keeps LLVM from unrolling the loop about it. These loops run about
        # seven times, and the branches that unrolling adds are mispredicted.
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return cgutils.pack_array(builder, [builder.load(p, align=4, typ=lanes.piece) for p in pointers])

    return lanes(array, types.int64, count), generate


@intrinsic
def store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    """Write the lanes to `array.flat`, from `offset` on."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointers = _pointers(context, builder, array, values[0], values[1], lanes)
        for piece, pointer in zip(_split(builder, values[2]), pointers, strict=True):
            builder.store(piece, pointer, align=4)

    return types.void(array, types.int64, lanes), generate


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Hint that `array.flat[offset]` will soon be read."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        element = builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
        hint = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(hint, [builder.bitcast(element, cgutils.voidptr_t), _I32(0), _I32(3), _I32(1)])

    return types.void(array, types.int64), generate


@intrinsic
def zeros_like(_: Any, lanes: Any) -> Any:
    """As many lanes, all zero."""
    return _by_piece(lanes, (lanes,), lambda *_: lanes.piece(None))


@intrinsic
def add_scaled(_: Any, total: Any, factor: Any, lanes: Any) -> Any:
    """`total + factor * lanes`, for a scalar `factor`."""

    def emit(builder: Any, _: int, total: Any, factor: Any, piece: Any) -> Any:
        return builder.fadd(total, builder.fmul(factor, piece, flags=["contract"]), flags=["contract"])

    return _by_piece(lanes, (total, lanes.dtype, lanes), emit)


@intrinsic
def with_lane(_: Any, lanes: Any, index: Any, value: Any) -> Any:
    """A copy in which lane `index` holds `value`."""

    def emit(builder: Any, i: int, piece: Any, index: Any, value: Any) -> Any:
        return builder.select(builder.icmp_signed("==", index, _indices(i, lanes.per_piece)), value, piece)

    return _by_piece(lanes, (lanes, types.int64, lanes.dtype), emit)


@intrinsic
def negative_lanes(_: Any, lanes: Any) -> Any:
    """An integer whose bit i is set where lane i is below 0."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        mask = _I64(0)
        for i, piece in enumerate(_split(builder, values[0])):
            bits = builder.bitcast(
                builder.fcmp_ordered("<", piece, lanes.piece(None)), ir.IntType(lanes.per_piece)
            )
            mask = builder.or_(mask, builder.shl(builder.zext(bits, _I64), _I64(i * lanes.per_piece)))
        return mask

    return types.int64(lanes), generate


@intrinsic
def largest(_: Any, lanes: Any) -> Any:
    """The largest of float64 lanes and its index. The index rides in the value's last 10 bits."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def larger(a: Any, b: Any) -> Any:
            return builder.select(builder.fcmp_ordered(">", a, b), a, b)

        integers, pieces = ir.VectorType(_I64, lanes.per_piece), []
        for i, piece in enumerate(_split(builder, values[0])):
            bits = builder.and_(builder.bitcast(piece, integers), integers([~_INDEX_MASK] * lanes.per_piece))
            pieces.append(builder.bitcast(builder.or_(bits, _indices(i, lanes.per_piece)), lanes.piece))
        while len(pieces) > 1:
            pieces = [reduce(larger, pieces[i : i + 2]) for i in range(0, len(pieces), 2)]
        best = pieces[0]
        for order in ([2, 3, 0, 1], [1, 0, 3, 2]):
            best = larger(best, builder.shuffle_vector(best, best, ir.VectorType(_I32, 4)(order)))
        value = builder.extract_element(best, _I32(0))
        index = builder.and_(builder.bitcast(value, _I64), _I64(_INDEX_MASK))
        return context.make_tuple(builder, signature.return_type, [value, index])

    return types.Tuple([types.float64, types.int64])(lanes), generate
