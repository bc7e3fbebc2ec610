"""Run the study: get the corpora, execute the chapters, judge the claims and build the book."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from discrel.errors import DiscrelError
from discrel.runner.book import build
from discrel.runner.chapters import IS_CHECKOUT, Chapter, choose_chapters, inputs_of
from discrel.runner.destination import BOOK, Destination
from discrel.runner.executions import run_chapter
from discrel.runner.judging import finish_publishing, judge
from discrel.runner.lanes import in_two_lanes, one_by_one
from discrel.runner.preparation import check_own_data, runnable_chapters, settle_profile


class FinishedRun(NamedTuple):
    """The profile that ran, and the page to open."""

    profile: str
    page: Path


def run_study(
    names: Sequence[str],
    profile: str | None,
    overrides: Mapping[str, str],
    out: Path | None,
    *,
    publish: bool = False,
    force: bool = False,
) -> FinishedRun:
    """Execute chapters, and build a book of them.

    Parameters
    ----------
    names
        The chapters. With none, all run.
    profile
        By default `quick`, or `sample` if the corpora are out of reach.
    overrides
        Values as they were typed, for the parameters of whichever chapters declare them.
    out
        The folder to write to, by default `runs/<profile>`.
    publish
        Also replace these chapters in the checkout's book.
    force
        Also replace files that are not as discrel wrote them.
    """
    chapters = choose_chapters(names, overrides)
    if publish and (profile != "full" or overrides or not IS_CHECKOUT):
        raise DiscrelError("--publish needs a checkout and --profile full, and takes no -p.")
    chapters = runnable_chapters(chapters)
    check_own_data(chapters)

    def destination_of(profile: str) -> Destination:
        return Destination(out or Path("runs", profile), force)

    def check_destination(profile: str) -> None:
        destination = destination_of(profile)
        destination.check(destination.run_places(chapters), inputs_of(chapters))

    profile = settle_profile(chapters, profile, check_destination)
    destination = destination_of(profile)

    def run_one(chapter: Chapter) -> None:
        if publish:
            run_chapter(chapter, profile, [destination, BOOK])
            # After each chapter, so that an interrupted run leaves the book in step with itself.
            finish_publishing()
        else:
            run_chapter(chapter, profile, [destination])

    # A small chapter spends much of its time on one core. A full one fills the cores itself.
    if profile == "full":
        one_by_one(chapters, run_one)
    else:
        in_two_lanes(chapters, run_one)
    judge(chapters, destination, profile)
    print("Building the book", flush=True)
    return FinishedRun(profile, build(chapters, destination.folder, destination, rerun_profile=profile))
