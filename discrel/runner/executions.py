"""Execute a chapter, or only redraw it. What it computed is a cache entry, so a killed run loses little."""

import platform
import re
import shutil
import time
from collections.abc import Mapping, Sequence
from functools import partial
from importlib import metadata
from pathlib import Path
from pkgutil import iter_modules
from typing import TypedDict

import nbformat
from joblib import cpu_count
from nbformat import NotebookNode

from discrel import cache, report
from discrel.cache.code import UnknownCodeError, code_digest
from discrel.drafts import draft_folder
from discrel.profiles import PROFILES
from discrel.runner.chapters import Chapter
from discrel.runner.computing import COMPUTE, computing_text, has_tag, package_digest, package_source_digest
from discrel.runner.destination import (
    EXPORTS,
    NOTEBOOK,
    PLACES,
    PREDICTIONS,
    Destination,
    chapter_files,
    place_of,
)
from discrel.runner.exports import write_exports
from discrel.runner.notebooks import execute
from discrel.runner.parameters import Value
from discrel.runner.predictions import read_with_predictions

# The libraries whose versions the book shows.
LIBRARIES = ("numba", "numpy", "pandas", "scikit-learn", "scipy", "spacy", "statsmodels", "matplotlib")
ENCODER_LIBRARIES = ("torch", "transformers")


class RunRecord(TypedDict):
    """What an executed notebook says about its run, under `discrel` in its metadata.

    Attributes
    ----------
    code, package
        Digests of the package's code that it called: with the libraries' versions, and without.
    drawing
        A digest of all its cells, and of the code that draws tables and figures.
    """

    seconds: int
    code: str | None
    package: str | None
    drawing: str | None
    parameters: dict[str, Value]
    hardware: str
    versions: dict[str, str]


def read_record(notebook: Path) -> RunRecord:
    """Return the record of an executed notebook."""
    return nbformat.read(notebook, as_version=4).metadata["discrel"]


def run_chapter(chapter: Chapter, profile: str, destinations: Sequence[Destination]) -> None:
    """Compute a chapter unless the cache has its results, and draw it unless the cache has that page too."""
    source = nbformat.read(chapter.notebook, as_version=4)
    parameters = {**chapter.parameters, "profile": profile}
    drawing = _drawing_key(source)
    digest = package_digest(source)
    # Nothing vouches for a user's own code, so what that computes is never taken from the cache.
    key = cache.key(computing_text(source), digest, parameters, chapter.inputs) if digest else None
    compute = partial(_compute, chapter, source, parameters)
    entry = cache.entry(f"chapter-{chapter.name}", key, compute)

    cached = _files_in(entry)
    if drawing and read_record(cached[NOTEBOOK])["drawing"] == drawing:
        _deliver(chapter, cached, destinations)
    else:
        _redraw(chapter, cached, destinations)


def redraw_chapter(chapter: Chapter, destination: Destination) -> None:
    """Draw a chapter again, from the results that its folder holds."""
    _redraw(chapter, chapter_files(chapter, destination.folder), [destination])


def _compute(chapter: Chapter, source: NotebookNode, parameters: dict[str, Value], folder: Path) -> None:
    """Execute the whole notebook, and leave all the chapter's files in `folder`."""
    # The digests are taken first, since the code may be edited during a long run.
    record = RunRecord(
        seconds=0,
        code=package_digest(source),
        package=package_source_digest(source),
        drawing=_drawing_key(source),
        parameters=parameters,
        hardware=_hardware(chapter),
        versions=_versions(chapter),
    )
    started = time.monotonic()
    notebook = execute(source, parameters, folder, chapter.notebook.name)
    record["seconds"] = round(time.monotonic() - started)
    notebook.metadata["discrel"] = record
    nbformat.write(notebook, folder / NOTEBOOK)


