"""Tables for the page. They are plain HTML, never truncated, so nbval checks every figure in them."""

from html import escape

import pandas as pd
from IPython.display import HTML

from discrel.evaluation.curves import with_setting
from discrel.evaluation.scores import ALL
from discrel.report.formats import interval, number, paper_number


def plain(table: pd.DataFrame) -> HTML:
    """Any table, without its index, and with its cells as text."""
    return _render(table.astype(object).fillna("").map(lambda cell: escape(str(cell))))


def accuracies(results: pd.DataFrame) -> HTML:
    """Each accuracy beside its interval, the paper's figure, chance, the majority class and its n."""
    rows = []
    for (experiment, system), own in results.groupby(["experiment", "system"], sort=False):
        overall = own[own["relation"] == ALL].set_index("metric")
        accuracy = overall.loc["accuracy"]
        rows.append(
            {
                "experiment": experiment,
                "system": system,
                "accuracy": number(accuracy["value"]),
                "95% interval": interval(accuracy),
                "paper": paper_number(accuracy["paper"]),
                "chance": number(overall.loc["chance", "value"]),
                "majority": number(overall.loc["majority", "value"]),
                "n": number(accuracy["n"], 0),
            }
        )
    table = pd.DataFrame(rows)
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
    rows = with_setting(results).sort_values("x", kind="stable")
    if rows["experiment"].nunique() > 1:
        rows["series"] += " (" + rows["experiment"] + ")"
    return grid(rows, down="setting", across="series")


def _render(cells: pd.DataFrame) -> HTML:
    cells = cells.rename(columns=lambda name: escape(str(name)))
    return HTML(cells.to_html(index=False, escape=False, border=0, classes="results", justify="left"))
