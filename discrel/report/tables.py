"""Tables for the page. They are plain HTML, never truncated, so nbval checks every figure in them."""

from collections.abc import Mapping
from html import escape

import pandas as pd
from IPython.display import HTML

from discrel.evaluation.scores import ALL
from discrel.report.formats import interval, number, paper_number


def plain(table: pd.DataFrame | Mapping[str, list]) -> HTML:
    """Any table, without its index, and with its cells as text."""
    return _render(pd.DataFrame(table).astype(object).fillna("").map(lambda cell: escape(str(cell))))


def accuracies(results: pd.DataFrame) -> HTML:
    """Each accuracy beside its interval, the paper's figure, chance, the majority class and its n."""
    overall = results[results["relation"] == ALL].set_index(["experiment", "system"])
    rows = overall[overall["metric"] == "accuracy"]
    table = rows[[]].assign(accuracy=rows["value"].map(number))
    table["95% interval"], table["paper"] = rows.apply(interval, axis=1), rows["paper"].map(paper_number)
    for name in ("chance", "majority"):
        table[name] = overall[overall["metric"] == name]["value"].map(number)
    table = table.assign(n=[number(n, 0) for n in rows["n"]]).reset_index()
    return plain(table if table["experiment"].nunique() > 1 else table.drop(columns="experiment"))


def grid(
    results: pd.DataFrame, down: str | list[str] = "system", across: str = "relation", decimals: int = 1
) -> HTML:
    """One result in each cell, above its interval and the paper's figure."""
    down = [down] if isinstance(down, str) else down

    def cell(row: pd.Series) -> str:
        notes = [
            interval(row, decimals),
            "" if pd.isna(row["paper"]) else f"paper: {paper_number(row['paper'])}",
        ]
        return number(row["value"], decimals) + "".join(
            f"<br><small>{note}</small>" for note in notes if note
        )

    rows = [
        dict(zip(down, (escape(str(name)) for name in names), strict=True))
        | {row[across]: cell(row) for _, row in own.iterrows()}
        for names, own in results.groupby(down, sort=False)
    ]
    columns = sorted(results[across].unique(), key=lambda name: name == ALL)
    return _render(pd.DataFrame(rows, columns=[*down, *columns]).fillna(""))


def curve(results: pd.DataFrame) -> HTML:
    """The numbers of `plots.curves`: a row for each setting, and a column for each series and experiment."""
    rows = settings(results).sort_values("x", kind="stable")
    if rows["experiment"].nunique() > 1:
        rows["series"] += " (" + rows["experiment"] + ")"
    return grid(rows, down="setting", across="series")


def settings(results: pd.DataFrame) -> pd.DataFrame:
    """A curve's rows, with the `setting` that follows the series in each system's name."""
    names = zip(results["system"], results["series"], strict=True)
    return results.assign(setting=[system.removeprefix(f"{series}, ") for system, series in names])


def _render(cells: pd.DataFrame) -> HTML:
    cells = cells.rename(columns=lambda name: escape(str(name)))
    return HTML(cells.to_html(index=False, escape=False, border=0, classes="results", justify="left"))
