"""What comes before any notebook starts, so that mistakes are found early and downloads are seen."""

from collections.abc import Callable, Sequence

from discrel.corpora.sources import SOURCES
from discrel.encoders import HOW_TO_INSTALL, has_encoders
from discrel.errors import DiscrelError, UnreachableError
from discrel.languages import get_language
from discrel.profiles import PROFILES
from discrel.report.page import OWN_DATA
from discrel.runner.chapters import Chapter
from discrel.runner.parameters import checked_data, chosen_data


def runnable_chapters(chapters: Sequence[Chapter]) -> list[Chapter]:
    """Leave out the chapters that need an extra which is not installed, and name them."""
    if not any(chapter.needs_encoder for chapter in chapters) or has_encoders():
        return list(chapters)
    kept = [chapter for chapter in chapters if not chapter.needs_encoder]
    left_out = ", ".join(chapter.name for chapter in chapters if chapter.needs_encoder)
    notice = f"{left_out}: these need the encoders extra. To add it: {HOW_TO_INSTALL}"
    if not kept:
        raise DiscrelError(f"Cannot run {notice}")
    print(f"Leaving out {notice}", flush=True)
    return kept


def check_own_data(chapters: Sequence[Chapter]) -> None:
    """Read any files of the user's, and refuse those that one of the chapters could not use."""
    with_own_data = [chapter for chapter in chapters if _has_own_data(chapter)]
    chapter_by_language = {chapter.languages[0]: chapter for chapter in with_own_data}
    if len(chapter_by_language) > 1:
        conflict = " and ".join(
            f"{chapter.name} is set to {get_language(language).name}"
            for language, chapter in chapter_by_language.items()
        )
        raise DiscrelError(
            f"Your data is in one language, but {conflict}. Name the chapters to run: "
            "`discrel run --list` shows them."
        )
    for chapter in with_own_data:
        corpus, pool = checked_data(chapter.settings, chapter.languages[0])
        if not pool.lacks(corpus):
            pool.require_text()
        if not chapter.runs_without_mined:
            pool.require_relations(corpus)


def settle_profile(
    chapters: Sequence[Chapter], asked_for: str | None, check_destination: Callable[[str], None]
) -> str:
    """Get the chapters' corpora, and return the profile to run.

    If no profile was asked for, that is `quick`, or `sample` where the corpora are out of reach. The default
    destination depends on the profile, so `check_destination` is given each one before anything is fetched.
    """
    profile = asked_for or "quick"
    check_destination(profile)
    try:
        _get_corpora(chapters, profile)
    except UnreachableError as error:
        if asked_for:
            raise
        print(f"{error}\nRunning the sample profile instead. Its numbers are not findings.", flush=True)
        check_destination("sample")
        return "sample"
    return profile


def _has_own_data(chapter: Chapter) -> bool:
    return any(chapter.settings.get(name) for name in OWN_DATA)


def _get_corpora(chapters: Sequence[Chapter], profile: str) -> None:
    needed = []
    for chapter in chapters:
        needed += _sources_of(chapter, profile)
    for name in dict.fromkeys(needed):
        print(f"Corpus {name} ({SOURCES[name].bytes / 1e6:.1f} MB)", flush=True)
        SOURCES[name].folder()


def _sources_of(chapter: Chapter, profile: str) -> list[str]:
    """List the downloads that a chapter reads."""
    names: list[str | None] = []
    if not PROFILES[profile].is_sample:
        names += chapter.also_reads
    for language in chapter.languages:
        corpus, pool = chosen_data({**chapter.settings, "profile": profile}, language)
        names += [*corpus.sources, corpus.language.word_classes]
        if chapter.needs_raw_text and not pool.lacks(corpus):
            names += pool.sources
    return [name for name in names if name and name in SOURCES]
