"""A row of floats as one value in compiled code.

LLVM keeps it in whatever vector registers the processor has, where a loop would go through memory.
Every lane is rounded as plain arithmetic would round it, so all processors give the same answers.
"""

from typing import Any

from llvmlite import ir
from numba.core import types
from numba.extending import models, register_model

from bot.ai.engine.jit import instruction

LANES = 64
_LLVM_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_LLVM_VECTOR, None)
_LANE_INDEX = ir.IntType(32)


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _LLVM_VECTOR)  # type: ignore[no-untyped-call]


_VECTOR = _VectorType()


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.gep(builder.bitcast(matrix.data, _LLVM_VECTOR.as_pointer()), [args[1]])


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_LANE_INDEX, len(lanes)), lanes))


@instruction
def zeros(_typing: Any) -> Any:
    return _VECTOR(), lambda *_: _ZEROS


@instruction
def load(_typing: Any, matrix: Any, row: Any) -> Any:
    """A row of a contiguous float32 matrix that is `LANES` wide."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return _VECTOR(matrix, types.int64), emit


@instruction
def store(_typing: Any, matrix: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.void(matrix, types.int64, _VECTOR), emit


@instruction
def add(_typing: Any, left: Any, right: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda _context, builder, _signature, args: builder.fadd(*args)


@instruction
def multiply(_typing: Any, left: Any, right: Any) -> Any:
    return _VECTOR(_VECTOR, _VECTOR), lambda _context, builder, _signature, args: builder.fmul(*args)


@instruction
def scale(_typing: Any, vector: Any, factor: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(_ZEROS, args[1], _LANE_INDEX(0))
        return builder.fmul(args[0], _shuffle(builder, first, [0] * LANES))

    return _VECTOR(_VECTOR, types.float32), emit


@instruction
def where_positive(_typing: Any, test: Any, vector: Any) -> Any:
    """The lanes of `vector` in which `test` is above zero, and zero in the others."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], _ZEROS), args[1], _ZEROS)

    return _VECTOR(_VECTOR, _VECTOR), emit


@instruction
def total(_typing: Any, vector: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        sums, half = args[0], LANES // 2
        while half:
            low, high = list(range(half)), list(range(half, 2 * half))
            sums = builder.fadd(_shuffle(builder, sums, low), _shuffle(builder, sums, high))
            half //= 2
        return builder.extract_element(sums, _LANE_INDEX(0))

    return types.float32(_VECTOR), emit
