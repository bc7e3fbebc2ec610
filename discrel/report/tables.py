"""Tables for the page. They are plain HTML, never truncated, so nbval checks every figure in them."""

from collections.abc import Mapping
from html import escape

import pandas as pd
from IPython.display import HTML

from discrel.evaluation.scores import ALL
from discrel.report.formats import interval, number, paper_number
from discrel.report.latex import tabular
from discrel.report.wording import for_reader, in_order

OURS = "This study's figures."


class Table(HTML):
    """A notebook shows it. A cell is a text, or a tuple of a figure and the notes that go below it."""

    def __init__(self, cells: pd.DataFrame, caption: str = "", kind: str = "") -> None:
        self.cells = cells
        shown = cells.map(_as_html).rename(columns=lambda name: escape(str(name)))
        html = shown.to_html(
            index=False, escape=False, border=0, classes=f"results {kind}".strip(), justify="left"
        )
        super().__init__(f'<p class="table-source">{escape(caption)}</p>\n' * bool(caption) + html)

    def __repr__(self) -> str:
        return "<IPython.core.display.HTML object>"


def _as_html(cell: str | tuple[str, ...]) -> str:
    figure, *notes = map(escape, cell if isinstance(cell, tuple) else [cell])
    return figure + "".join(f"<br><small>{note}</small>" for note in notes)


def latex(table: Table | pd.DataFrame) -> str:
    """A `tabular` for the package booktabs, from any table of this module, or from any DataFrame."""
    if isinstance(table, pd.DataFrame):
        is_results = {"system", "metric", "relation", "value", "low", "high"} <= {*table}
        names = [name for name in ("experiment", "language", "system", "relation") if name in table]
        varied = (
            [name for name in names if name == "system" or table[name].nunique() > 1] if is_results else []
        )
        table = grid(table, varied, "metric") if is_results else plain(table)
    return tabular(table.cells.map(lambda cell: " ".join(cell) if isinstance(cell, tuple) else cell))


def plain(table: pd.DataFrame | Mapping[str, list], caption: str = "") -> Table:
    """Any table, without its index, and with its cells as text. A `caption` says whose figures they are."""
    return Table(pd.DataFrame(table).astype(object).fillna("").map(str), caption)


def accuracies(results: pd.DataFrame) -> Table:
    """Each accuracy beside its interval, the paper's figure, chance, the majority class and its n."""
    results = for_reader(results)
    overall = results[results["relation"] == ALL].set_index(["experiment", "system"])
    rows = overall[overall["metric"] == "accuracy"]
    table = rows[[]].assign(accuracy=[(number(row["value"]), interval(row)) for _, row in rows.iterrows()])
    if rows["paper"].notna().any():
        table["paper"] = rows["paper"].map(paper_number)
    for name in ("chance", "majority"):
        table[name] = overall[overall["metric"] == name]["value"].map(number)
    table = table.assign(n=[number(n, 0) for n in rows["n"]]).reset_index().fillna("")
    table = table if table["experiment"].nunique() > 1 else table.drop(columns="experiment")
    return Table(table, _caption(rows))


def grid(
    results: pd.DataFrame, down: str | list[str] = "system", across: str = "relation", decimals: int = 1
) -> Table:
    """One result in each cell, above its interval and the paper's figure. Counts are whole numbers."""
    results, down = for_reader(results).reset_index(drop=True), [down] if isinstance(down, str) else down
    is_whole = (results["value"].fillna(0) % 1 == 0) & results["low"].isna()
    is_count = is_whole.groupby(results["metric"]).transform("all")

    def cell(row: pd.Series) -> tuple[str, ...]:
        paper = "" if pd.isna(row["paper"]) else f"paper: {paper_number(row['paper'])}"
        figure = number(row["value"], 0 if is_count[row.name] else decimals)
        return figure, *filter(None, [interval(row, decimals), paper])

    ordered = results
    if "relation" in down:
        ordered = results.sort_values(down, key=lambda each: each.map(in_order(each).index), kind="stable")
    rows = [
        dict(zip(down, map(str, names), strict=True)) | {row[across]: cell(row) for _, row in own.iterrows()}
        for names, own in ordered.groupby(down, sort=False)
    ]
    return Table(
        pd.DataFrame(rows, columns=[*down, *in_order(results[across])]).fillna(""), _caption(results)
    )


def curve(results: pd.DataFrame) -> Table:
    """The numbers of `plots.curves`: a row for each setting, and a column for each series and experiment."""
    rows = (
        settings(for_reader(results))
        .sort_values("x", kind="stable")
        .drop(columns="language", errors="ignore")
    )
    if rows["experiment"].nunique() > 1:
        rows["series"] += " (" + rows["experiment"] + ")"
    return grid(rows, down="setting", across="series")


def settings(results: pd.DataFrame) -> pd.DataFrame:
    """A curve's rows, with the `setting` that follows the series in each system's name."""
    names = zip(results["system"], results["series"], strict=True)
    return results.assign(setting=[system.removeprefix(f"{series}, ") for system, series in names])


def _caption(results: pd.DataFrame) -> str:
    intervals = ", with 95% intervals" * bool(results["low"].notna().any())
    return f"{OURS[:-1]}{intervals}." + " The paper's own are marked “paper”." * bool(
        results["paper"].notna().any()
    )
