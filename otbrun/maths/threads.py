"""Spread a kernel over spare cores without changing its result."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_pool: ThreadPoolExecutor | None = None
_spare = 0


def set_threads(count: int) -> None:
    """Let `in_chunks` use `count` threads, the calling one included. The default is 1."""
    global _pool, _spare
    if _pool is not None:
        _pool.shutdown()
    _spare = max(count - 1, 0)
    _pool = ThreadPoolExecutor(_spare, thread_name_prefix="otbrun") if _spare else None


def in_chunks(work: Callable[[int, int], object], total: int, chunk: int) -> None:
    """Call `work(start, stop)` on consecutive ranges of `chunk` items that cover `range(total)`.

    The ranges do not depend on the number of threads, so neither does the result, provided that each call
    writes only its own part of the output. `work` gains only while it releases the interpreter lock, and
    must not call `in_chunks` itself.
    """
    starts = iter(range(0, total, chunk))

    def drain() -> None:
        for start in starts:
            work(start, min(start + chunk, total))

    others = [_pool.submit(drain) for _ in range(min(_spare, (total - 1) // chunk))] if _pool else []
    try:
        drain()
    finally:
        for other in others:
            other.result()
