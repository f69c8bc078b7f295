"""A hint to the C library's allocator."""


def keep_freed_memory() -> None:
    """Let temporary arrays of some megabytes reuse memory, and not have their pages mapped anew each time.

    glibc keeps freed memory up to twice the largest block that it has freed, of at most 32 MiB. This block is
    never touched, so it costs nothing there or elsewhere.
    """
    bytes(30 * 2**20)
