"""Lets a parent process ask its worker to drop the job in hand, without killing the worker."""

from collections.abc import Callable
from ctypes import c_bool
from typing import TypeVar

T = TypeVar("T")

_flag = c_bool(False)
_interruptible = False


class Interrupted(Exception):
    """The job was dropped to make way for a more urgent one."""


def watch(flag: c_bool) -> None:
    """Heed this flag from now on. It is in memory that the worker shares with its parent."""
    global _flag
    _flag = flag


def checkpoint() -> None:
    """Stop a job that runs under `unless_interrupted`, if the flag is set. Call it wherever that is safe."""
    if _interruptible and _flag.value:
        raise Interrupted


def unless_interrupted(work: Callable[[], T]) -> T | None:
    """Run a job in the worker. Returns None if it was interrupted."""
    global _interruptible
    _interruptible = True
    try:
        return work()
    except Interrupted:
        return None
    finally:
        _interruptible = False
