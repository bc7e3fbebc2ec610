"""The files of results that a book offers for download, one by one and as one archive."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from discrel.runner.chapters import Chapter
from discrel.runner.citation import release
from discrel.runner.destination import CLAIMS, NOTEBOOK, PUBLISHED, chapter_files, place_of
from discrel.runner.predictions import read_with_predictions

_README = """\
# The results of discrel

{origin} The book that offers this archive was built with discrel, {release}.

| Path | Content |
|---|---|
| `results/<chapter>.csv` | The chapter's results |
| `results/claims.csv` | The verdicts on the claims |
| `results/predictions/<chapter>.csv` | The predictions of the chapter's headline systems |
| `results/evidence/<chapter>.csv.gz` | All the predictions that its verdicts rest on |
| `results/notes/<chapter>.json` | What else its page shows |

## The files

{formats}

## The chapters

| Name | Title |
|---|---|
{chapters}
"""


def stage_results(chapters: Sequence[Chapter], source: Path, folder: Path, rerun_profile: str | None) -> None:
    """Write each file of results under a name that is distinct in one folder, and all in one archive."""
    folder.mkdir()
    shutil.copyfile(source / CLAIMS, folder / "claims.csv")
    with ZipFile(folder / "discrel-results.zip", "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.writestr("README.md", _readme(chapters, rerun_profile))
        archive.write(folder / "claims.csv", CLAIMS)
        for chapter in chapters:
            files = chapter_files(chapter, source)
            del files[NOTEBOOK]
            for name, content in read_with_predictions(files).items():
                download = folder / f"{chapter.name}-{name}"
                download.write_bytes(content)
                archive.write(download, place_of(name, chapter))


def _readme(chapters: Sequence[Chapter], rerun_profile: str | None) -> str:
    origin = "These are the results of the published study."
    if rerun_profile:
        origin = f"These are the results of a rerun on the {rerun_profile} profile, not the published study."
    if rerun_profile == "sample":
        origin += " The sample is model-written, so they are not findings."
    return _README.format(
        origin=origin,
        release=release(),
        formats=_formats(),
        chapters="\n".join(f"| `{chapter.name}` | {chapter.title} |" for chapter in chapters),
    )


def _formats() -> str:
    """Return what the guide says of the files, without its title, its list of downloads and its links."""
    page = (PUBLISHED / "guide" / "results.md").read_text(encoding="utf-8")
    _, _, body = page.partition("\n")
    description, _, _ = body.partition("```{include}")
    return re.sub(r"\[([^][]*)\]\([^)]*\)", r"\1", description).strip()
