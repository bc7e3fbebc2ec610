"""Build the HTML book in a staging folder, from executed chapters and the prose pages."""

import re
import shutil
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from itertools import groupby
from pathlib import Path

import nbformat
import yaml

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError
from discrel.runner import fragments
from discrel.runner.chapters import CHAPTERS, STUDY, Chapter
from discrel.runner.destination import PUBLISHED, check_destination, move_pages
from discrel.runner.published_figures import published_figures
from discrel.runner.quotes import Quotes, unbroken

# These pages quote results from across the chapters, so only the published book has them.
FINDINGS = "findings"


def build_published(out: Path, repository: str = "", *, force: bool = False) -> Path:
    """The published book, with no data and no computing. Its `repository` on GitHub adds launch buttons."""
    if repository and not re.fullmatch(r"https://github\.com/[\w.-]+/[\w.-]+/?", repository):
        raise DiscrelError(f"The repository must read https://github.com/OWNER/NAME, not {repository!r}.")
    check_destination(out, force=force)
    return build(list(CHAPTERS.values()), PUBLISHED, out, rerun_profile=None, repository=repository)


def build(
    chapters: Sequence[Chapter], source: Path, out: Path, rerun_profile: str | None, repository: str = ""
) -> Path:
    """A book of the chapters and results in `source`. Returns its first page, `out/html/index.html`."""
    is_rerun = rerun_profile is not None
    with draft_folder(out) as scratch:
        staging = Path(scratch, "book").resolve()
        _stage_prose(staging, is_rerun=is_rerun)
        shutil.copytree(source / "results", staging / "results", ignore=shutil.ignore_patterns(".*"))
        (staging / "chapters").mkdir()
        for chapter in chapters:
            _stage_chapter(chapter, source, staging, is_rerun=is_rerun)
        settings = {"_config.yml": _config(repository), "_toc.yml": _contents(chapters, is_rerun=is_rerun)}
        for name, content in settings.items():
            (staging / name).write_text(yaml.safe_dump(content), encoding="utf-8")
        fragments.fill(staging / "generated", source, chapters, rerun_profile)
        _run_sphinx(staging)
        move_pages(staging / "_build" / "html", out / "html")
    return out / "html" / "index.html"


def _run_sphinx(staging: Path) -> None:
    """In this process, which has already imported what the API page describes."""
    from jupyter_book.cli.main import build

    with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as problems:
        try:
            build([str(staging), "--warningiserror", "--keep-going", "--quiet"], standalone_mode=False)
        except (RuntimeError, SystemExit) as error:
            raise DiscrelError(f"The book did not build:\n{problems.getvalue() or error}") from error


def _stage_prose(staging: Path, *, is_rerun: bool) -> None:
    left_out = ["chapters", "results", "_build", FINDINGS if is_rerun else "rerun.md"]
    shutil.copytree(PUBLISHED, staging, ignore=shutil.ignore_patterns(*left_out))
    if is_rerun:
        (staging / "rerun.md").replace(staging / "index.md")
        return
    quotes = Quotes(PUBLISHED / "results")
    for page in [staging / "index.md", *(staging / FINDINGS).glob("*.md")]:
        page.write_text(quotes.filled(page.read_text(encoding="utf-8")), encoding="utf-8")


def _stage_chapter(chapter: Chapter, source: Path, staging: Path, *, is_rerun: bool) -> None:
    notebook = nbformat.read(source / "chapters" / f"{chapter.name}.ipynb", as_version=4)
    notebook.metadata.pop("discrel", None)
    notebook.cells[0].source = f"# {chapter.title}"
    for cell in notebook.cells:
        tags = cell.metadata.setdefault("tags", [])
        if cell.cell_type == "code" and not {"hide-input", "remove-input", "remove-cell"} & {*tags}:
            tags.append("hide-input")
        # The banner states the values that this run used, and these are only the notebook's defaults.
        if "parameters" in tags:
            cell.metadata["mystnb"] = {"code_prompt_show": "Show the parameters and their defaults"}
        if "compute" in tags:
            cell.metadata["mystnb"] = {
                "code_prompt_show": "Show the experiment",
                "code_prompt_hide": "Hide it",
            }
    if is_rerun:
        notebook.cells += published_figures(chapter, source / "results", PUBLISHED / "results")
    quotes = Quotes(source / "results")
    for output in (each for cell in notebook.cells for each in cell.get("outputs", ())):
        for kind in output.get("data", {}).keys() & {"text/html", "text/markdown"}:
            output.data[kind] = unbroken(_with_reversals(output.data[kind], quotes))
    nbformat.write(notebook, staging / "chapters" / f"{chapter.name}.ipynb")


def _with_reversals(text: str, quotes: Quotes) -> str:
    """A chapter knows its own verdicts, but not what the chapter on robustness makes of them."""
    stated = re.fullmatch(r"\*\*(\w+)\. .* Verdict: \*\*\w+\*\*\.", text)
    reversal = stated and quotes.reversal(stated[1])
    return f"{text} It is {reversal}." if reversal else text


def _config(repository: str) -> dict:
    config = yaml.safe_load((STUDY / "_config.yml").read_bytes())
    if repository:
        config["repository"] = {"url": repository.rstrip("/"), "path_to_book": "book", "branch": "main"}
        config["launch_buttons"] = {
            "binderhub_url": "https://mybinder.org",
            "notebook_interface": "jupyterlab",
        }
        config["html"]["use_repository_button"] = True
    return config


def _contents(chapters: Sequence[Chapter], *, is_rerun: bool) -> dict:
    """`_toc.yml`, with the chapters' parts after its first."""
    contents = yaml.safe_load((STUDY / "_toc.yml").read_bytes())
    findings, *rest = contents["parts"]
    parts = [
        {"caption": part, "chapters": [{"file": f"chapters/{chapter.name}"} for chapter in own]}
        for part, own in groupby(chapters, lambda chapter: chapter.part)
    ]
    return contents | {"parts": ([] if is_rerun else [findings]) + parts + rest}
