"""The frame of every figure: a vector drawing, narrow enough that a phone shows its text at full size."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from os import PathLike
from pathlib import Path
from textwrap import fill
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
import seaborn as sns
from IPython import get_ipython
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from discrel.drafts import draft_folder
from discrel.errors import DiscrelError
from discrel.report.wording import in_order

# In inches.
WIDTH = 4.4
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
_drawn: list[Figure] = []


def wrapped(text: object, width: int) -> str:
    return "\n".join(fill(line, width, break_on_hyphens=False) for line in str(text).split("\n"))


def last_figure() -> Figure:
    """The Matplotlib figure that was drawn last."""
    if not _drawn:
        raise DiscrelError("No figure has been drawn yet.")
    return _drawn[0]


def save(path: str | PathLike[str], description: str = "") -> None:
    """Write the figure that was drawn last, as .pdf, .svg or .png."""
    path = Path(path)
    described = {"Description": description}
    formats = {".pdf": {"Subject": description}, ".svg": described | {"Date": None}, ".png": described}
    if path.suffix.lower() not in formats:
        raise DiscrelError(f"{path} must end in one of {', '.join(formats)}.")
    with plt.rc_context(STYLE), draft_folder(path.parent) as draft:
        last_figure().savefig(draft / path.name, dpi=200, metadata=formats[path.suffix.lower()])
        (draft / path.name).replace(path)


@contextmanager
def stacked_panels(
    results: pd.DataFrame,
    by: str | None,
    height: Callable[[pd.DataFrame], float],
    *,
    sharey: bool = False,
    foot: float = 0.6,
) -> Iterator[list[tuple[Axes, pd.DataFrame]]]:
    """Axes and rows for each value of `by`. The figure then gets one legend, and a notebook shows it."""
    groups = {name: results[results[by] == name] for name in in_order(results[by])} if by else {"": results}
    heights = [*map(height, groups.values())]
    with plt.rc_context(STYLE):
        figure = plt.figure(figsize=(WIDTH, sum(heights) + foot), layout="constrained")
        grid = figure.subplots(len(groups), sharex=True, sharey=sharey, squeeze=False, height_ratios=heights)
        yield list(zip(grid.ravel(), groups.values(), strict=True))
        for axes, title in zip(grid.ravel(), groups, strict=True):
            # It ends with the panel, and so may reach back over the rows' labels.
            axes.set_title(wrapped(title, TITLE_WIDTH), loc="right", fontweight="bold", fontsize=9.5)
        _add_legend(figure)
        _drawn[:] = [figure]
        if hasattr(get_ipython(), "kernel"):
            _show(figure)
        elif plt.get_backend().lower() != "agg":
            plt.show()


def _add_legend(figure: Figure) -> None:
    entries = (zip(*axes.get_legend_handles_labels(), strict=True) for axes in figure.axes)
    if legend := {name: handle for own in entries for handle, name in own}:
        names = sorted(legend, key=lambda name: name in ("paper", "chance"))
        columns = 1 + sum(max(map(len, names)) <= most for most in (22, 11))
        texts = [wrapped(name, TITLE_WIDTH) for name in names]
        spacing: Any = {"frameon": False, "columnspacing": 1, "handlelength": 1.5, "handletextpad": 0.5}
        handles = [legend[name] for name in names]
        figure.legend(handles, texts, loc="outside upper left", ncols=columns, **spacing)
        lines = sum(text.count("\n") + 1 for text in texts)
        figure.set_figheight(figure.get_figheight() + 0.1 + 0.21 * -(-lines // columns))


def _show(figure: Figure) -> None:
    figure.savefig(drawing := StringIO(), format="svg", metadata={"Date": None, "Creator": None})
    # Or the notebook would show it again, as pixels, when the cell ends.
    plt.close(figure)
    display({"image/svg+xml": drawing.getvalue(), "text/plain": "<Figure>"}, raw=True)
