"""How the kernels are compiled."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba.extending
from numba import types

# Numba's type hints lack the wrapper options, and count the context of an intrinsic as an argument.
_njit: Any = numba.njit
intrinsic: Any = numba.extending.intrinsic

# Called from Python.
kernel = _njit(nogil=True, cache=True, error_model="numpy")
# Called from kernels only, and cached as a part of them.
subroutine = _njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)

# Numba watches only a kernel's own file. As a default argument, this joins the key of the cached code.
SOURCE_DIGEST = zlib.crc32(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*/*.py")))
)


def inline(result: Any, arguments: tuple, emit: Callable) -> tuple:
    """An intrinsic whose `emit(builder, *arguments)` gets arrays as structures and indices as intp."""

    def generate(context: Any, builder: Any, signature: Any, values: tuple) -> Any:
        unpacked = [
            context.make_array(kind)(context, builder, value)
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.intp)
            for kind, value in zip(signature.args, values, strict=True)
        ]
        return emit(builder, *unpacked)

    return result(*arguments), generate
