"""Products of one sparse row with a narrow matrix, as vector instructions, which Numba would not use.

The sparse row has the `values[begin:end]` in the columns `indices[begin:end]`. The matrices are C-contiguous
doubles, as wide as a whole number of vectors. No bounds are checked. No sum is reordered or fused, so every
processor gives the same bits.

The docstring of each intrinsic gives the NumPy code that it stands for. Its arguments are Numba's types, and
its inner function `emit` writes the LLVM instructions.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from llvmlite import ir
from numba import types
from numba.core import cgutils

from discrel.models.compiling import ArrayStruct, IntrinsicCode, intrinsic, intrinsic_code

# The numbers in one vector.
LANES = 4

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
# llvmlite makes a vector of zeros from None.
_ZEROS = _VECTOR(None)
_FIRST_LANE_EVERYWHERE = ir.VectorType(cgutils.int32_t, LANES)(None)


@intrinsic
def gather(
    _context: object,
    dense: types.Array,
    row: types.Integer,
    matrix: types.Array,
    indices: types.Array,
    values: types.Array,
    begin: types.Integer,
    end: types.Integer,
) -> IntrinsicCode:
    """Do `dense[row] = values[begin:end] @ matrix[indices[begin:end]]`."""

    def emit(
        builder: ir.IRBuilder, dense: ArrayStruct, row: ir.Value, matrix: ArrayStruct, *sparse_row: ir.Value
    ) -> None:
        with _loop_over_vectors(builder, matrix) as first_lane:
            total = cgutils.alloca_once_value(builder, _ZEROS)
            with _loop_over_entries(builder, *sparse_row) as (index, value):
                vector = builder.load(_address(builder, matrix, index, first_lane), align=8)
                _add_to(builder, total, builder.fmul(value, vector))
            builder.store(builder.load(total), _address(builder, dense, row, first_lane), align=8)

    return intrinsic_code(types.none, (dense, row, matrix, indices, values, begin, end), emit)


@intrinsic
def scatter(
    _context: object,
    dense: types.Array,
    row: types.Integer,
    matrix: types.Array,
    indices: types.Array,
    values: types.Array,
    begin: types.Integer,
    end: types.Integer,
) -> IntrinsicCode:
    """Do `matrix[indices[begin:end]] += outer(values[begin:end], dense[row])`."""

    def emit(
        builder: ir.IRBuilder, dense: ArrayStruct, row: ir.Value, matrix: ArrayStruct, *sparse_row: ir.Value
    ) -> None:
        with _loop_over_vectors(builder, matrix) as first_lane:
            vector = builder.load(_address(builder, dense, row, first_lane), align=8)
            with _loop_over_entries(builder, *sparse_row) as (index, value):
                _add_to(builder, _address(builder, matrix, index, first_lane), builder.fmul(value, vector))

    return intrinsic_code(types.none, (dense, row, matrix, indices, values, begin, end), emit)


@contextmanager
def _loop_over_vectors(builder: ir.IRBuilder, matrix: ArrayStruct) -> Iterator[ir.Value]:
    """Write a loop that takes a matrix's columns a vector at a time, and give the vector's first column."""
    width = builder.extract_value(matrix.shape, 1)
    with cgutils.for_range_slice(builder, width.type(0), width, width.type(LANES)) as (first_lane, _):
        yield first_lane


@contextmanager
def _loop_over_entries(
    builder: ir.IRBuilder, indices: ArrayStruct, values: ArrayStruct, begin: ir.Value, end: ir.Value
) -> Iterator[tuple[ir.Value, ir.Value]]:
    """Write a loop over a sparse row, and give each entry's index and a vector filled with its value."""
    with cgutils.for_range_slice(builder, begin, end, begin.type(1)) as (entry, _):
        index = builder.load(builder.gep(indices.data, [entry]))
        value = builder.load(builder.gep(values.data, [entry]))
        in_first_lane = builder.insert_element(_ZEROS, value, cgutils.int32_t(0))
        in_every_lane = builder.shuffle_vector(in_first_lane, in_first_lane, _FIRST_LANE_EVERYWHERE)
        yield builder.zext(index, entry.type), in_every_lane


def _address(builder: ir.IRBuilder, matrix: ArrayStruct, row: ir.Value, first_lane: ir.Value) -> ir.Value:
    """Return the address of the vector that starts at `matrix[row, first_lane]`."""
    width = builder.extract_value(matrix.shape, 1)
    offset = builder.add(builder.mul(row, width), first_lane)
    return builder.bitcast(builder.gep(matrix.data, [offset]), _VECTOR.as_pointer())


def _add_to(builder: ir.IRBuilder, address: ir.Value, addend: ir.Value) -> None:
    builder.store(builder.fadd(builder.load(address, align=8), addend), address, align=8)
