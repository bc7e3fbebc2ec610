"""Vector instructions for the innermost loops, which Numba would run one label at a time.

A tally is a (2, width) block of int64: the weights of some rows that lack, then have, each label.
The intrinsics take C-contiguous arrays and uint32 `indices`, and check no bounds. LLVM lowers them to
whatever vectors the processor has.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from discrel.models.compiling import inline, intrinsic

LANES = 8
ROUGH_ERROR = 2e-6  # bounds the relative error of `rough_z`

_CACHE_LINE = 64
_INTEGERS = ir.VectorType(ir.IntType(64), LANES)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)


def new_tallies(count: int, n_labels: int) -> np.ndarray:
    """Zeroed tallies, padded to whole vectors and aligned with the cache lines."""
    width = -(-n_labels // LANES) * LANES
    size = count * 2 * width
    buffer = np.zeros(size + _CACHE_LINE, np.int64)
    offset = -buffer.ctypes.data % _CACHE_LINE // buffer.itemsize
    return buffer[offset : offset + size].reshape(count, 2, width)


def _each_vector(builder: Any, tallies: Any) -> Any:
    width = builder.extract_value(tallies.shape, 2)
    return cgutils.for_range_slice(builder, width.type(0), width, width.type(LANES))


def _addresses(builder: Any, tallies: Any, index: Any, label: Any) -> list:
    """Where the negative and the positive vector of a tally start."""
    width = builder.extract_value(tallies.shape, 2)
    negative = builder.add(builder.mul(index, builder.add(width, width)), label)
    offsets = negative, builder.add(negative, width)
    return [builder.bitcast(builder.gep(tallies.data, [at]), _INTEGERS.as_pointer()) for at in offsets]


def _load(builder: Any, tallies: Any, index: Any, label: Any) -> list:
    return [builder.load(address, align=8) for address in _addresses(builder, tallies, index, label)]


def _call(builder: Any, name: str, result: Any, *values: Any, fastmath: tuple = ()) -> Any:
    signature = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, signature, name)
    return builder.call(function, values, fastmath=fastmath)


@intrinsic
def add_to_each(_: Any, tallies: Any, indices: Any, begin: Any, end: Any, change: Any) -> tuple:
    """`tallies[indices[begin:end]] += change[0]`"""

    def emit(builder: Any, tallies: Any, indices: Any, begin: Any, end: Any, change: Any) -> None:
        with _each_vector(builder, tallies) as (label, _):
            addends = _load(builder, change, begin.type(0), label)
            with cgutils.for_range_slice(builder, begin, end, begin.type(1)) as (at, _):
                index = builder.zext(builder.load(builder.gep(indices.data, [at])), at.type)
                for address, addend in zip(_addresses(builder, tallies, index, label), addends, strict=True):
                    builder.store(builder.add(builder.load(address, align=8), addend), address, align=8)

    return inline(types.none, (tallies, indices, begin, end, change), emit)


@intrinsic
def running_sum(_: Any, sums: Any, tallies: Any, begin: Any, end: Any) -> tuple:
    """`sums[i] = sums[i - 1] + tallies[i]` for `i` in `range(begin, end)`"""

    def emit(builder: Any, sums: Any, tallies: Any, begin: Any, end: Any) -> None:
        with (
            _each_vector(builder, tallies) as (label, _),
            cgutils.for_range_slice(builder, begin, end, begin.type(1)) as (at, _),
        ):
            before = _load(builder, sums, builder.sub(at, at.type(1)), label)
            added = map(builder.add, before, _load(builder, tallies, at, label))
            for address, vector in zip(_addresses(builder, sums, at, label), added, strict=True):
                builder.store(vector, address, align=8)

    return inline(types.none, (sums, tallies, begin, end), emit)


@intrinsic
def rough_z(_: Any, parts: Any, i: Any, wholes: Any, j: Any) -> tuple:
    """Σ √(W₊W₋) over the blocks `parts[i]` and `wholes[j] - parts[i]`, in single precision."""

    def emit(builder: Any, parts: Any, i: Any, wholes: Any, j: Any) -> Any:
        total = cgutils.alloca_once_value(builder, ir.DoubleType()(0))
        with _each_vector(builder, parts) as (label, _):
            inside = _load(builder, parts, i, label)
            outside = map(builder.sub, _load(builder, wholes, j, label), inside)
            products = [builder.fmul(*(builder.sitofp(w, _FLOATS) for w in b)) for b in (inside, outside)]
            roots = builder.fadd(*(_call(builder, f"llvm.sqrt.v{LANES}f32", _FLOATS, p) for p in products))
            zero = _FLOATS.element(-0.0)
            z = _call(
                builder, f"llvm.vector.reduce.fadd.v{LANES}f32", zero.type, zero, roots, fastmath=("reassoc",)
            )
            builder.store(builder.fadd(builder.load(total), builder.fpext(z, ir.DoubleType())), total)
        return builder.load(total)

    return inline(types.float64, (parts, i, wholes, j), emit)


@intrinsic
def prefetch(_: Any, array: Any, begin: Any, end: Any) -> tuple:
    """Start to load `array.flat[begin:end]` into the cache."""
    per_line = _CACHE_LINE * 8 // array.dtype.bitwidth

    def emit(builder: Any, array: Any, begin: Any, end: Any) -> None:
        padded_end = builder.add(end, end.type(per_line - 1))  # `begin` may be in the middle of a line
        with cgutils.for_range_slice(builder, begin, padded_end, end.type(per_line)) as (at, _):
            address = builder.bitcast(builder.gep(array.data, [at]), cgutils.voidptr_t)
            read, keep, data = map(cgutils.int32_t, (0, 3, 1))
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, read, keep, data)

    return inline(types.none, (array, begin, end), emit)
