"""SIMD operations that treat a whole row of a matrix, `LANES` numbers, as one value in compiled code.

LLVM keeps such a value in the processor's vector registers, where a loop would go through memory. Play uses
only integers, so all processors give the same answers. Training uses floats.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import models, register_model

from bot.ai.engine.jit import instruction

LANES = 128
PAIRS = LANES // 2
_INT16, _INT32 = ir.IntType(16), ir.IntType(32)
_EVEN, _ODD = list(range(0, LANES, 2)), list(range(1, LANES, 2))


class _VectorType(types.Type):
    def __init__(self, lane: Any, lanes: int) -> None:
        self.llvm = ir.VectorType(lane, lanes)
        super().__init__(name=f"Vector{self.llvm}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, numba_type.llvm)  # type: ignore[no-untyped-call]


SHORTS = _VectorType(_INT16, LANES)
FLOATS = _VectorType(ir.FloatType(), LANES)
_SUMS = _VectorType(_INT32, PAIRS)
_ROW_OF = {types.int16: SHORTS, types.float32: FLOATS}


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    matrix = context.make_array(signature.args[0])(context, builder, args[0])
    row = _ROW_OF[signature.args[0].dtype].llvm
    return builder.gep(builder.bitcast(matrix.data, row.as_pointer()), [args[1]])


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INT32, len(lanes)), lanes))


def _call(builder: Any, name: str, result: Any, *args: Any) -> Any:
    shape = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), args)


def _widened(builder: Any, shorts: Any, lanes: list[int]) -> Any:
    return builder.sext(_shuffle(builder, shorts, lanes), _SUMS.llvm)


def spread(builder: Any, value: Any, lanes: int) -> Any:
    """Emit a vector with one value in every lane."""
    first = builder.insert_element(ir.Constant(ir.VectorType(value.type, lanes), None), value, _INT32(0))
    return _shuffle(builder, first, [0] * lanes)


@instruction
def zeros(_typing: Any, matrix: Any) -> Any:
    """A row of zeros, of the same type as this matrix's rows."""
    row = _ROW_OF[matrix.dtype]
    return row(matrix), lambda *_: ir.Constant(row.llvm, None)


@instruction
def load(_typing: Any, matrix: Any, row: Any) -> Any:
    """Read a row of a contiguous matrix that is `LANES` wide."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=2)

    return _ROW_OF[matrix.dtype](matrix, types.int64), emit


@instruction
def store(_typing: Any, matrix: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=2)

    return types.void(matrix, types.int64, _ROW_OF[matrix.dtype]), emit


@instruction
def add(_typing: Any, left: Any, right: Any) -> Any:
    """Add two rows. Integers saturate at their limits instead of wrapping."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if left == FLOATS:
            return builder.fadd(*args)
        return _call(builder, f"llvm.sadd.sat.v{LANES}i16", SHORTS.llvm, *args)

    return left(left, left), emit


@instruction
def rectify(_typing: Any, vector: Any) -> Any:
    """Replace each negative lane with zero."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        compare = builder.fcmp_ordered if vector == FLOATS else builder.icmp_signed
        nothing = ir.Constant(vector.llvm, None)
        return builder.select(compare(">", args[0], nothing), args[0], nothing)

    return vector(vector), emit


@instruction
def no_sums(_typing: Any) -> Any:
    """A row of `PAIRS` 32-bit zeros, for `add_products` to add to."""
    return _SUMS(), lambda *_: ir.Constant(_SUMS.llvm, None)


@instruction
def add_products(_typing: Any, sums: Any, left: Any, right: Any) -> Any:
    """Multiply two rows of integers lane by lane, and add each pair of products to one of the sums.

    Most processors have a single instruction for this.
    """

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        longs = ir.VectorType(_INT32, LANES)
        products = builder.mul(builder.sext(args[1], longs), builder.sext(args[2], longs))
        pairs = builder.add(_shuffle(builder, products, _EVEN), _shuffle(builder, products, _ODD))
        return builder.add(args[0], pairs)

    return _SUMS(_SUMS, SHORTS, SHORTS), emit


@instruction
def repeat_pair(_typing: Any, matrix: Any, row: Any, pair: Any) -> Any:
    """A row filled with copies of one pair of neighbouring lanes from a matrix of integers."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = builder.bitcast(_address(context, builder, signature, args), _INT32.as_pointer())
        both = builder.load(builder.gep(pairs, [args[2]]), align=2)
        return builder.bitcast(spread(builder, both, PAIRS), SHORTS.llvm)

    return SHORTS(matrix, types.int64, types.int64), emit


@instruction
def pairs_in_use(_typing: Any, vector: Any) -> Any:
    """A bit for each pair of lanes that is not zero."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        used = builder.icmp_signed("!=", builder.bitcast(args[0], _SUMS.llvm), ir.Constant(_SUMS.llvm, None))
        return builder.bitcast(used, ir.IntType(PAIRS))

    return types.int64(SHORTS), emit


@instruction
def shift_and_add(_typing: Any, sums: Any, bits: Any, row: Any) -> Any:
    """Drop the low bits of each sum, and add the first lane of its pair in a row."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        shifted = builder.ashr(args[0], spread(builder, args[1], PAIRS))
        return builder.add(shifted, _widened(builder, args[2], _EVEN))

    return _SUMS(_SUMS, types.int32, SHORTS), emit


@instruction
def weigh(_typing: Any, sums: Any, row: Any) -> Any:
    """Multiply each sum by the first lane of its pair in a row."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.mul(args[0], _widened(builder, args[1], _EVEN))

    return _SUMS(_SUMS, SHORTS), emit


@instruction
def total(_typing: Any, sums: Any) -> Any:
    """Add up all the sums."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _call(builder, f"llvm.vector.reduce.add.v{PAIRS}i32", _INT32, args[0])

    return types.int32(_SUMS), emit
