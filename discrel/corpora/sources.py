"""Pinned sources: taken from a mirror or fetched with git, checked against their digest, and cached."""

import hashlib
import json
import lzma
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from discrel import cache
from discrel.errors import DiscrelError, UnreachableError
from discrel.parallel import progress


@dataclass(frozen=True)
class Source:
    """Some files of a public git repository, pinned by their commit and their digest."""

    name: str
    repository: str
    commit: str
    paths: list[str]
    files: int
    bytes: int
    content_sha256: str

    def folder(self) -> Path:
        """Return the folder of the verified files, which the first call obtains."""
        return cache.entry(self.name, self.content_sha256[:20], self._obtain)

    def glob(self, pattern: str) -> list[Path]:
        """Return the files whose names match, at any depth, in order."""
        return sorted(path for path in self.folder().rglob(pattern) if path.is_file())

    def _obtain(self, folder: Path) -> None:
        """Fill `folder` from the mirror if that has the source, or else from its repository."""
        mirror = os.environ.get("DISCREL_MIRROR")
        archive = Path(mirror).expanduser() / f"{self.name}.tar.xz" if mirror else None
        if archive and archive.exists():
            origin = str(archive)
            self._unpack(archive, folder)
        elif os.environ.get("DISCREL_OFFLINE", "0") not in ("", "0"):
            absent = f"{archive} does not exist" if archive else "DISCREL_MIRROR is not set"
            raise UnreachableError(
                f"Cannot get {self.name}: DISCREL_OFFLINE forbids downloads, and {absent}."
            )
        else:
            origin = self.repository
            # Git's own files stay apart, in a folder that can remove read-only ones on Windows too.
            with tempfile.TemporaryDirectory(dir=folder.parent) as git_folder:
                self._fetch(folder, Path(git_folder))
        found = digest(folder)
        if found != self.content_sha256:
            raise DiscrelError(
                f"The files of {self.name} from {origin} are not the pinned ones: their digest is {found}, "
                f"not {self.content_sha256}. Nothing was cached."
            )

    def _unpack(self, archive: Path, folder: Path) -> None:
        try:
            with tarfile.open(archive, "r:xz") as members:
                shown = progress(members, f"Unpacking {self.name}", self.files)
                members.extractall(folder, shown, filter="data")
        except (tarfile.TarError, lzma.LZMAError, EOFError) as error:
            raise DiscrelError(
                f"The archive {archive} is damaged ({error}). Replace it, or delete it."
            ) from error

    def _fetch(self, folder: Path, git_folder: Path) -> None:
        """Check out the pinned paths of the pinned commit, and download nothing else."""
        if not shutil.which("git"):
            raise UnreachableError(f"Cannot fetch {self.name}: git is not installed.")
        git = partial(self._git, folder, git_folder)
        object_format = "sha256" if len(self.commit) == 64 else "sha1"
        git("init", "--quiet", f"--object-format={object_format}")
        # The pins are of the files as they are stored, whatever attributes the repository or the user sets.
        attributes = git_folder / "info" / "attributes"
        attributes.parent.mkdir(exist_ok=True)
        attributes.write_text("* -text -eol -filter -ident -working-tree-encoding\n")
        git("remote", "add", "origin", self.repository)
        git("sparse-checkout", "set", "--no-cone", *(f"/{path}" for path in self.paths))
        git("fetch", "--depth=1", "--filter=blob:none", "origin", self.commit)
        git("-c", "advice.detachedHead=false", "checkout", "FETCH_HEAD")

    def _git(self, folder: Path, git_folder: Path, *arguments: str) -> None:
        environment = {name: value for name, value in os.environ.items() if name not in _GIT_LOCATIONS}
        # Otherwise git asks for a password if the repository is missing.
        environment["GIT_TERMINAL_PROMPT"] = "0"
        on_terminal = sys.stderr.isatty()
        done = subprocess.run(
            ["git", f"--git-dir={git_folder}", "--work-tree=.", *_GIT_SETTINGS.split(), *arguments],
            cwd=folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            # On a terminal, git shows its own progress and errors.
            stderr=None if on_terminal else subprocess.PIPE,
            text=True,
        )
        if done.returncode != 0:
            cause = "git failed, as shown above" if on_terminal else " ".join(done.stderr.split())
            raise UnreachableError(f"Cannot fetch {self.name} from {self.repository}: {cause}")


# A stalled download fails after a minute.
_GIT_SETTINGS = "-c core.autocrlf=false -c http.lowSpeedLimit=1 -c http.lowSpeedTime=60"
# Set inside a git hook, where they would point our commands at the user's repository.
_GIT_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")

_PINS = json.loads(Path(__file__).with_name("manifest.json").read_bytes())
SOURCES = {name: Source(name, **pin) for name, pin in _PINS.items()}


def digest(folder: Path) -> str:
    """Return the SHA-256 of the folder's `sha256sum` listing, sorted by path."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    listing = "".join(
        f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}\n" for name in names
    )
    return hashlib.sha256(listing.encode()).hexdigest()
