"""Open a file that may be compressed, as its last suffix says."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from discrel.errors import DiscrelError

_COMPRESSIONS = {".gz": gzip, ".bz2": bz2, ".xz": lzma}


def uncompressed_name(path: Path) -> str:
    """Return the file's name without the suffix of its compression."""
    return path.stem if path.suffix.lower() in _COMPRESSIONS else path.name


def stem(path: Path) -> str:
    """Return the file's name without the suffixes of its format and its compression."""
    return Path(uncompressed_name(path)).stem


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """Open the file's uncompressed bytes. Damage that reading meets becomes a `DiscrelError`."""
    compression = _COMPRESSIONS.get(path.suffix.lower())
    open_file: Callable[[Path, str], IO[bytes]] = compression.open if compression else open
    with open_file(path, "rb") as file:
        try:
            yield file
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            kind = compression.__name__ if compression else "readable"
            raise DiscrelError(f"{path} is not a whole {kind} file: {error}") from error
