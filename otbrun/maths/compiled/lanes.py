"""Short vectors that stay in registers, for the few loops that the compiler does not vectorise well.

They exist only inside kernels, where `+`, `-`, `*` and `/` work on each float and a scalar fills every lane.
They are generic LLVM vectors, so they need no particular instruction set. Offsets count elements of a
C-contiguous array and are not checked: callers pad their rows. A set of lanes is an integer, a bit for each.
"""

import operator
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.cpython.unsafe import numbers
from numba.extending import lower_builtin, models, register_model, type_callable

from otbrun.maths.compiled.jit import leaf

# Untyped, because callers leave out an intrinsic's first argument and numba's annotations do not know it.
intrinsic: Any = extending.intrinsic
trailing_zeros: Any = numbers.trailing_zeros

REGISTER_BITS = 512 if "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2] else 256
"""The widest vectors of the processor that numba compiles for, or 256 if they are narrower."""

_PIECE_BITS = 512
_INDEX_MASK = 1023
_I32, _I64 = ir.IntType(32), ir.IntType(64)
_ELEMENTS = {types.float64: ir.DoubleType(), types.float32: ir.FloatType(), types.int32: _I32}


class Lanes(types.Type):
    """`count` numbers, held as an array of 512-bit pieces. LLVM cuts those to the size of the registers."""

    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count, self.per_piece = dtype, count, _PIECE_BITS // dtype.bitwidth
        self.piece = ir.VectorType(_ELEMENTS[dtype], self.per_piece)
        self.whole = ir.ArrayType(self.piece, count // self.per_piece)
        super().__init__(f"Lanes({dtype}, {count})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, lanes.whole)


def _pieces(context: Any, builder: Any, value: Any, kind: Any, lanes: Lanes) -> list[Any]:
    if isinstance(kind, Lanes):
        return [builder.extract_value(value, i) for i in range(lanes.whole.count)]
    scalar = context.cast(builder, value, kind, lanes.dtype)
    first = builder.insert_element(lanes.piece(ir.Undefined), scalar, _I32(0))
    return [
        builder.shuffle_vector(first, first, ir.VectorType(_I32, lanes.per_piece)(None))
    ] * lanes.whole.count


def _pairs(context: Any, builder: Any, values: Any, kinds: Any, lanes: Lanes) -> Iterator[tuple[Any, Any]]:
    """The pieces of two operands, side by side."""
    left, right = (_pieces(context, builder, *side, lanes) for side in zip(values, kinds, strict=True))
    return zip(left, right, strict=True)


def element(context: Any, builder: Any, array: Any, values: Any) -> Any:
    """The address of `values[0].flat[values[1]]`, where `array` is the type of `values[0]`."""
    return builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])


def _pointers(context: Any, builder: Any, array: Any, values: Any, lanes: Lanes) -> list[Any]:
    first = element(context, builder, array, values)
    starts = range(0, lanes.count, lanes.per_piece)
    return [builder.bitcast(builder.gep(first, [_I64(start)]), lanes.piece.as_pointer()) for start in starts]


def _fold(builder: Any, pieces: list[Any], join: Callable[[Any, Any], Any]) -> Any:
    """One scalar from all lanes, joined in pairs."""
    while len(pieces) > 1:
        pieces = [reduce(join, pieces[i : i + 2]) for i in range(0, len(pieces), 2)]
    piece = pieces[0]
    while half := piece.type.count // 2:
        halves = (ir.VectorType(_I32, half)(list(range(start, start + half))) for start in (0, half))
        piece = join(*(builder.shuffle_vector(piece, piece, each) for each in halves))
    return builder.extract_element(piece, _I32(0))


@intrinsic(prefer_literal=True)
def load(_: Any, array: Any, offset: Any, count: Any) -> Any:
    """`array.flat[offset : offset + count]`. `count` is a constant that fills whole pieces."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    lanes = Lanes(array.dtype, count.literal_value)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointers = _pointers(context, builder, array, values, lanes)
        # An empty statement of assembly keeps LLVM from unrolling the loop about it. These loops run about
        # seven times, and the branches that unrolling adds are mispredicted.
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
        return cgutils.pack_array(builder, [builder.load(p, align=4, typ=lanes.piece) for p in pointers])

    return lanes(array, types.int64, count), generate


@intrinsic
def store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    """Write the lanes to `array.flat`, from `offset` on."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointers = _pointers(context, builder, array, values, lanes)
        for piece, pointer in zip(_pieces(context, builder, values[2], lanes, lanes), pointers, strict=True):
            builder.store(piece, pointer, align=4)

    return types.void(array, types.int64, lanes), generate


@intrinsic
def zeros_like(_: Any, lanes: Any) -> Any:
    """As many lanes, all zero."""
    return lanes(lanes), lambda *_: lanes.whole(None)


