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
    """A writable folder named after the engine's source.

    Numba notices a change only in a function's own file, though it compiles the callees in as well.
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

# Compiled code allocates nothing, so it can do without reference counts, which are slow.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Numba compiles a function anew for every size of integer, and for every constant, that it is called with.
wide = cast(Callable[[Any], int], np.int64)


def compiled(function: F) -> F:
    """Compile a function that Python calls. Other threads go on while it runs."""
    return cast(F, numba.njit(cache=_CACHE is not None, nogil=True, **_OPTIONS)(function))


def fills_the_cache(work: Callable[[], object]) -> bool:
    """Do it, and say whether that compiled anything for the next process to load."""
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
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@instruction
def lowest_bit(_typing: Any, bits: Any) -> Any:
    """The position of the lowest set bit, of which there must be one."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.int64(types.int64), emit


@instruction
def scratch(_typing: Any, length: Any) -> Any:
    """Room on the stack for a constant number of integers, not cleared."""

    def emit(context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_value_type(types.int64), size=length.literal_value)

    return (types.CPointer(types.int64)(length), emit) if isinstance(length, types.IntegerLiteral) else None
