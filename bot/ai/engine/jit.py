"""How the engine is compiled and cached, and the machine instructions that Numba does not offer."""

import hashlib
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils, event, types
from numba.extending import intrinsic, register_jitable

F = TypeVar("F", bound=Callable[..., Any])


def _cache_folder() -> Path | None:
    """Return a writable folder for compiled code, or None if there is none.

    Its name holds a hash of the engine's whole source. Numba compiles a function's callees into it, but
    notices a change only in the function's own file.
    """
    package = Path(__file__).parent
    source = b"".join(path.read_bytes() for path in sorted(package.rglob("*.py")))
    name = f"numba-{hashlib.sha256(source).hexdigest()[:12]}"
    for parent in (package / "__pycache__", Path("~/.cache/railroad-ink")):
        with suppress(OSError, RuntimeError):  # Read-only, or no home folder.
            folder = parent.expanduser() / name
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


_CACHE = _cache_folder()
if _CACHE:
    numba.config.CACHE_DIR = str(_CACHE)  # type: ignore[attr-defined]

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}

# `wide(x)` casts an argument to int64. Without it, Numba would compile the function again for every size of
# integer, and for every constant, that it is called with.
wide = cast(Callable[[Any], int], np.int64)


def compiled(function: F) -> F:
    """Compile a function that Python calls. It releases the GIL while it runs."""
    return cast(F, numba.njit(cache=_CACHE is not None, nogil=True, **_OPTIONS)(function))


def fills_the_cache(work: Callable[[], object]) -> bool:
    """Call `work`, and return whether it compiled anything into the cache on disk."""
    with event.install_recorder("numba:compile") as compiling:
        work()
    return _CACHE is not None and bool(compiling.buffer)


def inner(function: F) -> F:
    """Compile a function that only compiled code calls. Having no Python wrapper, it compiles faster."""
    return register_jitable(**_OPTIONS)(function)


def instruction(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Declare an operation by its Numba signature and a function that emits its LLVM code."""
    return cast(Callable[..., Any], intrinsic(prefer_literal=True)(definition))


@instruction
def count_bits(_typing: Any, bits: Any) -> Any:
    """The number of set bits in an integer."""
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@instruction
def lowest_bit(_typing: Any, bits: Any) -> Any:
    """The position of the lowest set bit, of which there must be one."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.int64(types.int64), emit


@instruction
def scratch(_typing: Any, length: Any) -> Any:
    """Allocate `length` uninitialised integers on the stack. The length must be a constant."""

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_value_type(types.int64), size=length.literal_value)

    return (types.CPointer(types.int64)(length), emit) if isinstance(length, types.IntegerLiteral) else None
