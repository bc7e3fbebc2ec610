"""A key for any values: data by its content, a class or function by its code, a path by its files' stamps."""

import hashlib
import pickle
from pathlib import Path
from types import FunctionType, SimpleNamespace

import numpy as np
import pandas as pd
from scipy import sparse

from discrel.cache.code import UnknownCodeError, code_digest


def key(*parts: object) -> str | None:
    """Return a digest of the parts, or None if no key can vouch for them.

    That is so for a user's own class or function, which may be edited at any time.
    """
    digest = hashlib.blake2b(digest_size=10)
    pickler = _ByContent(SimpleNamespace(write=digest.update), protocol=5)
    # Without its memo, a pickle does not depend on which equal objects are one object.
    pickler.fast = True
    try:
        # Every entry holds tables and arrays, which these libraries pickle.
        pickler.dump((parts, code_digest("numpy", "pandas", "pyarrow")))
    except (UnknownCodeError, pickle.PicklingError, TypeError, ValueError, RecursionError):
        return None
    return digest.hexdigest()


class _ByContent(pickle.Pickler):
    """A pickler that writes equal values as equal bytes, however they are laid out in memory."""

    def persistent_id(self, value: object) -> object:
        """Return what to pickle in a value's place, or None to pickle the value itself."""
        if isinstance(value, type | FunctionType):
            name = f"{value.__module__}.{value.__qualname__}"
            # A lambda has no name to find its code by, and an inner function has values of its own.
            if "<" in name:
                raise UnknownCodeError(name)
            return f"{name} {code_digest(name)}"
        if isinstance(value, pd.DataFrame):
            rows = pd.util.hash_pandas_object(value, categorize=False).to_numpy()
            return list(value.columns), [str(dtype) for dtype in value.dtypes], rows.tobytes()
        if isinstance(value, sparse.sparray | sparse.spmatrix):
            matrix = value.tocsr()
            return matrix.shape, matrix.indptr, matrix.indices, matrix.data
        if isinstance(value, np.ndarray) and value.dtype != object:
            return value.shape, str(value.dtype), value.tobytes()
        if isinstance(value, set | frozenset):
            return sorted(value)
        if isinstance(value, Path):
            return _stamps(value)
        return None


def _stamps(path: Path) -> list[tuple[str, int, int]]:
    """Describe each file by its path, size and time of change. A corpus may be too large to digest."""
    files = filter(Path.is_file, [path, *sorted(path.rglob("[!.]*"))])
    return [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
