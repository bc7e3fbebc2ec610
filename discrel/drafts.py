"""Scratch folders beside their destination, so that finished work moves into place at once."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

# In seconds. A draft that has no lock yet may be a moment old.
UNLOCKED_LIFETIME = 3600


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """An empty folder in `parent`, which is removed afterwards. So are those that killed runs have left."""
    parent.mkdir(parents=True, exist_ok=True)
    for other in parent.glob(".draft-*"):
        with suppress(OSError):
            _remove_if_abandoned(other)
    # Once the lock is free, another run may be removing the same folder.
    scratch = tempfile.TemporaryDirectory(dir=parent, prefix=".draft-", ignore_cleanup_errors=True)
    with scratch as name, FileLock(Path(name, "lock")):
        Path(name, "work").mkdir()
        yield Path(name, "work")


def _remove_if_abandoned(draft: Path) -> None:
    if (draft / "work").exists() and (draft / "lock").exists():
        # A lock dies with its process. While that lives, this raises a TimeoutError.
        with FileLock(draft / "lock", timeout=0):
            pass
    elif time.time() - draft.stat().st_mtime < UNLOCKED_LIFETIME:
        return
    shutil.rmtree(draft)
