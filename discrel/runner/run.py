"""`discrel run`: get the corpora, execute the chapters, judge the claims and build the book."""

import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import pandas as pd
from joblib import Parallel, cpu_count, delayed

from discrel.corpora.sources import SOURCES
from discrel.encoders import HOW_TO_INSTALL, has_encoders
from discrel.errors import DiscrelError, UnreachableError
from discrel.languages import get_language
from discrel.profiles import PROFILES
from discrel.report.claims import scoreboard
from discrel.report.page import OWN_DATA
from discrel.report.results import read_results
from discrel.runner.book import build
from discrel.runner.chapters import CHAPTERS, IS_CHECKOUT, Chapter, choose_chapters
from discrel.runner.destination import CLAIMS, PUBLISHED, Destination, chapter_places
from discrel.runner.executions import run_chapter
from discrel.runner.headline import HEADLINE, draw_headline
from discrel.runner.lag import shorten_list
from discrel.runner.parameters import checked_data, chosen_data

BOOK = Destination(PUBLISHED, is_published=True)


def run(
    names: Sequence[str],
    profile: str | None,
    overrides: Mapping[str, str],
    out: Path | None,
    *,
    publish: bool,
    force: bool = False,
) -> tuple[str, Path]:
    """Returns the profile that ran and the page to open."""
    chapters = choose_chapters(names, overrides)
    if publish and (profile != "full" or overrides or not IS_CHECKOUT):
        raise DiscrelError("--publish needs a checkout and --profile full, and takes no -p.")

    def check(profile: str) -> None:
        destination = Destination(out or Path("runs", profile), force)
        inputs = {path for chapter in chapters for path in chapter.inputs}
        destination.check([*chapter_places(chapters), *destination.page_places()], sorted(inputs))

    chapters, profile = prepare(chapters, profile, check, named=bool(names))
    destination = Destination(out or Path("runs", profile), force)

    def run_one(chapter: Chapter) -> None:
        run_chapter(chapter, profile, [destination, BOOK] if publish else [destination])
        if publish:
            finish_publishing()

    # A small chapter spends much of its time on one core. A full one fills the cores itself.
    in_lanes(chapters, run_one, lanes=1 if profile == "full" else 2)
    judge(chapters, destination, profile)
    print("Building the book", flush=True)
    return profile, build(chapters, destination.folder, destination, rerun_profile=profile)


def prepare(
    chapters: Sequence[Chapter], profile: str | None, check: Callable[[str], None], *, named: bool
) -> tuple[list[Chapter], str]:
    """The chapters that can run, and their profile. `check` sees that before any download or work."""
    chapters = _that_can_run(chapters, named=named)
    _check_own_data(chapters)
    check(profile or "quick")
    try:
        _get_corpora(chapters, profile or "quick")
    except UnreachableError as error:
        if profile:
            raise
        print(f"{error}\nRunning the sample profile instead. Its numbers are not findings.", flush=True)
        check(profile := "sample")
    return chapters, profile or "quick"


def _that_can_run(chapters: Sequence[Chapter], *, named: bool) -> list[Chapter]:
    kept = [chapter for chapter in chapters if not chapter.needs_encoder or has_encoders()]
    if left_out := ", ".join(chapter.name for chapter in chapters if chapter not in kept):
        notice = f"{left_out}: these need the encoders extra. To add it: {HOW_TO_INSTALL}"
        if named and not kept:
            raise DiscrelError(f"Cannot run {notice}")
        print(f"Leaving out {notice}", flush=True)
    return kept


def _check_own_data(chapters: Sequence[Chapter]) -> None:
    with_own = [chapter for chapter in chapters if any(map(chapter.settings.get, OWN_DATA))]
    if len(languages := {chapter.languages[0]: chapter.name for chapter in with_own}) > 1:
        listed = " and ".join(
            f"{name} is set to {get_language(code).name}" for code, name in languages.items()
        )
        raise DiscrelError(
            f"Your data is in one language, but {listed}. Name the chapters to run: "
            "`discrel run --list` shows them."
        )
    for chapter in with_own:
        corpus, pool = checked_data(chapter.settings, chapter.languages[0])
        if not pool.lacks(corpus):
            pool.require_text()
        if not chapter.runs_without_mined:
            pool.require_relations(corpus)


def _get_corpora(chapters: Sequence[Chapter], profile: str) -> None:
    """Before any notebook starts, so that progress and failures reach the terminal."""
    needed: list[str] = []
    for chapter in chapters:
        needed += () if PROFILES[profile].is_sample else chapter.also_reads
        for language in chapter.languages:
            corpus, pool = chosen_data(chapter.settings | {"profile": profile}, language)
            is_mined = chapter.needs_raw_text and not pool.lacks(corpus)
            needed += [*corpus.sources, corpus.language.word_classes, *(pool.sources if is_mined else ())]
    for name in filter(SOURCES.__contains__, dict.fromkeys(needed)):
        print(f"Corpus {name} ({SOURCES[name].bytes / 1e6:.1f} MB)", flush=True)
        SOURCES[name].folder()


def in_lanes(chapters: Sequence[Chapter], work: Callable[[Chapter], None], lanes: int = 2) -> None:
    """Two lanes start from different languages, or both would compute what a language's chapters share."""
    ahead = [
        chapter for chapter in chapters if chapter.languages[0] == chapters[0].languages[0] or lanes == 1
    ]
    waiting = deque(ahead + [chapter for chapter in reversed(chapters) if chapter not in ahead])

    def lane(take: Callable[[], Chapter]) -> None:
        try:
            while waiting:
                chapter = take()
                title = f"[{len(chapters) - len(waiting)}/{len(chapters)}] {chapter.name}"
                print(f"{title}\n", end="", flush=True)
                started = time.monotonic()
                work(chapter)
                print(f"{title}: done in {time.monotonic() - started:.0f} s\n", end="", flush=True)
        finally:
            waiting.clear()

    ends = [waiting.popleft, waiting.pop][: min(lanes, cpu_count())]
    Parallel(len(ends), prefer="threads")(map(delayed(lane), ends))


def finish_publishing() -> None:
    judge(list(CHAPTERS.values()), BOOK, "full")
    draw_headline(PUBLISHED / "results", HEADLINE)
    shorten_list()


def judge(chapters: Sequence[Chapter], destination: Destination, profile: str) -> None:
    """Write the verdicts on the claims that these chapters' results bear on."""
    paths = [destination.folder / "results" / f"{chapter.name}.csv" for chapter in chapters]
    verdicts = scoreboard(pd.concat(read_results(path) for path in paths if path.exists()))
    if PROFILES[profile].is_sample:
        verdicts = verdicts.head(0)
    with destination.writing(CLAIMS) as draft:
        verdicts.to_csv(draft, index=False)
