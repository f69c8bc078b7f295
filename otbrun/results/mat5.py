"""MAT-files of level 5 (MATLAB's `-v6` and `-v7`), as far as results need: numbers, text, cells and structs.

SciPy's reader crashes the process on some damaged files, and importing it takes longer than reading them.
"""

import math
import struct
import zlib
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

_NUMBERS = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
_TEXTS = {1: "latin-1", 2: "latin-1", 4: "utf-16{}", 16: "utf-8", 17: "utf-16{}", 18: "utf-32{}"}
_ORDERS = {b"IM": "<", b"MI": ">"}
_COMPRESSED = 15
_CELL, _STRUCT, _CHAR, _NUMERIC, _OPAQUE = 1, 2, 4, range(6, 16), 17
_COMPLEX = 0x800
_HEADER_BYTES = 128
_BYTES_TO_THE_NAME = 1024


def read_mat5(content: bytes, names: Collection[str], most_bytes: int) -> dict[str, Any]:
    """Return those of the variables that are there, without dimensions of 1. Damage raises an exception."""
    if not (order := _ORDERS.get(content[_HEADER_BYTES - 2 : _HEADER_BYTES])):
        raise ValueError("no MATLAB header")
    found = {}
    for kind, body in _elements(memoryview(content)[_HEADER_BYTES:], order):
        head = _inflated(body, _BYTES_TO_THE_NAME)[0] if kind == _COMPRESSED else body
        if (name := _described(_elements(head, order), order)[2]) in names:
            whole, is_whole = _inflated(body, most_bytes) if kind == _COMPRESSED else (body, True)
            if not is_whole:
                raise ValueError(f"`{name}` is cut short, or unpacks to over {most_bytes // 10**6} MB")
            found[name] = _array(whole, order)
    return found


def _inflated(body: memoryview, most_bytes: int) -> tuple[memoryview, bool]:
    stream = zlib.decompressobj()
    return memoryview(stream.decompress(body, most_bytes))[8:], stream.eof


def _elements(data: memoryview, order: str) -> Iterator[tuple[int, memoryview]]:
    """Yield the type and the bytes of each element."""
    place, tag = 0, order + "II"
    while place + 8 <= len(data):
        kind, size = struct.unpack_from(tag, data, place)
        if kind >> 16:  # Up to 4 bytes lie in the tag itself.
            yield kind & 0xFFFF, data[place + 4 : place + 4 + (kind >> 16)]
            place += 8
        else:
            yield kind, data[place + 8 : place + 8 + size]
            place += 8 + size + (0 if kind == _COMPRESSED else -size % 8)


def _described(parts: Iterator[tuple[int, memoryview]], order: str) -> tuple[int, tuple[int, ...], str]:
    """Take an array's flags, shape and name from the head of its parts."""
    (flags,) = struct.unpack_from(order + "I", next(parts)[1])
    sizes = b"" if flags & 0xFF == _OPAQUE else next(parts)[1][:256]
    return flags, struct.unpack(f"{order}{len(sizes) // 4}I", sizes), str(next(parts)[1], "latin-1")


def _array(body: memoryview, order: str) -> Any:
    """Give an array, a string, a dict, a list of them, or None for a class that no result has."""
    if not body:
        return np.empty(0)
    parts = _elements(body, order)
    flags, shape, _ = _described(parts, order)
    array_class, count = flags & 0xFF, math.prod(shape)
    items: list[Any]
    if array_class in _NUMERIC:
        values = _numbers(*next(parts), order)
        if flags & _COMPLEX:
            values = np.where(_numbers(*next(parts), order) == 0, values, np.nan)
        return values.reshape(shape, order="F").squeeze()
    if array_class == _CHAR:
        kind, raw = next(parts)
        text = str(raw, _TEXTS[kind].format("le" if order == "<" else "be"), "replace")
        count = min(shape[0], len(text)) or 1
        items = [text[row::count] for row in range(count)]
    elif array_class == _CELL:
        items = [_array(cell, order) for _, cell in parts]
    elif array_class == _STRUCT:
        (width,), joined = struct.unpack(order + "I", next(parts)[1]), str(next(parts)[1], "latin-1")
        keys = [
            joined[start : start + width].partition("\0")[0] for start in range(0, len(joined), width or 1)
        ]
        fields = (_array(field, order) for _, field in parts)
        items = [dict(zip(keys, one, strict=True)) for one in zip(*[fields] * len(keys), strict=True)]
        count = count if keys else 0
    else:
        return None
    if len(items) != count:
        raise ValueError(f"{len(items)} of an array's {count} elements")
    return items[0] if count == 1 else items


def _numbers(kind: int, raw: memoryview, order: str) -> np.ndarray:
    return np.frombuffer(raw, order + _NUMBERS[kind]).astype(float)
