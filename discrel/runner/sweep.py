"""`discrel run --sweep`: one chapter at several values of a parameter, with one table and one plot."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

import matplotlib.pyplot as plt
import pandas as pd

from discrel.errors import DiscrelError
from discrel.evaluation.scores import ALL, SCORES
from discrel.files.writing import escape_formulas
from discrel.profiles import PROFILES
from discrel.report import plots, tables
from discrel.report.banner import banner
from discrel.report.results import read_results
from discrel.runner.chapters import Chapter, choose_chapters
from discrel.runner.destination import PUBLISHED, STYLE, Destination, chapter_places
from discrel.runner.executions import run_chapter
from discrel.runner.run import in_lanes, judge, prepare

MAIN_METRICS = [*SCORES, "difference"]
PAGE = """<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>body {{font-family: sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em}} {style}</style>
<body class="bd-content"><h1>{title}</h1>{banner}
<div class="cell_output"><img src="sweep.svg" alt="{plotted}, at each value">
<p>The plot shows {plotted}. Brackets hold 95% intervals.
<a href="sweep.csv">sweep.csv</a> has every result.</p>
{table}</div></body></html>"""


def sweep(
    names: Sequence[str],
    parameter: str,
    values: Sequence[str],
    profile: str | None,
    overrides: Mapping[str, str],
    out: Path | None,
    *,
    force: bool = False,
) -> tuple[str, Path]:
    """Returns the profile that ran and the page to open. The runs share whatever the cache holds."""
    if len(names) != 1 or not values:
        raise DiscrelError("A sweep reads: discrel run CHAPTER --sweep NAME VALUE..., with one chapter.")
    if parameter in overrides:
        raise DiscrelError(f"{parameter} is given with both -p and --sweep.")
    chosen = (choose_chapters(names, {**overrides, parameter: value})[0] for value in values)
    runs = {str(chapter.settings[parameter]): chapter for chapter in chosen}

    def folders(profile: str) -> tuple[Path, dict[str, Path]]:
        folder = out or Path("runs", profile, f"{names[0]}-by-{parameter}")
        return folder, {
            each: folder / f"{at + 1}-{quote(each, safe='')[-40:]}" for at, each in enumerate(runs)
        }

    def check(profile: str) -> None:
        folder, own = folders(profile)
        inputs = sorted({path for chapter in runs.values() for path in chapter.inputs})
        for value, chapter in runs.items():
            Destination(own[value], force).check(chapter_places([chapter]), inputs)
        Destination(folder, force).check(["sweep.csv", "sweep.svg", "index.html"], inputs)

    for chapter in runs.values():
        _, profile = prepare([chapter], profile, check, named=True)
    assert profile
    folder, own = folders(profile)

    def run_one(chapter: Chapter) -> None:
        place = Destination(own[str(chapter.settings[parameter])], force)
        run_chapter(chapter, profile, [place])
        judge([chapter], place, profile)

    # One after the other, so that each finds what the last one cached.
    in_lanes([*runs.values()], run_one, lanes=1)
    results = pd.concat(
        read_results(place / "results" / f"{names[0]}.csv").assign(parameter=parameter, setting=value)
        for value, place in own.items()
    )
    first = next(iter(runs.values()))
    others = {name: each for name, each in first.settings.items() if name != parameter and each != ""}
    notice = banner(PROFILES[profile], others | {"profile": profile})
    return profile, _report(results, f"{names[0]}, by {parameter}", notice, Destination(folder, force))


def _report(results: pd.DataFrame, title: str, notice: str, destination: Destination) -> Path:
    results = results[["parameter", "setting", *results.columns.drop(["parameter", "setting"])]]
    with destination.writing("sweep.csv") as draft:
        escape_formulas(results).to_csv(draft, index=False)
    shown = results[(results["relation"] == ALL) & results["metric"].isin(MAIN_METRICS)]
    shown = shown if len(shown) else results[results["relation"] == ALL]
    plotted, parameter = main_result(shown), results["parameter"].iloc[0]
    measure = "{metric} ({experiment})".format(**plotted.iloc[0])
    numbers = pd.to_numeric(plotted["setting"], errors="coerce")
    plt.switch_backend("agg")
    if numbers.notna().all():
        points = plotted.assign(series=plotted["system"], x=numbers, paper=float("nan")).sort_values("x")
        is_wide = 0 < 20 * numbers.min() < numbers.max()
        plots.curves(points, parameter, log=is_wide, measure=plotted["metric"].iloc[0])
    else:
        plots.intervals(plotted.assign(paper=float("nan")), measure, colour="setting")
    with destination.writing("sweep.svg") as draft:
        plots.save(draft, title)
    cells = shown.assign(setting=f"{parameter} = " + shown["setting"], paper=float("nan"))
    page = PAGE.format(
        title=escape(title),
        style=(PUBLISHED / STYLE).read_text(encoding="utf-8"),
        banner=notice,
        plotted=escape(measure),
        table=tables.grid(cells, ["experiment", "system", "metric"], "setting").data,
    )
    with destination.writing("index.html") as draft:
        draft.write_text(page, encoding="utf-8")
    return destination.folder / "index.html"


def main_result(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows of one experiment and metric: the first score on repeated draws, or else the first of all."""
    is_score = rows["metric"].isin(SCORES)
    rank = is_score.astype(int) + (is_score & rows["experiment"].str.contains("repeated"))
    first = rows.iloc[rank.argmax()]
    return rows[(rows["experiment"] == first["experiment"]) & (rows["metric"] == first["metric"])]