def _redraw(chapter: Chapter, files: Mapping[str, Path], destinations: Sequence[Destination]) -> None:
    """Execute the present notebook without its compute cells, on the results in `files`."""
    source = nbformat.read(chapter.notebook, as_version=4)
    record = read_record(files[NOTEBOOK])
    record["drawing"] = _drawing_key(source)
    with draft_folder(destinations[0].folder) as draft:
        for name, path in files.items():
            if path.exists():
                shutil.copyfile(path, draft / name)

        skipped = []
        for cell in _compute_cells(source):
            skipped.append(cell.source)
            cell.source = "pass"
        notebook = execute(source, record["parameters"], draft, chapter.notebook.name)
        for cell, code in zip(_compute_cells(notebook), skipped, strict=True):
            cell.source = code

        notebook.metadata["discrel"] = record
        nbformat.write(notebook, draft / NOTEBOOK)
        _deliver(chapter, _files_in(draft), destinations)


def _deliver(chapter: Chapter, files: Mapping[str, Path], destinations: Sequence[Destination]) -> None:
    """Copy a finished chapter's files to their places, and remove those of an earlier run that it lacks."""
    for destination in destinations:
        contents = read_with_predictions(files)
        if destination.is_published:
            # The book stores predictions only as evidence. Its build derives their files.
            contents.pop(PREDICTIONS, None)
        # All are checked first, so that a file that was edited during the run leaves the old chapter whole.
        destination.check(place_of(name, chapter) for name in PLACES)
        if not destination.is_published:
            _export(chapter, files[NOTEBOOK], destination)
        for name in PLACES:
            if name in contents:
                with destination.writing(place_of(name, chapter)) as draft:
                    draft.write_bytes(contents[name])
            else:
                destination.remove(place_of(name, chapter))


def _export(chapter: Chapter, executed: Path, destination: Destination) -> None:
    """Write the tables and figures of a notebook that still lies in the folder that it wrote to."""
    notebook = nbformat.read(executed, as_version=4)
    parameters = notebook.metadata["discrel"]["parameters"]
    origin = (
        f"From discrel's chapter {chapter.given(parameters).title}, on the {parameters['profile']} profile."
    )
    if PROFILES[parameters["profile"]].is_sample:
        origin += " Its numbers are not findings."
    with draft_folder(destination.folder) as drafts:
        write_exports(notebook, executed.parent, origin, drafts)
        destination.move_files_in(drafts, EXPORTS.format(chapter.name))


def _files_in(folder: Path) -> dict[str, Path]:
    """Return the paths of a chapter's files in the folder that its notebook wrote to."""
    return {name: folder / name for name in PLACES}


def _compute_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if has_tag(cell, COMPUTE)]


def _drawing_key(notebook: NotebookNode) -> str | None:
    cells = [(cell.source, str(cell.metadata)) for cell in notebook.cells]
    modules = [f"discrel.report.{module.name}" for module in iter_modules(report.__path__)]
    try:
        return cache.key(cells, code_digest("discrel.runner.page", *modules))
    except UnknownCodeError:
        return None


def _versions(chapter: Chapter) -> dict[str, str]:
    libraries = LIBRARIES + ENCODER_LIBRARIES if chapter.needs_encoder else LIBRARIES
    versions = {"Python": platform.python_version()}
    for library in libraries:
        versions[library] = metadata.version(library)
    return versions


def _hardware(chapter: Chapter) -> str:
    """Name the cores, and any GPU that the chapter uses, since an encoder's arithmetic differs there."""
    hardware = f"{cpu_count()} cores, {_processor()}"
    if chapter.needs_encoder:
        import torch

        if torch.cuda.is_available():
            hardware += f", with {torch.cuda.get_device_name()}"
    return hardware


def _processor() -> str:
    """Return the processor's model, which only Linux gives in full."""
    description = Path("/proc/cpuinfo")
    if description.exists():
        model = re.search(r"model name\s*: (.*)", description.read_text(encoding="utf-8"))
        if model:
            return model[1]
    return platform.processor() or platform.machine()
