"""Scratch folders beside their destination, so that finished work moves into place at once."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

# In seconds. A draft that has no lock yet may be a moment old.
UNLOCKED_LIFETIME = 3600


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Yield an empty folder in `parent`, and remove it afterwards. Also remove any that killed runs left."""
    parent.mkdir(parents=True, exist_ok=True)
    for other in parent.glob(".draft-*"):
        # Another run may finish with it, or remove it, at any moment.
        with suppress(OSError):
            if _is_abandoned(other):
                shutil.rmtree(other)
    # Once the lock is free, another run may be removing the same folder.
    scratch = tempfile.TemporaryDirectory(dir=parent, prefix=".draft-", ignore_cleanup_errors=True)
    with scratch as draft, FileLock(Path(draft, "lock")):
        work = Path(draft, "work")
        work.mkdir()
        yield work


def _is_abandoned(draft: Path) -> bool:
    has_started = (draft / "work").exists() and (draft / "lock").exists()
    if not has_started:
        return time.time() - draft.stat().st_mtime >= UNLOCKED_LIFETIME
    # A lock dies with its process, so one that can be taken has no owner left.
    try:
        with FileLock(draft / "lock", timeout=0):
            return True
    except Timeout:
        return False
