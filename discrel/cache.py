"""The cache: entries named by a digest of all that they depend on, and written atomically."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import pandas as pd
import platformdirs

PACKAGE = Path(__file__).parent


def cache_folder() -> Path:
    return Path(os.environ.get("DISCREL_CACHE") or platformdirs.user_cache_dir("discrel")).expanduser()


def code(*stages: str) -> list[bytes]:
    """The source and data files under these paths of the package, for use in a key."""
    paths = [PACKAGE / stage for stage in stages]
    files = [file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    return [file.read_bytes() for file in files if "__pycache__" not in file.parts and not file.is_dir()]


def key(*parts: object) -> str:
    """A digest of tables, by their content, and of anything else, by its `repr`."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, pd.DataFrame):
            digest.update(pd.util.hash_pandas_object(part, categorize=False).to_numpy().tobytes())
            part = list(part.columns)
        digest.update(repr(part).encode() + b"\0")
    return digest.hexdigest()[:20]


def stamps(files: Iterable[Path]) -> list[tuple[str, int, int]]:
    """What stands for a user's files in a key. They may be too large to read for a digest."""
    return [(str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def entry(name: str, entry_key: str, write: Callable[[Path], object]) -> Path:
    """The folder of an entry. If it is missing, `write` fills a draft, which is then renamed."""
    target = cache_folder() / f"{name}-{entry_key}"
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".draft-") as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            write(draft)
            try:
                draft.rename(target)
            except OSError:
                # Another run may have finished the same entry first.
                if not target.exists():
                    raise
    return target


def table(name: str, entry_key: str, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    """An entry that is one table."""
    folder = entry(name, entry_key, lambda draft: compute().to_parquet(draft / "table.parquet"))
    return pd.read_parquet(folder / "table.parquet")
