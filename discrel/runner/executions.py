"""Execute a chapter, or only redraw it. What it computed is a cache entry, so a killed run loses little."""

import platform
import re
import shutil
import time
from importlib import metadata
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import nbformat
from joblib import cpu_count

from discrel import cache, report
from discrel.cache.code import UnknownCodeError, code_digest
from discrel.drafts import draft_folder
from discrel.runner.chapters import Chapter
from discrel.runner.computing import COMPUTE, computing_text, has_tag, package_digest, package_source_digest
from discrel.runner.destination import PLACES, Destination
from discrel.runner.notebooks import execute
from discrel.runner.parameters import PARAMETERS
from discrel.runner.predictions import derive_predictions

LIBRARIES = ("numba", "numpy", "pandas", "scikit-learn", "scipy", "spacy", "statsmodels", "matplotlib")
ENCODER_LIBRARIES = ("torch", "transformers")


def run_chapter(chapter: Chapter, profile: str, destinations: list[Destination]) -> None:
    """Compute it unless the cache has its results, and draw it unless the cache has that page too."""
    parameters, source = {**chapter.parameters, "profile": profile}, nbformat.read(chapter.notebook, 4)
    libraries = LIBRARIES + (ENCODER_LIBRARIES if chapter.needs_encoder else ())
    digest, drawing = package_digest(source), _drawing_key(source)

    def write(draft: Path) -> None:
        started = time.monotonic()
        notebook = execute(source, parameters, draft, chapter.notebook.name)
        notebook.metadata["discrel"] = {
            "seconds": round(time.monotonic() - started),
            "code": digest or "",
            "package": package_source_digest(source),
            "drawing": drawing,
            "parameters": parameters,
            "hardware": f"{cpu_count()} cores, {_processor()}",
            "versions": {"Python": platform.python_version()}
            | {name: metadata.version(name) for name in libraries},
        }
        nbformat.write(notebook, draft / "chapter.ipynb")

    entry_key = digest and cache.key(computing_text(source), digest, parameters, _files(chapter.settings))
    finished = cache.entry(f"chapter-{chapter.name}", entry_key, write)
    if drawing and nbformat.read(finished / "chapter.ipynb", 4).metadata["discrel"]["drawing"] == drawing:
        for destination in destinations:
            _deliver(chapter, finished, destination)
        return
    with draft_folder(destinations[0].folder) as draft:
        _redraw(chapter, {name: finished / name for name in PLACES}, draft)
        for destination in destinations:
            _deliver(chapter, draft, destination)


def redraw_chapter(chapter: Chapter, destination: Destination) -> None:
    """Draw a chapter again from the results beside it."""
    files = {name: destination.folder / place.format(chapter.name) for name, place in PLACES.items()}
    with draft_folder(destination.folder) as draft:
        _redraw(chapter, files, draft)
        _deliver(chapter, draft, destination)


def _redraw(chapter: Chapter, files: dict[str, Path], draft: Path) -> None:
    source, skipping = (nbformat.read(chapter.notebook, 4) for _ in range(2))
    for cell in skipping.cells:
        cell.source = "pass" if has_tag(cell, COMPUTE) else cell.source
    run = nbformat.read(files["chapter.ipynb"], 4).metadata["discrel"]
    for name in filter(lambda name: files[name].exists(), files):
        shutil.copyfile(files[name], draft / name)
    notebook = execute(skipping, run["parameters"], draft, chapter.notebook.name)
    pairs = ([cell for cell in each.cells if has_tag(cell, COMPUTE)] for each in (notebook, source))
    for skipped, cell in zip(*pairs, strict=True):
        skipped.source = cell.source
    notebook.metadata["discrel"] = run | {"drawing": _drawing_key(source)}
    nbformat.write(notebook, draft / "chapter.ipynb")


def _deliver(chapter: Chapter, finished: Path, destination: Destination) -> None:
    """Copy a finished chapter's files to their places, and remove those of an earlier run that it lacks."""
    contents = {name: (finished / name).read_bytes() for name in PLACES if (finished / name).exists()}
    # The published book stores predictions only as evidence. Its build derives their files.
    if not destination.is_published:
        predictions = derive_predictions(finished / "evidence.csv.gz", finished / "notes.json")
        if predictions is not None:
            contents["predictions.csv"] = predictions
    places = {name: place.format(chapter.name) for name, place in PLACES.items()}
    # All are checked first, so that a file that was edited during the run leaves the old chapter whole.
    destination.check(places.values())
    for name, place in places.items():
        if name in contents:
            with destination.writing(place) as draft:
                draft.write_bytes(contents[name])
        else:
            destination.remove(place)


def _drawing_key(notebook: nbformat.NotebookNode) -> str | None:
    cells = [(cell.source, str(cell.metadata)) for cell in notebook.cells]
    modules = [f"discrel.report.{module.name}" for module in iter_modules(report.__path__)]
    try:
        return cache.key(cells, code_digest("discrel.runner.page", *modules))
    except UnknownCodeError:
        return None


def _files(settings: dict[str, Any]) -> list[Path]:
    named = [Path(settings[name]) for name, each in PARAMETERS.items() if each.is_path and settings.get(name)]
    return named + [path.with_suffix(".conllu") for path in named if path.suffix.lower() == ".rels"]


def _processor() -> str:
    described = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", described.read_text()) if described.exists() else None
    return model[1] if model else platform.processor() or platform.machine()
