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
from typing import Any, ParamSpec, TypeVar

import platformdirs
import pyarrow as pa

from discrel.cache.keys import key
from discrel.drafts import draft_folder

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_is_bypassed = ContextVar("is_bypassed", default=False)


def cache_folder() -> Path:
    return Path(os.environ.get("DISCREL_CACHE") or platformdirs.user_cache_dir("discrel")).expanduser()


def entry(name: str, entry_key: str | None, write: Callable[[Path], object]) -> Path:
    """The folder that `write` has filled, now or earlier. Without a key, it is always filled anew."""
    target = cache_folder() / f"{name}-{entry_key or uuid.uuid4().hex}"
    if not _is_whole(target):
        with draft_folder(target.parent) as scratch:
            draft = scratch / "entry"
            (draft / "files").mkdir(parents=True)
            write(draft / "files")
            (draft / "checksum").write_bytes(_checksum(draft / "files"))
            # Another run may finish the same entry first.
            if not _is_whole(target):
                shutil.rmtree(target, ignore_errors=True)
                try:
                    draft.rename(target)
                except OSError:
                    if not _is_whole(target):
                        raise
    return target / "files"


def load(name: str, entry_key: str | None) -> Any:
    """What `store` was given, or None."""
    if entry_key and _is_whole(target := cache_folder() / f"{name}-{entry_key}"):
        with pa.input_stream(target / "files" / "value.zst") as file:
            return pickle.loads(file.read())
    return None


def store(name: str, entry_key: str | None, value: object) -> None:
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
            if (value := load(name, entry_key)) is None:
                value = function(*arguments, **named)
                store(name, entry_key, value)
            return value

        return cached

    return decorate


@contextmanager
def bypassed() -> Iterator[None]:
    """No stage is cached meanwhile. It is for a stream of inputs that will not come again."""
    token = _is_bypassed.set(True)
    try:
        yield
    finally:
        _is_bypassed.reset(token)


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
