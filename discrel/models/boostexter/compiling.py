"""How the kernels are compiled."""

import zlib
from pathlib import Path

from numba import njit

# Called from Python.
kernel = njit(nogil=True, cache=True, error_model="numpy")
# Called from kernels only, and cached as a part of them.
subroutine = njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)

# Numba watches only a kernel's own file. As a default argument, this joins the key of the cached code.
SOURCE_DIGEST = zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
