"""`discrel run`: get the corpora, execute the chapters, judge the claims and build the book."""

import shlex
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
from joblib import Parallel, cpu_count, delayed

from discrel.corpora.sources import SOURCES
from discrel.datasets.own import require_minable, unminable
from discrel.errors import DiscrelError, UnreachableError
from discrel.parameters import OWN_DATA, own_data
from discrel.profiles import Profile, get_profile
from discrel.report.claims import scoreboard
from discrel.report.results import read_results
from discrel.runner.book import PUBLISHED, build, check_destination
from discrel.runner.chapters import CHAPTERS, IS_CHECKOUT, Chapter, choose_chapters, has_encoders
from discrel.runner.executions import deliver, executed
from discrel.runner.headline import HEADLINE, draw_headline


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
    chapters = _that_can_run(chapters, named=bool(names))
    _check_own_data(chapters)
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
    if publish:
        draw_headline(PUBLISHED / "results", HEADLINE)
    _judge(chapters, out, profile)
    print("Building the book", flush=True)
    return profile, build(chapters, out, out, rerun_profile=profile)


def _that_can_run(chapters: Sequence[Chapter], *, named: bool) -> list[Chapter]:
    kept = [chapter for chapter in chapters if not chapter.needs_encoder or has_encoders()]
    if left_out := ", ".join(chapter.name for chapter in chapters if chapter not in kept):
        # After `make book`, a bare pip is another environment's, and would seek discrel in a registry.
        install = shlex.join([sys.executable, "-m", "pip", "install", "discrel[encoders]"])
        notice = f"{left_out}: these need the encoders extra. To add it: {install}"
        if named and not kept:
            raise DiscrelError(f"Cannot run {notice}")
        print(f"Leaving out {notice}", flush=True)
    return kept


def _check_own_data(chapters: Sequence[Chapter]) -> None:
    with_own = [chapter for chapter in chapters if _own_paths(chapter)]
    if len(languages := {chapter.languages[0]: chapter.name for chapter in with_own}) > 1:
        raise DiscrelError(
            f"Your data is in one language, but {languages['fr']} is set to French and {languages['en']} "
            "to English. Name the chapters to run: `discrel run --list` shows them."
        )
    for chapter in with_own:
        own = own_data(chapter.settings, chapter.languages[0])
        if not chapter.runs_without_mined:
            require_minable(own, chapter.languages[0], chapter.settings.get("labels", "default"))


def _own_paths(chapter: Chapter) -> dict[str, str]:
    return {name: chapter.settings[name] for name in OWN_DATA if chapter.settings.get(name)}


def _get_corpora(chapters: Sequence[Chapter], profile: str) -> None:
    """Before any notebook starts, so that progress and failures reach the terminal."""
    needed = dict.fromkeys(
        name
        for chapter in chapters
        for language in chapter.languages
        for name in _corpora(chapter, get_profile(profile, **_own_paths(chapter)), language)
    )
    for name in needed:
        print(f"Corpus {name} ({SOURCES[name].bytes / 1e6:.1f} MB)", flush=True)
        SOURCES[name].folder()


def _corpora(chapter: Chapter, profile: Profile, language: str) -> list[str]:
    return profile.corpora(language, raw=chapter.needs_raw_text and not unminable(profile.own, language))


def _run_chapters(chapters: Sequence[Chapter], profile: str, out: Path, *, publish: bool) -> None:
    def run_one(chapter: Chapter) -> None:
        title = f"[{chapters.index(chapter) + 1}/{len(chapters)}] {chapter.name}"
        print(f"{title}\n", end="", flush=True)
        started = time.monotonic()
        finished = executed(chapter, profile)
        for destination in [out, PUBLISHED] if publish else [out]:
            deliver(chapter, finished, destination)
        if publish:
            _judge(list(CHAPTERS.values()), PUBLISHED, profile)
        print(f"{title}: done in {time.monotonic() - started:.0f} s\n", end="", flush=True)

    # A small chapter spends much of its time on one core. A full one fills the cores itself.
    at_once = 1 if profile == "full" else min(cpu_count(), 2)
    tasks = (delayed(run_one)(chapter) for chapter in chapters)
    Parallel(at_once, prefer="threads", pre_dispatch="n_jobs", batch_size=1)(tasks)


def _judge(chapters: Sequence[Chapter], folder: Path, profile: str) -> None:
    paths = [folder / "results" / f"{chapter.name}.csv" for chapter in chapters]
    verdicts = scoreboard(pd.concat(read_results(path) for path in paths if path.exists()))
    (verdicts[:0] if get_profile(profile).is_sample else verdicts).to_csv(
        folder / "results" / "claims.csv", index=False
    )
