"""Turn the official toolkit's result types into boxes, with its rounding."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from otbrun.boxes import Boxes, Floats, round_half_away
from otbrun.errors import InputError
from otbrun.results.run import Run
from otbrun.sequences.names import plain


def _ivt(rows: Floats, size: Floats) -> Boxes:
    """Rows are a centre and a 2 x 2 matrix; `size` is width, height."""
    x, y, xu, xv, yu, yv = rows.T
    near, far = (np.floor([x + xu * u + xv * v, y + yu * u + yv * v]) for u, v in (-size / 2, size / 2))
    return np.concatenate([near, far - near]).T


def _l1(rows: Floats, size: Floats) -> Boxes:
    """Rows are a matrix on (row, column) and a shift; `size` is height, width."""
    yr, yc, xr, xc, y, x = rows.T
    near, far = (
        round_half_away(np.array([xr * r + xc * c + x, yr * r + yc * c + y])) for r, c in ((1, 1), size)
    )
    return np.concatenate([near, far - near + 1]).T


def _corners(rows: Floats, size: Floats) -> Boxes:
    """Each frame has a row of xs and a row of ys."""
    points = rows.reshape(-1, 2, rows.shape[1])
    low, high = points.min(axis=2), points.max(axis=2)
    return round_half_away(np.hstack([low, high - low + 1]))


def _warped_template(matrices: Floats, size: Floats) -> Boxes:
    height, width = size
    corners = np.array([[1, 1, width, width], [1, height, height, 1], [1, 1, 1, 1]])
    return _corners((matrices @ corners).reshape(-1, 4), size)


def _lucas_kanade(rows: Floats, size: Floats) -> Boxes:
    return _warped_template(rows.reshape(-1, 2, 3) + np.eye(2, 3), size)


def _similarity(rows: Floats, size: Floats) -> Boxes:
    scale, angle, x, y = rows.T
    cos, sin = scale * np.cos(angle), scale * np.sin(angle)
    return _warped_template(np.array([[cos, -sin, x], [sin, cos, y]]).transpose(2, 0, 1), size)


# Type: its converter, the columns of a row, the rows of a frame, and whether it needs `tmplsize`.
_TYPES: dict[str, tuple[Callable[[Floats, Floats], Boxes], tuple[int, ...], int, bool]] = {
    "rect": (lambda rows, size: rows, (4,), 1, False),
    "ivtaff": (_ivt, (6,), 1, True),
    "affineivt": (_ivt, (6,), 1, True),
    "l1aff": (_l1, (6,), 1, True),
    "affinel1": (_l1, (6,), 1, True),
    "4corner": (_corners, (4, 5), 2, False),
    "affine": (_corners, (4, 5), 2, False),
    "lkaff": (_lucas_kanade, (3,), 2, True),
    "affinelk": (_lucas_kanade, (3,), 2, True),
    "similarity": (_similarity, (4,), 1, True),
}


def runs_from(file: Path, number: int, kind: Any, rows: Any, fields: Mapping[str, Any]) -> list[Run]:
    """Make runs from a MATLAB struct or a JSON object, none of whose fields is trusted.

    It holds one run, or several repetitions stacked along the first or the last axis.
    """
    place = f"{file}, run {number}"
    key = plain(str(kind))
    if key not in _TYPES:
        raise InputError(
            f"{place}: result type {kind!r}; "
            "expected rect, ivtAff, L1Aff, 4corner, affine, LK_Aff or SIMILARITY"
        )
    convert, widths, height, needs_size = _TYPES[key]
    size, speeds = (_numbers(fields.get(name)).ravel() for name in ("tmplsize", "fps"))
    stack = np.array(_numbers(rows), ndmin=3)
    if stack.ndim == 3 and stack.shape[2] not in widths:
        stack = np.moveaxis(stack, 2, 0)
    if stack.ndim != 3 or not stack.size or stack.shape[2] not in widths or stack.shape[1] % height:
        raise InputError(f"{place}: `res` is empty or malformed; expected rows of {widths[0]} numbers")
    if needs_size and not (size.size == 2 and (size > 0).all()):
        raise InputError(f"{place}: expected `tmplsize`, two numbers, for the result type {kind}")
    speeds = np.broadcast_to(speeds if len(speeds) in (1, len(stack)) else 0, len(stack))
    shift = name if isinstance(name := fields.get("shiftType"), str) else ""
    with np.errstate(all="ignore"):
        return [
            Run(
                str(file),
                np.asfortranarray(convert(rows, size)),
                fps if 0 < fps < np.inf else None,
                is_rect=key == "rect",
                shift=shift,
            )
            for rows, fps in zip(stack, speeds.tolist(), strict=True)
        ]


def _numbers(value: Any) -> Floats:
    try:
        return np.asarray(value, dtype=float)
    except TypeError, ValueError, OverflowError:
        return np.empty(0)
