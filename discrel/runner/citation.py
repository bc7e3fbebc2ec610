"""Which version and commit of the study a book was built from."""

import json
import subprocess
from importlib import metadata

from discrel.runner.chapters import IS_CHECKOUT, STUDY


def edition() -> dict[str, str]:
    """The commit is empty where neither git nor pip knows it."""
    installed = metadata.distribution("discrel")
    commit = (
        json.loads(installed.read_text("direct_url.json") or "{}").get("vcs_info", {}).get("commit_id", "")
    )
    if IS_CHECKOUT and (STUDY / ".git").exists():
        described = ["git", "describe", "--always", "--abbrev=12", "--exclude=*", "--dirty=, with changes"]
        commit = subprocess.run(described, cwd=STUDY, capture_output=True, text=True, check=False).stdout
    return {"version": installed.version, "commit": commit.strip()}
