"""Write what follows from several chapters' results together."""

from collections.abc import Sequence

import pandas as pd

from discrel.profiles import PROFILES
from discrel.report.claims import scoreboard
from discrel.report.results import read_results
from discrel.runner.chapters import CHAPTERS, Chapter
from discrel.runner.destination import BOOK, CLAIMS, RESULTS, Destination, place_of
from discrel.runner.headline import HEADLINE, draw_headline
from discrel.runner.lag import shorten_list


def judge(chapters: Sequence[Chapter], destination: Destination, profile: str) -> None:
    """Write the verdicts on the claims that these chapters' results bear on. The sample gives none."""
    paths = [destination.folder / place_of(RESULTS, chapter) for chapter in chapters]
    results = pd.concat(read_results(path) for path in paths if path.exists())
    verdicts = scoreboard(results)
    if PROFILES[profile].is_sample:
        verdicts = verdicts.head(0)
    with destination.writing(CLAIMS) as draft:
        verdicts.to_csv(draft, index=False)


def finish_publishing() -> None:
    """Bring the book's verdicts, its first figure and its list of lagging chapters up to date."""
    judge(list(CHAPTERS.values()), BOOK, "full")
    draw_headline(BOOK.folder / "results", HEADLINE)
    shorten_list()
