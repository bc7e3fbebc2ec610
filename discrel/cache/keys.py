"""A key for any values: data by its content, a class or function by its code, a path by its files' stamps."""

import hashlib
import pickle
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from discrel.cache.code import UnknownCodeError, code_digest


def key(*parts: object) -> str | None:
    """None if no key can vouch for the parts, as with a user's own class, which may be edited at any time."""
    digest = hashlib.blake2b(digest_size=10)
    pickler = _ByContent(SimpleNamespace(write=digest.update), protocol=5)
    # Without its memo, a pickle does not depend on which equal objects are one object.
    pickler.fast = True
    try:
        # The tables and arrays of every entry are these libraries'.
        pickler.dump((parts, code_digest("numpy", "pandas", "pyarrow")))
    except (UnknownCodeError, pickle.PicklingError, TypeError, ValueError, RecursionError):
        return None
    return digest.hexdigest()


class _ByContent(pickle.Pickler):
    def persistent_id(self, value: Any) -> object:
        if isinstance(value, type | FunctionType):
            name = f"{value.__module__}.{value.__qualname__}"
            # A lambda has no name to find its code by, and an inner function has values of its own.
            if "<" in name:
                raise UnknownCodeError(name)
            return f"{name} {code_digest(name)}"
        if isinstance(value, pd.DataFrame):
            rows = pd.util.hash_pandas_object(value, categorize=False).to_numpy()
            return [*value.columns], [*map(str, value.dtypes)], rows.tobytes()
        if sparse.issparse(value):
            matrix = value.tocsr()
            return matrix.shape, matrix.indptr, matrix.indices, matrix.data
        if isinstance(value, np.ndarray) and value.dtype != object:
            return value.shape, str(value.dtype), value.tobytes()
        if isinstance(value, set | frozenset):
            return sorted(value)
        return _stamps(value) if isinstance(value, Path) else None


def _stamps(path: Path) -> list[tuple[str, int, int]]:
    """A user's files may be too large to read for a digest."""
    files = filter(Path.is_file, [path, *sorted(path.rglob("[!.]*"))])
    return [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
