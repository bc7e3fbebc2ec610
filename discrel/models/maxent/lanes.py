"""Products of one sparse row with a narrow matrix, as vector instructions, which Numba would not use.

Matrices are C-contiguous doubles, as wide as a whole number of vectors. No bounds are checked. No sum is
reordered or fused, so every processor gives the same bits.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from discrel.models.compiling import inline, intrinsic

LANES = 4

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_ALL_FROM_FIRST = ir.VectorType(cgutils.int32_t, LANES)(None)


def _each_vector(builder: Any, matrix: Any) -> Any:
    width = builder.extract_value(matrix.shape, 1)
    return cgutils.for_range_slice(builder, width.type(0), width, width.type(LANES))


@contextmanager
def _each_entry(builder: Any, indices: Any, values: Any, begin: Any, end: Any) -> Iterator[tuple]:
    """Its index, and its value in every lane."""
    with cgutils.for_range_slice(builder, begin, end, begin.type(1)) as (at, _):
        index, value = (builder.load(builder.gep(array.data, [at])) for array in (indices, values))
        first = builder.insert_element(_VECTOR(None), value, cgutils.int32_t(0))
        yield builder.zext(index, at.type), builder.shuffle_vector(first, first, _ALL_FROM_FIRST)


def _address(builder: Any, matrix: Any, row: Any, lane: Any) -> Any:
    offset = builder.add(builder.mul(row, builder.extract_value(matrix.shape, 1)), lane)
    return builder.bitcast(builder.gep(matrix.data, [offset]), _VECTOR.as_pointer())


def _add(builder: Any, address: Any, addend: Any) -> None:
    builder.store(builder.fadd(builder.load(address, align=8), addend), address, align=8)


@intrinsic
def gather(
    _: Any, rows: Any, row: Any, matrix: Any, indices: Any, values: Any, begin: Any, end: Any
) -> tuple:
    """`rows[row] = values[begin:end] @ matrix[indices[begin:end]]`"""

    def emit(builder: Any, rows: Any, row: Any, matrix: Any, *entries: Any) -> None:
        with _each_vector(builder, matrix) as (lane, _):
            total = cgutils.alloca_once_value(builder, _VECTOR(None))
            with _each_entry(builder, *entries) as (index, value):
                vector = builder.load(_address(builder, matrix, index, lane), align=8)
                _add(builder, total, builder.fmul(value, vector))
            builder.store(builder.load(total), _address(builder, rows, row, lane), align=8)

    return inline(types.none, (rows, row, matrix, indices, values, begin, end), emit)


@intrinsic
def scatter(
    _: Any, rows: Any, row: Any, matrix: Any, indices: Any, values: Any, begin: Any, end: Any
) -> tuple:
    """`matrix[indices[begin:end]] += outer(values[begin:end], rows[row])`"""

    def emit(builder: Any, rows: Any, row: Any, matrix: Any, *entries: Any) -> None:
        with _each_vector(builder, matrix) as (lane, _):
            vector = builder.load(_address(builder, rows, row, lane), align=8)
            with _each_entry(builder, *entries) as (index, value):
                _add(builder, _address(builder, matrix, index, lane), builder.fmul(value, vector))

    return inline(types.none, (rows, row, matrix, indices, values, begin, end), emit)
