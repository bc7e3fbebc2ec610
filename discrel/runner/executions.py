"""A finished chapter is a cache entry, so a run that was killed goes on from the next one."""

import os
import platform
import re
import shutil
import time
from functools import cache as once
from importlib import metadata
from pathlib import Path
from typing import Any

import nbformat
from joblib import cpu_count

from discrel import cache
from discrel.corpora.own_text import own_files
from discrel.parameters import PARAMETERS, Text
from discrel.runner.chapters import Chapter
from discrel.runner.notebooks import execute

LIBRARIES = ("numba", "numpy", "pandas", "scikit-learn", "scipy", "spacy", "statsmodels", "matplotlib")
ENCODER_LIBRARIES = ("torch", "transformers")


def executed(chapter: Chapter, profile: str) -> Path:
    """A folder with the executed notebook and its tables."""
    parameters = {**chapter.parameters, "profile": profile}
    libraries = LIBRARIES + (ENCODER_LIBRARIES if chapter.needs_encoder else ())
    versions = {"Python": platform.python_version()} | {name: metadata.version(name) for name in libraries}

    def write(draft: Path) -> None:
        started = time.monotonic()
        notebook = execute(chapter.notebook, parameters, draft)
        notebook.metadata["discrel"] = {
            "seconds": round(time.monotonic() - started),
            "code": package_digest(),
            "hardware": f"{cpu_count()} cores, {_processor()}",
            "versions": versions,
        }
        nbformat.write(notebook, draft / "chapter.ipynb")

    cells = [(cell.source, cell.metadata) for cell in nbformat.read(chapter.notebook, as_version=4).cells]
    entry_key = cache.key(cells, parameters, _stamps(chapter.settings), package_digest(), versions)
    return cache.entry(f"chapter-{chapter.name}", entry_key, write)


def deliver(chapter: Chapter, finished: Path, destination: Path) -> None:
    places = {
        "chapter.ipynb": f"chapters/{chapter.name}.ipynb",
        "results.csv": f"results/{chapter.name}.csv",
        "predictions.csv": f"results/predictions/{chapter.name}.csv",
    }
    for file, place in places.items():
        if (finished / file).exists():
            target = destination / place
            target.parent.mkdir(parents=True, exist_ok=True)
            Path(shutil.copy(finished / file, target.with_name(f".{os.getpid()}-{target.name}"))).replace(
                target
            )


@once
def package_digest() -> str:
    """Of all the package that a notebook can call."""
    outside = ("runner", "study", "cli.py", "__pycache__")
    return cache.key(
        cache.code(*sorted(path.name for path in cache.PACKAGE.iterdir() if path.name not in outside))
    )


def _stamps(settings: dict[str, Any]) -> list[tuple[str, int, int]]:
    named = [Path(value) for name, value in settings.items() if value and isinstance(PARAMETERS[name], Text)]
    tokens = [path.with_suffix(".conllu") for path in named if path.suffix.lower() == ".rels"]
    return cache.stamps(own_files(path for path in named + tokens if path.exists()))


def _processor() -> str:
    described = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", described.read_text()) if described.exists() else None
    return model[1] if model else platform.processor() or platform.machine()
