"""Makes the allocator keep freed memory for the next picture or message."""

_LARGEST_BLOCK = 2 << 20


def reuse_large_blocks() -> None:
    """Have glibc keep freed blocks of up to 2 MB, by allocating and freeing one.

    It otherwise returns them to the system, and faulting a panel's memory in again costs more than drawing
    it. See M_MMAP_THRESHOLD in mallopt(3).
    """
    bytes(_LARGEST_BLOCK)
