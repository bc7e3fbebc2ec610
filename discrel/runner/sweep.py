"""Run one chapter at several values of a parameter."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

import pandas as pd

from discrel.errors import DiscrelError
from discrel.profiles import PROFILES
from discrel.report.banner import banner
from discrel.report.results import read_results
from discrel.runner.chapters import Chapter, choose_chapters, inputs_of
from discrel.runner.defaults import used_values
from discrel.runner.destination import RESULTS, Destination, chapter_places, place_of
from discrel.runner.executions import run_chapter
from discrel.runner.judging import judge
from discrel.runner.lanes import one_by_one
from discrel.runner.preparation import check_own_data, runnable_chapters, settle_profile
from discrel.runner.run import FinishedRun
from discrel.runner.sweep_report import REPORT_FILES, write_report

# Of a value in a folder's name. The end of a long path says most.
_MOST_CHARACTERS = 40


def sweep(
    names: Sequence[str],
    parameter: str,
    values: Sequence[str],
    profile: str | None,
    overrides: Mapping[str, str],
    out: Path | None,
    *,
    force: bool = False,
) -> FinishedRun:
    """Run the one named chapter at each value, and report on them all. The rest is as for `run_study`."""
    runs = _runs_by_value(names, parameter, values, overrides)
    chapters = list(runs.values())

    def destination_of(profile: str) -> Destination:
        return Destination(out or Path("runs", profile, f"{names[0]}-by-{parameter}"), force)

    def check_destination(profile: str) -> None:
        destination = destination_of(profile)
        for value, inner in _inner_destinations(destination, list(runs)).items():
            inner.check(
                [*chapter_places([runs[value]]), *inner.export_places([runs[value]])], inputs_of(chapters)
            )
        destination.check(REPORT_FILES, inputs_of(chapters))

    profile = settle_profile(chapters, profile, check_destination)
    destination = destination_of(profile)
    inner_destinations = _inner_destinations(destination, list(runs))
    results = []

    def run_one(chapter: Chapter) -> None:
        value = str(chapter.settings[parameter])
        inner = inner_destinations[value]
        run_chapter(chapter, profile, [inner])
        judge([chapter], inner, profile)
        rows = read_results(inner.folder / place_of(RESULTS, chapter))
        results.append(rows.assign(parameter=parameter, setting=value))

    # Each run finds what the last one cached.
    one_by_one(chapters, run_one)
    notice = _banner(chapters, parameter, profile)
    page = write_report(pd.concat(results), f"{names[0]}, by {parameter}", notice, destination)
    return FinishedRun(profile, page)


def _runs_by_value(
    names: Sequence[str], parameter: str, values: Sequence[str], overrides: Mapping[str, str]
) -> dict[str, Chapter]:
    """Return the chapter at each distinct value, once all the values and any files have been checked."""
    if len(names) != 1 or not values:
        raise DiscrelError("A sweep reads: discrel run CHAPTER --sweep NAME VALUE..., with one chapter.")
    if parameter in overrides:
        raise DiscrelError(f"{parameter} is given with both -p and --sweep.")
    runs = {}
    for value in values:
        chosen = choose_chapters(names, {**overrides, parameter: value})
        (chapter,) = runnable_chapters(chosen)
        runs[str(chapter.settings[parameter])] = chapter
    for chapter in runs.values():
        check_own_data([chapter])
    return runs


def _inner_destinations(destination: Destination, values: Sequence[str]) -> dict[str, Destination]:
    """Return a numbered folder for each value's run."""
    inner = {}
    for number, value in enumerate(values, start=1):
        name = quote(value, safe="")[-_MOST_CHARACTERS:]
        inner[value] = Destination(destination.folder / f"{number}-{name}", destination.force)
    return inner


def _banner(chapters: Sequence[Chapter], swept: str, profile: str) -> str:
    """Return the notice that states the profile and the parameters that stay the same."""
    first, *others = (
        used_values({**chapter.settings, "profile": profile}, chapter).stated for chapter in chapters
    )
    # A default may follow the swept parameter, as the labels follow the language.
    fixed = {
        name: value
        for name, value in first.items()
        if name != swept and all(other.get(name) == value for other in others)
    }
    return banner(PROFILES[profile], fixed)
