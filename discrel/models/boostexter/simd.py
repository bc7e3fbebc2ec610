"""Vector instructions for the innermost loops, which Numba would run one label at a time.

An array of tallies has the shape (tally, sign, label). Its labels are padded with zeros to whole vectors, so
with up to eight labels a tally is two vectors: W₋ of every label, then W₊.

The docstring of each intrinsic gives the NumPy code that it stands for. Its arguments are Numba's types, and
its inner function `emit` writes the LLVM instructions, which LLVM lowers to whatever vectors the processor
has. Arrays must be C-contiguous, and no bounds are checked.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import NDArray

from discrel.models.compiling import ArrayStruct, IntrinsicCode, intrinsic, intrinsic_code

# The signs: a row lacks a label, and counts towards W₋, or has it, and counts towards W₊.
LACKS, HAS = 0, 1
N_SIGNS = 2
# The numbers in one vector.
LANES = 8
# A bound on the relative error of `rough_z`.
ROUGH_ERROR = 2e-6

_CACHE_LINE_BYTES = 64
_INTEGER_VECTOR = ir.VectorType(ir.IntType(64), LANES)
_FLOAT_VECTOR = ir.VectorType(ir.FloatType(), LANES)


def new_tallies(count: int, n_labels: int) -> NDArray[np.int64]:
    """Return tallies of zero, padded to whole vectors and aligned with the processor's cache lines."""
    width = math.ceil(n_labels / LANES) * LANES
    size = count * N_SIGNS * width
    buffer = np.zeros(size + _CACHE_LINE_BYTES, np.int64)
    bytes_to_next_line = -buffer.ctypes.data % _CACHE_LINE_BYTES
    start = bytes_to_next_line // buffer.itemsize
    return buffer[start : start + size].reshape(count, N_SIGNS, width)


@intrinsic
def add_to_each(
    _context: object,
    tallies: types.Array,
    slots: types.Array,
    begin: types.Integer,
    end: types.Integer,
    change: types.Array,
) -> IntrinsicCode:
    """Do `tallies[slots[begin:end]] += change[0]`, where `slots` are uint32."""

    def emit(
        builder: ir.IRBuilder,
        tallies: ArrayStruct,
        slots: ArrayStruct,
        begin: ir.Value,
        end: ir.Value,
        change: ArrayStruct,
    ) -> None:
        with _loop_over_vectors(builder, tallies) as first_label:
            addends = _load(builder, change, begin.type(0), first_label)
            with _loop(builder, begin, end) as position:
                slot = builder.zext(builder.load(builder.gep(slots.data, [position])), position.type)
                addresses = _addresses(builder, tallies, slot, first_label)
                for address, addend in zip(addresses, addends, strict=True):
                    total = builder.add(builder.load(address, align=8), addend)
                    builder.store(total, address, align=8)

    return intrinsic_code(types.none, (tallies, slots, begin, end, change), emit)


@intrinsic
def running_sum(
    _context: object, sums: types.Array, tallies: types.Array, begin: types.Integer, end: types.Integer
) -> IntrinsicCode:
    """Do `sums[slot] = sums[slot - 1] + tallies[slot]` for each slot in `range(begin, end)`."""

    def emit(
        builder: ir.IRBuilder, sums: ArrayStruct, tallies: ArrayStruct, begin: ir.Value, end: ir.Value
    ) -> None:
        with _loop_over_vectors(builder, tallies) as first_label, _loop(builder, begin, end) as slot:
            sums_before = _load(builder, sums, builder.sub(slot, slot.type(1)), first_label)
            addends = _load(builder, tallies, slot, first_label)
            addresses = _addresses(builder, sums, slot, first_label)
            for sign in (LACKS, HAS):
                builder.store(builder.add(sums_before[sign], addends[sign]), addresses[sign], align=8)

    return intrinsic_code(types.none, (sums, tallies, begin, end), emit)


@intrinsic
def rough_z(
    _context: object,
    parts: types.Array,
    part_slot: types.Integer,
    wholes: types.Array,
    whole_slot: types.Integer,
) -> IntrinsicCode:
    """Return Σ √(W₊W₋) in single precision, over two blocks: a part of some rows, and the rest of them.

    The part's tally is `parts[part_slot]`, and that of the whole is `wholes[whole_slot]`.
    """

    def emit(
        builder: ir.IRBuilder,
        parts: ArrayStruct,
        part_slot: ir.Value,
        wholes: ArrayStruct,
        whole_slot: ir.Value,
    ) -> ir.Value:
        total = cgutils.alloca_once_value(builder, ir.DoubleType()(0))
        with _loop_over_vectors(builder, parts) as first_label:
            part = _load(builder, parts, part_slot, first_label)
            whole = _load(builder, wholes, whole_slot, first_label)
            rest = [builder.sub(whole[sign], part[sign]) for sign in (LACKS, HAS)]
            z_by_label = builder.fadd(_root_of_product(builder, part), _root_of_product(builder, rest))
            z = builder.fpext(_sum_of_lanes(builder, z_by_label), ir.DoubleType())
            builder.store(builder.fadd(builder.load(total), z), total)
        return builder.load(total)

    return intrinsic_code(types.float64, (parts, part_slot, wholes, whole_slot), emit)


