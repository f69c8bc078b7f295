"""How every kernel is compiled: once, cached on disk, and free of the interpreter lock."""

from numba import njit

# Sums may be reordered so that they vectorise. Infinities and NaN keep their meaning.
_FAST_MATH = {"reassoc", "contract", "nsz", "arcp"}

kernel = njit(cache=True, nogil=True, fastmath=_FAST_MATH, error_model="numpy")
"""Decorator for a compiled function. Division by zero gives infinity, as in NumPy."""

inlined = njit(inline="always", fastmath=_FAST_MATH, error_model="numpy")
"""Decorator for a few lines that kernels share."""

leaf = njit(  # type: ignore[call-overload]
    fastmath=_FAST_MATH, error_model="numpy", forceinline=True, no_cpython_wrapper=True, _nrt=False
)
"""Decorator for a step of a hot loop that allocates nothing, and so need not count references to arrays."""
