"""The package as pip installs it, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet"]
pytestmark = pytest.mark.extended


def wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_address(folder):
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".venv", ".git", "runs", ".*_cache"))
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*author, "commit", "--message", "test"]):
        subprocess.run(["git", *command], cwd=folder, check=True, capture_output=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize(
    ("source", "command", "page"),
    [
        (wheel, "run natural --profile sample", "runs/sample/html/chapters/natural.html"),
        pytest.param(
            git_address,
            "run shifts --profile sample",
            "runs/sample/html/chapters/shifts.html",
            marks=pytest.mark.slowest,
        ),
    ],
)
def test_an_installed_package_runs_a_chapter(tmp_path, source, command, page):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", "--no-deps", "--target", site, source(tmp_path / "source")], check=True)
    assert (site / "discrel" / "py.typed").exists()
    settings = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "check": True}
    where = "from discrel.runner.chapters import IS_CHECKOUT; assert not IS_CHECKOUT"
    subprocess.run([sys.executable, "-c", where], **settings)
    subprocess.run([sys.executable, site / "bin" / "discrel", *command.split()], **settings)
    assert "Beside the published study" in (tmp_path / page).read_text(encoding="utf-8")
