"""An entry is a folder that appears only once it is whole. One that is damaged is made again."""

import os
import pickle
import shutil
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

import platformdirs
import pyarrow as pa

from discrel.cache.keys import key
from discrel.drafts import draft_folder

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_is_bypassed = ContextVar("is_bypassed", default=False)


def cache_folder() -> Path:
    """Return the folder that `DISCREL_CACHE` names, or else the user's cache folder."""
    return Path(os.environ.get("DISCREL_CACHE") or platformdirs.user_cache_dir("discrel")).expanduser()


def entry(name: str, entry_key: str | None, write: Callable[[Path], object]) -> Path:
    """Return an entry's folder, and have `write` fill it first if it is missing or damaged.

    Without a key, a new folder is filled each time.
    """
    target = cache_folder() / f"{name}-{entry_key or uuid.uuid4().hex}"
    if not _is_whole(target):
        with draft_folder(target.parent) as scratch:
            draft = scratch / "entry"
            (draft / "files").mkdir(parents=True)
            write(draft / "files")
            (draft / "checksum").write_bytes(_checksum(draft / "files"))
            _move_into_place(draft, target)
    return target / "files"


def load(name: str, entry_key: str | None) -> object:
    """Return the value that `store` was given under this name and key, or None if there is none."""
    target = cache_folder() / f"{name}-{entry_key}"
    if not entry_key or not _is_whole(target):
        return None
    with pa.input_stream(target / "files" / "value.zst") as file:
        return pickle.loads(file.read())


def store(name: str, entry_key: str | None, value: object) -> None:
    """Keep a value under a name and a key. Without a key, nothing is kept."""

    def write(draft: Path) -> None:
        with pa.output_stream(draft / "value.zst") as file:
            file.write(pickle.dumps(value))

    if entry_key:
        entry(name, entry_key, write)


def stage(name: str) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Cache a function's results, under a key of its arguments and its code."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @wraps(function)
        def cached(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
            entry_key = None if _is_bypassed.get() else key(function, arguments, named)
            stored = load(name, entry_key)
            if stored is not None:
                return cast(Result, stored)
            value = function(*arguments, **named)
            store(name, entry_key, value)
            return value

        return cached

    return decorate


@contextmanager
def bypassed() -> Iterator[None]:
    """Turn off the caching of stages, for a stream of inputs that will not come again."""
    token = _is_bypassed.set(True)
    try:
        yield
    finally:
        _is_bypassed.reset(token)


def _move_into_place(draft: Path, target: Path) -> None:
    """Replace a missing or damaged entry. Another run may finish the same entry at any moment."""
    if _is_whole(target):
        return
    shutil.rmtree(target, ignore_errors=True)
    try:
        draft.rename(target)
    except OSError:
        if not _is_whole(target):
            raise


def _is_whole(target: Path) -> bool:
    try:
        return (target / "checksum").read_bytes() == _checksum(target / "files")
    except OSError:
        return False


def _checksum(folder: Path) -> bytes:
    checksum = 0
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        checksum = zlib.crc32(path.name.encode() + path.read_bytes(), checksum)
    return b"%08x" % checksum
