"""`discrel run`: get the corpora, execute the chapters, judge the claims and build the book."""

import shutil
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import nbformat
import pandas as pd
from joblib import Parallel, cpu_count, delayed

from discrel.corpora.sources import SOURCES
from discrel.errors import DiscrelError, UnreachableError
from discrel.profiles import get_profile
from discrel.report.claims import scoreboard
from discrel.report.results import read_results
from discrel.runner.book import PUBLISHED, build, check_destination
from discrel.runner.chapters import CHAPTERS, IS_CHECKOUT, Chapter, choose_chapters
from discrel.runner.notebooks import execute


def run(
    names: Sequence[str],
    profile: str | None,
    overrides: Mapping[str, str],
    out: Path | None,
    *,
    publish: bool,
) -> tuple[str, Path]:
    """Returns the profile that ran and the page to open."""
    chapters = choose_chapters(names, overrides)
    if publish and (profile != "full" or overrides or not IS_CHECKOUT):
        raise DiscrelError("--publish needs a checkout and --profile full, and takes no -p.")
    if out:
        check_destination(out)
    try:
        _get_corpora(chapters, profile or "quick")
    except UnreachableError as error:
        if profile:
            raise
        print(f"{error}\nRunning the sample profile instead. Its numbers are not findings.", flush=True)
        profile = "sample"
    profile = profile or "quick"
    out = out or Path("runs", profile)
    check_destination(out)

    _run_chapters(chapters, profile, out, publish=publish)
    _judge(chapters, out, profile)
    print("Building the book", flush=True)
    return profile, build(chapters, out, out, rerun_profile=profile)


def _get_corpora(chapters: Sequence[Chapter], profile: str) -> None:
    """Before any notebook starts, so that progress and failures reach the terminal."""
    needed = dict.fromkeys(
        name
        for chapter in chapters
        for language in chapter.languages
        for name in get_profile(profile).corpora(language, raw=chapter.needs_raw_text)
    )
    for name in needed:
        print(f"Corpus {name} ({SOURCES[name].bytes / 1e6:.1f} MB)", flush=True)
        SOURCES[name].folder()


def _run_chapters(chapters: Sequence[Chapter], profile: str, out: Path, *, publish: bool) -> None:
    def run_one(chapter: Chapter) -> None:
        title = f"[{chapters.index(chapter) + 1}/{len(chapters)}] {chapter.name}"
        print(f"{title}\n", end="", flush=True)
        started = time.monotonic()
        _run_chapter(chapter, profile, [out, PUBLISHED] if publish else [out])
        if publish:
            _judge(list(CHAPTERS.values()), PUBLISHED, profile)
        print(f"{title}: done in {time.monotonic() - started:.0f} s\n", end="", flush=True)

    # A small chapter spends much of its time on one core. A full one fills the cores itself.
    at_once = 1 if profile == "full" else min(cpu_count(), 2)
    tasks = (delayed(run_one)(chapter) for chapter in chapters)
    Parallel(at_once, prefer="threads", pre_dispatch="n_jobs", batch_size=1)(tasks)


def _run_chapter(chapter: Chapter, profile: str, destinations: Sequence[Path]) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        notebook = execute(chapter.notebook, {**chapter.parameters, "profile": profile}, scratch)
        nbformat.write(notebook, scratch / "chapter.ipynb")
        places = {
            "chapter.ipynb": f"chapters/{chapter.name}.ipynb",
            "results.csv": f"results/{chapter.name}.csv",
            "predictions.csv": f"results/predictions/{chapter.name}.csv",
        }
        for destination in destinations:
            for file, place in places.items():
                if (scratch / file).exists():
                    (destination / place).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(scratch / file, destination / place)


def _judge(chapters: Sequence[Chapter], folder: Path, profile: str) -> None:
    paths = [folder / "results" / f"{chapter.name}.csv" for chapter in chapters]
    verdicts = scoreboard(pd.concat(read_results(path) for path in paths if path.exists()))
    (verdicts[:0] if get_profile(profile).is_sample else verdicts).to_csv(
        folder / "results" / "claims.csv", index=False
    )