def _define(function: Callable[..., Any], instruction: str) -> None:
    @type_callable(function)
    def result(_: Any) -> Callable[[Any, Any], Lanes | None]:
        return lambda left, right: next((side for side in (left, right) if isinstance(side, Lanes)), None)

    @lower_builtin(function, Lanes, Lanes)
    @lower_builtin(function, Lanes, types.Number)
    @lower_builtin(function, types.Number, Lanes)
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = _pairs(context, builder, values, signature.args, signature.return_type)
        return cgutils.pack_array(
            builder, [getattr(builder, instruction)(*pair, flags=["contract"]) for pair in pairs]
        )


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    _define(getattr(operator, _name), _instruction)
    _define(getattr(operator, f"i{_name}"), _instruction)


@intrinsic
def add_pair_products(_: Any, sums: Any, left: Any, right: Any) -> Any:
    """Read each int32 of `left` and `right` as two int16, and add both their products to that lane's sum."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        count, pieces = 2 * sums.per_piece, _pieces(context, builder, values[0], sums, sums)
        narrow, wide = ir.VectorType(ir.IntType(16), count), ir.VectorType(_I32, count)
        halves = [sums.piece(list(range(first, count, 2))) for first in (0, 1)]
        for i, pair in enumerate(_pairs(context, builder, values[1:], signature.args[1:], sums)):
            # LLVM knows this form for one instruction.
            products = builder.mul(*(builder.sext(builder.bitcast(side, narrow), wide) for side in pair))
            both = builder.add(*(builder.shuffle_vector(products, products, half) for half in halves))
            pieces[i] = builder.add(pieces[i], both)
        return cgutils.pack_array(builder, pieces)

    return sums(sums, left, right), generate


@intrinsic
def as_floats(_: Any, integers: Any) -> Any:
    """Lanes of int32 as float32."""
    lanes = Lanes(types.float32, integers.count)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pieces = _pieces(context, builder, values[0], integers, integers)
        return cgutils.pack_array(builder, [builder.sitofp(piece, lanes.piece) for piece in pieces])

    return lanes(integers), generate


@intrinsic
def below(_: Any, lanes: Any, limit: Any) -> Any:
    """The set of lanes that are less than `limit`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        found = _I64(0)
        for i, pair in enumerate(_pairs(context, builder, values, signature.args, lanes)):
            bits = builder.bitcast(builder.fcmp_ordered("<", *pair), ir.IntType(lanes.per_piece))
            found = builder.or_(found, builder.shl(builder.zext(bits, _I64), _I64(i * lanes.per_piece)))
        return found

    return types.int64(lanes, limit), generate


@intrinsic
def where(_: Any, chosen: Any, these: Any, others: Any) -> Any:
    """`these` in the set of lanes `chosen`, and `others` in the rest."""
    lanes = these if isinstance(these, Lanes) else others

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pieces, count = [], lanes.per_piece
        for i, pair in enumerate(_pairs(context, builder, values[1:], signature.args[1:], lanes)):
            bits = builder.trunc(builder.lshr(values[0], _I64(i * count)), ir.IntType(count))
            pieces.append(builder.select(builder.bitcast(bits, ir.VectorType(ir.IntType(1), count)), *pair))
        return cgutils.pack_array(builder, pieces)

    return lanes(types.int64, these, others), generate


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    """The sum of the lanes."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _fold(builder, _pieces(context, builder, values[0], lanes, lanes), builder.fadd)

    return lanes.dtype(lanes), generate


@intrinsic
def largest(_: Any, lanes: Any) -> Any:
    """The largest of float64 lanes and its index. The index rides in the value's last 10 bits."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        integers, pieces = ir.VectorType(_I64, lanes.per_piece), []
        for i, piece in enumerate(_pieces(context, builder, values[0], lanes, lanes)):
            bits = builder.and_(builder.bitcast(piece, integers), integers([~_INDEX_MASK] * lanes.per_piece))
            indices = integers(list(range(i * lanes.per_piece, (i + 1) * lanes.per_piece)))
            pieces.append(builder.bitcast(builder.or_(bits, indices), lanes.piece))
        value = _fold(
            builder,
            pieces,
            lambda a, b: builder.select(builder.fcmp_ordered(">", a, b, flags=["nnan", "nsz"]), a, b),
        )
        index = builder.and_(builder.bitcast(value, _I64), _I64(_INDEX_MASK))
        return context.make_tuple(builder, signature.return_type, [value, index])

    return types.Tuple([types.float64, types.int64])(lanes), generate


@leaf
def pop(chosen: int) -> tuple[int, int]:
    """The first of a set of lanes, and the rest."""
    return trailing_zeros(chosen), chosen & (chosen - 1)
