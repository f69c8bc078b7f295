"""How every kernel is compiled: once, cached on disk, and free of the interpreter lock."""

import contextlib
import functools
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import register_jitable

_PACKAGE = Path(__file__).parents[2]
# Sums may be reordered so that they vectorise. Infinities and NaN keep their meaning.
_FAST_MATH = {"reassoc", "contract", "nsz", "arcp"}

inlined = njit(inline="always", fastmath=_FAST_MATH, error_model="numpy")
"""Decorator for a few lines that kernels share."""

leaf = register_jitable(fastmath=_FAST_MATH, error_model="numpy", forceinline=True, _nrt=False)
"""Decorator for a step of a hot loop that allocates nothing, and so need not count references to arrays."""


def kernel(function: Callable[..., Any]) -> Any:
    """Decorator for a compiled function. Division by zero gives infinity, as in NumPy.

    It is cached in `$NUMBA_CACHE_DIR`, beside its source, or in the user's cache folder. Where none of those
    can be written, each process compiles it anew.
    """
    options: dict[str, Any] = {"fastmath": _FAST_MATH, "error_model": "numpy", "no_cfunc_wrapper": True}
    compiled: Any = njit(nogil=True, **options)(function)
    with contextlib.suppress(RuntimeError):
        compiled._cache = _Cache(function)
    return compiled


class _Cache(FunctionCache):
    """numba watches only a kernel's own file, though it compiles in what that file imports."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._digest = _digest(Path(function.__code__.co_filename))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """numba would first import its whole compiler. Compiled code needs only the runtime."""
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)
        return None

    def _index_key(self, signature: Any, codegen: Any) -> tuple[Any, ...]:
        return *super()._index_key(signature, codegen), self._digest


@functools.cache
def _digest(file: Path) -> bytes:
    """Of a module and all that it imports from this package, however indirectly."""
    digest, files = hashlib.sha256(), [file]
    for each in files:
        source, imports = _read(each)
        digest.update(source)
        files += [other for other in imports if other not in files]
    return digest.digest()


@functools.cache
def _read(file: Path) -> tuple[bytes, list[Path]]:
    """A module's source, and the files that it imports. To import from a folder counts as all of it."""
    source, imports = file.read_bytes(), []
    for name in re.findall(rb"^(?:from|import) otbrun\.([\w.]+)", source, re.MULTILINE):
        path = _PACKAGE.joinpath(*name.decode().split("."))
        imports += sorted(path.glob("*.py")) if path.is_dir() else [path.with_suffix(".py")]
    return source, imports
