"""Which version and commit of the study a book was built from."""

import json
import subprocess
from importlib import metadata

from discrel.runner.chapters import IS_CHECKOUT, STUDY


def installed_version() -> str:
    """Return the version of the package."""
    return metadata.version("discrel")


def release() -> str:
    """Name the version, and the commit if it is known, for a sentence."""
    commit = installed_commit()
    return f"version {installed_version()}" + (f" (commit {commit})" if commit else "")


def installed_commit() -> str | None:
    """Return the commit of this checkout, or the one that pip installed from, if either is known."""
    if IS_CHECKOUT and (STUDY / ".git").exists():
        command = ["git", "describe", "--always", "--abbrev=12", "--exclude=*", "--dirty=, with changes"]
        described = subprocess.run(command, cwd=STUDY, capture_output=True, text=True, check=False)
        return described.stdout.strip() or None
    origin = metadata.distribution("discrel").read_text("direct_url.json")
    if not origin:
        return None
    return json.loads(origin).get("vcs_info", {}).get("commit_id")
