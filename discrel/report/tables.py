"""Tables for the page. They are plain HTML, never truncated, so nbval checks every figure in them."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import TypeAlias

import pandas as pd
from IPython.display import HTML

from discrel.evaluation.scores import ALL
from discrel.report.formats import interval, number, paper_number
from discrel.report.latex import tabular
from discrel.report.results import placed_on_curves
from discrel.report.wording import for_reader, in_order

# The caption of a table that holds no figure of the papers'.
OURS = "This study's figures."

# A text, or a figure and the notes that go below it.
Cell: TypeAlias = str | tuple[str, ...]

# A DataFrame that has these columns is taken for result rows.
_NEEDED_IN_RESULTS = {"system", "metric", "relation", "value", "low", "high"}


class Table(HTML):
    """A table of cells that a notebook shows as HTML. `kind` is a further CSS class."""

    def __init__(self, cells: pd.DataFrame, caption: str | None = None, kind: str | None = None) -> None:
        self.cells = cells
        escaped = cells.map(_as_html).rename(columns=lambda name: escape(str(name)))
        classes = f"results {kind}" if kind else "results"
        html = escaped.to_html(index=False, escape=False, border=0, classes=classes, justify="left")
        if caption:
            html = f'<p class="table-source">{escape(caption)}</p>\n{html}'
        super().__init__(html)

    def __repr__(self) -> str:
        # Notebooks store this text beside the HTML, and nbval compares it.
        return "<IPython.core.display.HTML object>"

    def __str__(self) -> str:
        # Outside a notebook, `display` prints this.
        return self.cells.map(_on_one_line).to_string(index=False)


def _as_html(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    figure, *notes = cell
    return escape(figure) + "".join(f"<br><small>{escape(note)}</small>" for note in notes)


def _on_one_line(cell: Cell) -> str:
    return cell if isinstance(cell, str) else " ".join(cell)


def latex(table: Table | pd.DataFrame) -> str:
    r"""Write a table as LaTeX, with all its text escaped.

    Parameters
    ----------
    table : Table or DataFrame
        A table from this module, result rows, or any other DataFrame. Result rows get a line for each system
        and a column for each metric.

    Returns
    -------
    str
        A `tabular` for the package booktabs.

    Examples
    --------
    >>> print(latex(pd.DataFrame({"system": ["NatOnly"], "share": ["40%"]})), end="")
    \begin{tabular}{ll}
    \toprule
    system & share \\
    \midrule
    NatOnly & 40\% \\
    \bottomrule
    \end{tabular}
    """
    if isinstance(table, pd.DataFrame):
        is_results = _NEEDED_IN_RESULTS.issubset(table.columns)
        table = grid(table, _naming_columns(table), "metric") if is_results else plain(table)
    return tabular(table.cells.map(_on_one_line))


def _naming_columns(results: pd.DataFrame) -> list[str]:
    """Return `system`, and the other columns that tell one line of results from another."""
    present = [name for name in ("experiment", "language", "system", "relation") if name in results]
    return [name for name in present if name == "system" or results[name].nunique() > 1]


def plain(table: pd.DataFrame | Mapping[str, Sequence[object]], caption: str | None = None) -> Table:
    """Show any table as text, without its index. A `caption` says whose figures they are."""
    return Table(pd.DataFrame(table).astype(object).fillna("").map(str), caption)


def accuracies(results: pd.DataFrame) -> Table:
    """Show each accuracy beside its interval, the paper's figure, chance, the majority class and its n."""
    results = for_reader(results)
    overall = results[results["relation"] == ALL].set_index(["experiment", "system"])
    rows = overall[overall["metric"] == "accuracy"]

    cells = pd.DataFrame(index=rows.index)
    cells["accuracy"] = [(number(row["value"]), interval(row)) for _, row in rows.iterrows()]
    if rows["paper"].notna().any():
        cells["paper"] = rows["paper"].map(paper_number)
    for baseline in ("chance", "majority"):
        cells[baseline] = overall[overall["metric"] == baseline]["value"].map(number)
    cells["n"] = [number(n, 0) for n in rows["n"]]

    cells = cells.reset_index().fillna("")
    if cells["experiment"].nunique() <= 1:
        cells = cells.drop(columns="experiment")
    return Table(cells, _caption(rows))


def grid(
    results: pd.DataFrame, down: str | list[str] = "system", across: str = "relation", decimals: int = 1
) -> Table:
    """Show one result in each cell, above its interval and the paper's figure.

    `down` names the columns whose values give the table's lines, and `across` the one that gives its columns.
    """
    if isinstance(down, str):
        down = [down]
    results = for_reader(results).reset_index(drop=True)
    across_names = in_order(results[across])
    # A metric is taken for a count, and shown without decimals, if it has only whole numbers and no interval.
    is_whole = (results["value"].fillna(0) % 1 == 0) & results["low"].isna()
    results["is_count"] = is_whole.groupby(results["metric"]).transform("all")
    if "relation" in down:
        results = results.sort_values(down, key=_ranks_in_order, kind="stable")

    lines = []
    for names, rows in results.groupby(down, sort=False):
        line: dict[str, Cell] = {column: str(name) for column, name in zip(down, names, strict=True)}
        for _, row in rows.iterrows():
            line[row[across]] = _result_cell(row, decimals)
        lines.append(line)
    cells = pd.DataFrame(lines, columns=[*down, *across_names]).fillna("")
    return Table(cells, _caption(results))


def _ranks_in_order(labels: pd.Series) -> pd.Series:
    return labels.map(in_order(labels).index)


def _result_cell(row: pd.Series, decimals: int) -> Cell:
    cell = [number(row["value"], 0 if row["is_count"] else decimals)]
    if pd.notna(row["low"]):
        cell.append(interval(row, decimals))
    if pd.notna(row["paper"]):
        cell.append(f"paper: {paper_number(row['paper'])}")
    return tuple(cell)


def curve(results: pd.DataFrame) -> Table:
    """Show the numbers of `plots.curves`, with a line for each setting and a column for each curve."""
    rows = for_reader(settings(results)).sort_values("x", kind="stable")
    # Without a language, `grid` does not reword the labels a second time.
    rows = rows.drop(columns="language", errors="ignore")
    if rows["experiment"].nunique() > 1:
        rows["series"] += " (" + rows["experiment"] + ")"
    return grid(rows, down="setting", across="series")


def settings(results: pd.DataFrame) -> pd.DataFrame:
    """Add the column `setting` to a curve's rows. It is what follows the series in each system's name."""
    results = placed_on_curves(results)
    names = zip(results["system"], results["series"], strict=True)
    return results.assign(setting=[system.removeprefix(f"{series}, ") for system, series in names])


def _caption(results: pd.DataFrame) -> str:
    has_intervals = results["low"].notna().any()
    caption = "This study's figures, with 95% intervals." if has_intervals else OURS
    if results["paper"].notna().any():
        caption += " The paper's own are marked “paper”."
    return caption
