"""How Numba compiles the inner loops of BoosTexter and MaxEnt.

There are three kinds of compiled function. A `kernel` is called from Python, and its machine code is cached
on disk. A `subroutine` is called only from compiled code, and is cached as a part of each kernel that calls
it. An `intrinsic` writes LLVM instructions itself, where Numba would not use the processor's vectors.
"""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numba.extending
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.base import BaseContext
from numba.core.typing import Signature

Function = TypeVar("Function", bound=Callable[..., object])
# An array, as an intrinsic sees it. Its `data` and `shape` are LLVM values.
ArrayStruct: TypeAlias = cgutils.Structure
# What an intrinsic returns to Numba: its signature, and a function that writes its instructions.
IntrinsicCode: TypeAlias = tuple[Signature, Callable[..., ir.Value | None]]

# Numba's type hints lack the wrapper options, and count the context of an intrinsic as an argument.
_njit: Any = numba.njit
intrinsic: Any = numba.extending.intrinsic

# Numba compiles a cached kernel again only when the kernel's own file changes. A kernel that calls code in
# other files takes this digest as a default argument, which makes it a part of the cache's key.
SOURCE_DIGEST = zlib.crc32(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*/*.py")))
)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It lets other threads run meanwhile."""
    return _njit(nogil=True, cache=True, error_model="numpy")(function)


def subroutine(function: Function) -> Function:
    """Compile a function that only compiled code calls, and so needs no wrapper for Python."""
    return _njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)


def intrinsic_code(
    result: types.Type, arguments: tuple[types.Type, ...], emit: Callable[..., ir.Value | None]
) -> IntrinsicCode:
    """Return what Numba needs to compile an intrinsic whose arguments are arrays and integers.

    `emit(builder, *arguments)` writes the instructions. It gets each array as an `ArrayStruct`, and each
    integer as an LLVM value of the width of a pointer.
    """

    def generate(
        context: BaseContext, builder: ir.IRBuilder, signature: Signature, values: tuple[ir.Value, ...]
    ) -> ir.Value | None:
        unpacked = []
        for numba_type, value in zip(signature.args, values, strict=True):
            if isinstance(numba_type, types.Array):
                unpacked.append(context.make_array(numba_type)(context, builder, value))
            else:
                unpacked.append(context.cast(builder, value, numba_type, types.intp))
        return emit(builder, *unpacked)

    return result(*arguments), generate
