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
from pathlib import Path

from discrel import cache
from discrel.errors import DiscrelError, UnreachableError
from discrel.parallel import progress


@dataclass(frozen=True)
class Source:
    name: str
    repository: str
    commit: str
    paths: list[str]
    files: int
    bytes: int
    content_sha256: str

    def folder(self) -> Path:
        """The verified files, under their repository paths."""
        return cache.entry(self.name, self.content_sha256[:20], self._obtain)

    def glob(self, pattern: str) -> list[Path]:
        return sorted(path for path in self.folder().rglob(pattern) if path.is_file())

    def _obtain(self, folder: Path) -> None:
        mirror = os.environ.get("DISCREL_MIRROR")
        archive = Path(mirror or "").expanduser() / f"{self.name}.tar.xz"
        if mirror and archive.exists():
            origin = str(archive)
            self._unpack(archive, folder)
        elif os.environ.get("DISCREL_OFFLINE", "0") not in ("", "0"):
            absent = f"{archive} does not exist" if mirror else "DISCREL_MIRROR is not set"
            raise UnreachableError(
                f"Cannot get {self.name}: DISCREL_OFFLINE forbids downloads, and {absent}."
            )
        else:
            origin = self.repository
            # Apart from the files, and in a folder that can remove git's read-only ones on Windows too.
            with tempfile.TemporaryDirectory(dir=folder.parent) as repository:
                self._fetch(folder, Path(repository))
        if (found := digest(folder)) != self.content_sha256:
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

    def _fetch(self, folder: Path, repository: Path) -> None:
        def git(*arguments: str) -> None:
            environment = {name: value for name, value in os.environ.items() if name not in _GIT_LOCATIONS}
            on_terminal = sys.stderr.isatty()
            done = subprocess.run(
                ["git", f"--git-dir={repository}", "--work-tree=.", *_GIT_SETTINGS.split(), *arguments],
                cwd=folder,
                # A missing repository asks for no password.
                env=environment | {"GIT_TERMINAL_PROMPT": "0"},
                stdout=subprocess.DEVNULL,
                # On a terminal, git shows its own progress and errors.
                stderr=None if on_terminal else subprocess.PIPE,
                text=True,
            )
            if done.returncode:
                cause = "git failed, as shown above" if on_terminal else " ".join(done.stderr.split())
                raise UnreachableError(f"Cannot fetch {self.name} from {self.repository}: {cause}")

        if not shutil.which("git"):
            raise UnreachableError(f"Cannot fetch {self.name}: git is not installed.")
        git("init", "--quiet", f"--object-format={'sha256' if len(self.commit) == 64 else 'sha1'}")
        # The pins are of the files as they are stored, whatever attributes the repository or the user sets.
        (repository / "info").mkdir(exist_ok=True)
        (repository / "info" / "attributes").write_text(
            "* -text -eol -filter -ident -working-tree-encoding\n"
        )
        git("remote", "add", "origin", self.repository)
        git("sparse-checkout", "set", "--no-cone", *(f"/{path}" for path in self.paths))
        git("fetch", "--depth=1", "--filter=blob:none", "origin", self.commit)
        git("-c", "advice.detachedHead=false", "checkout", "FETCH_HEAD")


# A stalled download fails after a minute.
_GIT_SETTINGS = "-c core.autocrlf=false -c http.lowSpeedLimit=1 -c http.lowSpeedTime=60"
# Set inside a git hook, where they would point our commands at the user's repository.
_GIT_LOCATIONS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")

SOURCES = {
    name: Source(name, **pin)
    for name, pin in json.loads(Path(__file__).with_name("manifest.json").read_bytes()).items()
}


def digest(folder: Path) -> str:
    """The SHA-256 of the folder's `sha256sum` listing, sorted by path."""
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    listing = "".join(
        f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}\n" for name in names
    )
    return hashlib.sha256(listing.encode()).hexdigest()