@intrinsic
def prefetch(_context: object, array: types.Array, begin: types.Integer, end: types.Integer) -> IntrinsicCode:
    """Start to load `array.flat[begin:end]` into the processor's cache, without waiting for it."""
    items_per_line = _CACHE_LINE_BYTES // np.dtype(array.dtype.name).itemsize

    def emit(builder: ir.IRBuilder, array: ArrayStruct, begin: ir.Value, end: ir.Value) -> None:
        # `begin` may be in the middle of a line, and the steps would then miss the last one.
        padded_end = builder.add(end, end.type(items_per_line - 1))
        with _loop(builder, begin, padded_end, step=items_per_line) as position:
            address = builder.bitcast(builder.gep(array.data, [position]), cgutils.voidptr_t)
            for_reading = cgutils.int32_t(0)
            keep_in_all_caches = cgutils.int32_t(3)
            as_data = cgutils.int32_t(1)
            arguments = [address, for_reading, keep_in_all_caches, as_data]
            _call(builder, "llvm.prefetch.p0", ir.VoidType(), arguments)

    return intrinsic_code(types.none, (array, begin, end), emit)


@contextmanager
def _loop(builder: ir.IRBuilder, begin: ir.Value, end: ir.Value, step: int = 1) -> Iterator[ir.Value]:
    """Write a loop over `range(begin, end, step)`, and give its index."""
    with cgutils.for_range_slice(builder, begin, end, begin.type(step)) as (index, _):
        yield index


@contextmanager
def _loop_over_vectors(builder: ir.IRBuilder, tallies: ArrayStruct) -> Iterator[ir.Value]:
    """Write a loop that takes the labels a vector at a time, and give the vector's first label."""
    width = builder.extract_value(tallies.shape, 2)
    with _loop(builder, width.type(0), width, step=LANES) as first_label:
        yield first_label


def _addresses(
    builder: ir.IRBuilder, tallies: ArrayStruct, slot: ir.Value, first_label: ir.Value
) -> list[ir.Value]:
    """Return the address of the vector at `tallies[slot, sign, first_label]`, for each sign."""
    width = builder.extract_value(tallies.shape, 2)
    tally_start = builder.mul(slot, builder.add(width, width))
    lacks_offset = builder.add(tally_start, first_label)
    has_offset = builder.add(lacks_offset, width)
    return [
        builder.bitcast(builder.gep(tallies.data, [offset]), _INTEGER_VECTOR.as_pointer())
        for offset in (lacks_offset, has_offset)
    ]


def _load(
    builder: ir.IRBuilder, tallies: ArrayStruct, slot: ir.Value, first_label: ir.Value
) -> list[ir.Value]:
    """Return the vector at `tallies[slot, sign, first_label]`, for each sign."""
    return [builder.load(address, align=8) for address in _addresses(builder, tallies, slot, first_label)]


def _root_of_product(builder: ir.IRBuilder, tally: list[ir.Value]) -> ir.Value:
    """Return √(W₊W₋) in each lane."""
    negative = builder.sitofp(tally[LACKS], _FLOAT_VECTOR)
    positive = builder.sitofp(tally[HAS], _FLOAT_VECTOR)
    return _call(builder, f"llvm.sqrt.v{LANES}f32", _FLOAT_VECTOR, [builder.fmul(negative, positive)])


def _sum_of_lanes(builder: ir.IRBuilder, vector: ir.Value) -> ir.Value:
    """Add up a vector of floats, in whichever order is fastest."""
    start = _FLOAT_VECTOR.element(-0.0)
    name = f"llvm.vector.reduce.fadd.v{LANES}f32"
    return _call(builder, name, start.type, [start, vector], fastmath=("reassoc",))


def _call(
    builder: ir.IRBuilder,
    name: str,
    result: ir.Type,
    arguments: list[ir.Value],
    fastmath: tuple[str, ...] = (),
) -> ir.Value:
    """Write a call of one of LLVM's own functions."""
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(builder.module, signature, name)
    return builder.call(function, arguments, fastmath=fastmath)
