"""Keeping freed memory for the next picture or message."""

_LARGEST_BLOCK = 2 << 20


def reuse_large_blocks() -> None:
    """glibc gives large blocks back, and faulting a panel's in again costs more than drawing it.

    Once it has freed such a block, it keeps smaller ones: see M_MMAP_THRESHOLD in mallopt(3).
    """
    bytes(_LARGEST_BLOCK)
