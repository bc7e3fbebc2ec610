"""Replace a file only while its bytes are those that discrel wrote.

Each folder that we write to has a hidden record, with a line for each file written: its digest and its name.
The record moves with the folder, and does not depend on the cache. Lines are only ever appended, and before
the file moves into place, so simultaneous and killed runs need no lock and leave no file unrecorded.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from urllib.parse import quote

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError

RECORD = ".discrel-written"


def require_replaceable(
    path: str | PathLike[str], *, force: bool = False, inputs: Iterable[str | PathLike[str] | None] = ()
) -> None:
    """Refuse to write to `path` if something of the user's would be lost. Call this before any work.

    Parameters
    ----------
    path
        The file to write. It may be missing, empty, or as discrel wrote it.
    force
        Allow any other file too, unless it is an input.
    inputs
        The files and folders that the command reads. None and empty strings are passed over.
    """
    require_all_replaceable([Path(path)], force=force, inputs=inputs)


def require_all_replaceable(
    paths: Sequence[Path], *, force: bool = False, inputs: Iterable[str | PathLike[str] | None] = ()
) -> None:
    """Do as `require_replaceable` for several files, and look through each input folder only once."""
    for given in inputs:
        if given:
            _require_apart(paths, Path(given))
    for path in paths:
        if not path.exists():
            continue
        if not path.is_file():
            kind = "a folder" if path.is_dir() else "not an ordinary file"
            raise DiscrelError(f"{path} is {kind}, and cannot be replaced. Choose another --out.")
        if not force and not is_ours(path):
            raise DiscrelError(
                f"{path} exists, and is not as discrel wrote it. "
                "Choose another --out, or add --force to replace it."
            )


@contextmanager
def replacing(path: str | PathLike[str], *, force: bool = False) -> Iterator[Path]:
    """Yield a draft with the name of `path`, and move it into place once the block has ended without error.

    Unless it is forced, `path` is checked both before and after the block, since it may be edited meanwhile.
    """
    path = Path(path)
    require_replaceable(path, force=force)
    with draft_folder(path.parent) as folder:
        draft = folder / path.name
        yield draft
        move_into_place(draft, path, force=force)


def move_into_place(draft: Path, path: Path, *, force: bool = False) -> None:
    """Record a finished draft as ours, and move it to `path`, which must be on the same file system."""
    path.parent.mkdir(parents=True, exist_ok=True)
    line = _record_line(path.name, draft)
    if line not in _read_record(path.parent):
        with (path.parent / RECORD).open("a", encoding="ascii") as record:
            # The line break comes first, so that a line cut short by a full disk spoils no other.
            record.write(f"\n{line}")
    require_replaceable(path, force=force)
    draft.replace(path)


def is_ours(path: Path) -> bool:
    """Tell whether an existing file is empty, or holds bytes that discrel wrote under its name."""
    if path.stat().st_size == 0:
        return True
    # The file is read before the record, since a simultaneous run writes them in the other order.
    line = _record_line(path.name, path)
    return line in _read_record(path.parent)


def files_among(*names: str | PathLike[str] | None) -> list[Path]:
    """Keep the values that name a file, of options that also take a built-in name such as `en` or `pdtb`."""
    return [Path(name) for name in names if name and Path(name).is_file()]


def _record_line(name: str, content: Path) -> str:
    with content.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return f"{digest} {quote(os.fsencode(name))}"


def _read_record(folder: Path) -> list[str]:
    record = folder / RECORD
    if not record.exists():
        return []
    return record.read_text(encoding="ascii", errors="replace").splitlines()


def _require_apart(paths: Sequence[Path], given: Path) -> None:
    """Refuse a path that is the input `given`, lies inside it, or is linked with one of its files."""
    input_files = given.rglob("*") if given.is_dir() else [given]
    identities = {_identity(file) for file in input_files if file.exists()}
    for path in paths:
        # A symbolic link lies in one place, and may point to another.
        locations = [path.parent.resolve() / path.name, path.resolve()]
        is_inside = any(location.is_relative_to(given.resolve()) for location in locations)
        is_linked = path.exists() and _identity(path) in identities
        if is_inside or is_linked:
            raise DiscrelError(f"{path} would also be an input. Choose another --out.")


def _identity(file: Path) -> tuple[int, int]:
    """Return what all links to a file have in common."""
    status = file.stat()
    return status.st_dev, status.st_ino
