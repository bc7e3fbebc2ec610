"""How the kernels are compiled."""

import zlib
from pathlib import Path
from typing import Any

import numba.extending

# Numba's type hints lack the wrapper options, and count the context of an intrinsic as an argument.
_njit: Any = numba.njit
intrinsic: Any = numba.extending.intrinsic

# Called from Python.
kernel = _njit(nogil=True, cache=True, error_model="numpy")
# Called from kernels only, and cached as a part of them.
subroutine = _njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)

# Numba watches only a kernel's own file. As a default argument, this joins the key of the cached code.
SOURCE_DIGEST = zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
