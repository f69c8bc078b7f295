"""Spread work over spare cores without changing its result.

Work gains only while it releases the interpreter lock, as kernels and BLAS do. Calls may be nested: a caller
does itself whatever no other thread has begun, so it never waits for a thread that is busy elsewhere.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_pool: ThreadPoolExecutor | None = None
_spare = 0


def set_threads(count: int) -> None:
    """Use `count` threads, the calling one included. The default is 1."""
    global _pool, _spare
    if _pool is not None:
        _pool.shutdown()
    _spare = max(count - 1, 0)
    _pool = ThreadPoolExecutor(_spare, thread_name_prefix="otbrun") if _spare else None


def together[First, Second](first: Callable[[], First], second: Callable[[], Second]) -> tuple[First, Second]:
    """The results of two independent calls. `second` is offered to another thread."""
    if _pool is None:
        return first(), second()
    offer = _pool.submit(second)
    try:
        result = first()
    finally:
        is_ours = offer.cancel()
    return result, second() if is_ours else offer.result()


def in_chunks(work: Callable[[int, int], object], total: int, chunk: int) -> None:
    """Call `work(start, stop)` on consecutive ranges of `chunk` items that cover `range(total)`.

    The ranges do not depend on the number of threads, so neither does the result, provided that each call
    writes only its own part of the output.
    """
    starts = iter(range(0, total, chunk))

    def drain() -> None:
        for start in starts:
            work(start, min(start + chunk, total))

    _with_helpers(drain, min(_spare, (total - 1) // chunk))


def _with_helpers(task: Callable[[], None], helpers: int) -> None:
    # Not a closure: one that calls itself is a cycle, which holds the task's arrays until it is collected.
    if helpers > 0:
        together(task, lambda: _with_helpers(task, helpers - 1))
    else:
        task()
