"""The frame of every figure: a vector drawing, narrow enough that a phone shows its text at full size."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from io import StringIO
from math import ceil
from os import PathLike
from pathlib import Path
from textwrap import fill
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from IPython import get_ipython
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError
from discrel.report.results import RESULTS_FOLDER
from discrel.report.wording import in_order

# In inches.
WIDTH = 4.4
_LEGEND_MARGIN = 0.1
_LEGEND_LINE_HEIGHT = 0.21
# In characters.
TITLE_WIDTH = 48
STYLE: dict[Any, Any] = sns.axes_style("whitegrid") | {
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans"],
    "axes.titlesize": "medium",
    "text.parse_math": False,
    # Text stays text, and the same figure is the same file.
    "svg.fonttype": "none",
    "svg.hashsalt": "discrel",
    "pdf.fonttype": 42,
}

# pyplot forgets a figure once a notebook has shown it, and `save` may come later.
_last_figure: Figure | None = None


def wrapped(text: object, width: int) -> str:
    """Break a text into lines of at most `width` characters, and keep the breaks that it has."""
    return "\n".join(fill(line, width, break_on_hyphens=False) for line in str(text).split("\n"))


def count_lines(text: str) -> int:
    """Return the number of lines that a label takes."""
    return text.count("\n") + 1


def last_figure() -> Figure:
    """Return the Matplotlib figure that was drawn last."""
    if _last_figure is None:
        raise DiscrelError("No figure has been drawn yet.")
    return _last_figure


def save(path: str | PathLike[str], description: str | None = None) -> None:
    """Write the figure that was drawn last.

    Like Matplotlib's `savefig`, it replaces a file of that name. It does so only once the new one is whole.

    Parameters
    ----------
    path : str or path
        The file to write, which ends in .pdf, .svg or .png.
    description : str, optional
        A text for the file's metadata.

    Examples
    --------
    >>> import tempfile
    >>> from discrel.evaluation import result_rows
    >>> from discrel.report import plots
    >>> gain = {"system": "Union", "metric": "difference", "value": 2.0, "low": 0.5, "high": 3.5}
    >>> plt.switch_backend("agg")
    >>> plots.intervals(result_rows([gain]), "gain in points")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     plots.save(Path(folder, "gain.pdf"))
    ...     Path(folder, "gain.pdf").read_bytes()[:4]
    b'%PDF'
    """
    path = Path(path)
    metadata_by_suffix = {
        ".pdf": {"Subject": description or ""},
        ".svg": {"Description": description or "", "Date": None},
        ".png": {"Description": description or ""},
    }
    suffix = path.suffix.lower()
    if suffix not in metadata_by_suffix:
        raise DiscrelError(f"{path} must end in one of {', '.join(metadata_by_suffix)}.")
    with plt.rc_context(STYLE), draft_folder(path.parent) as folder:
        draft = folder / path.name
        last_figure().savefig(draft, dpi=200, metadata=metadata_by_suffix[suffix])
        draft.replace(path)


@contextmanager
def stacked_panels(
    results: pd.DataFrame,
    by: str | None,
    height: Callable[[pd.DataFrame], float],
    *,
    sharey: bool = False,
    foot: float = 0.6,
) -> Iterator[list[tuple[Axes, pd.DataFrame]]]:
    """Give the axes and the result rows of a panel for each value of the column `by`, or of just one panel.

    `height` gives a panel's height from its rows, and `foot` is the room below the last, both in inches.
    Once the caller has drawn in the panels, they get their titles and one legend, and the figure is shown.
    """
    global _last_figure
    if by is None:
        rows_by_title = {"": results}
    else:
        rows_by_title = {title: results[results[by] == title] for title in in_order(results[by])}
    heights = [height(rows) for rows in rows_by_title.values()]

    with plt.rc_context(STYLE):
        figure = plt.figure(figsize=(WIDTH, sum(heights) + foot), layout="constrained")
        grid = figure.subplots(len(heights), sharex=True, sharey=sharey, squeeze=False, height_ratios=heights)
        all_axes = grid.ravel()
        yield list(zip(all_axes, rows_by_title.values(), strict=True))

        for axes, title in zip(all_axes, rows_by_title, strict=True):
            # A title that ends with its panel can reach back over the rows' labels.
            axes.set_title(wrapped(title, TITLE_WIDTH), loc="right", fontweight="bold", fontsize=9.5)
        _add_legend(figure)
        _last_figure = figure
        _show(figure)


def _add_legend(figure: Figure) -> None:
    """Put one legend for all panels above them, and make the figure taller by its height."""
    handle_by_name: dict[str, Artist] = {}
    for axes in figure.axes:
        handles, names = axes.get_legend_handles_labels()
        handle_by_name.update(zip(names, handles, strict=True))
    if not handle_by_name:
        return

    # Our own series come first.
    names = sorted(handle_by_name, key=lambda name: name in ("paper", "chance"))
    texts = [wrapped(name, TITLE_WIDTH) for name in names]
    n_columns = _legend_columns(names)
    figure.legend(
        [handle_by_name[name] for name in names],
        texts,
        loc="outside upper left",
        ncols=n_columns,
        frameon=False,
        columnspacing=1,
        handlelength=1.5,
        handletextpad=0.5,
    )
    lines_per_column = ceil(sum(count_lines(text) for text in texts) / n_columns)
    figure.set_figheight(figure.get_figheight() + _LEGEND_MARGIN + _LEGEND_LINE_HEIGHT * lines_per_column)


def _legend_columns(names: Sequence[str]) -> int:
    """Return how many columns of these names fit in the figure's width."""
    longest = max(len(name) for name in names)
    if longest <= 11:
        return 3
    return 2 if longest <= 22 else 1


def pdf_name(drawing: str) -> str:
    """Name the PDF that a running chapter leaves beside its results, for the figure with this SVG."""
    return f"figure-{sha256(drawing.encode()).hexdigest()[:16]}.pdf"


def _show(figure: Figure) -> None:
    """Show a figure as SVG in a notebook, or else in a window if Matplotlib has one."""
    is_in_notebook = hasattr(get_ipython(), "kernel")
    if is_in_notebook:
        drawing = StringIO()
        figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
        if folder := os.environ.get(RESULTS_FOLDER):
            # The runner exports this copy, which the notebook itself need not carry.
            figure.savefig(Path(folder, pdf_name(drawing.getvalue())), metadata={"CreationDate": None})
        # Or the notebook would show it again, as pixels, when the cell ends.
        plt.close(figure)
        display({"image/svg+xml": drawing.getvalue(), "text/plain": "<Figure>"}, raw=True)
    elif plt.get_backend().lower() != "agg":
        plt.show()
