"""A table of texts as LaTeX, in which no cell can act as a command."""

from collections.abc import Iterable

import pandas as pd

_SPECIAL = {sign: f"\\{sign}" for sign in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
# The signs of our own tables that pdfLaTeX does not take as they are.
_MATHEMATICAL = {"−": "-", "≤": r"\leq", "≥": r"\geq", "α": r"\alpha", "λ": r"\lambda", "χ": r"\chi"}
_ESCAPES = str.maketrans(_SPECIAL | {sign: f"${command}$" for sign, command in _MATHEMATICAL.items()})


def tabular(cells: pd.DataFrame) -> str:
    """Return a `tabular` for the package booktabs, with every column set flush left."""
    alignments = "l" * len(cells.columns)
    lines = [
        r"\begin{tabular}{" + alignments + "}",
        r"\toprule",
        _line(cells.columns),
        r"\midrule",
        *(_line(row) for row in cells.to_numpy()),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    return "\n".join(lines) + "\n"


def _line(cells: Iterable[object]) -> str:
    line = " & ".join(_escaped(cell) for cell in cells)
    # The \\ that ends the line before would take these signs for its options.
    if line.startswith(("[", "*")):
        line = "{}" + line
    return line + r" \\"


def _escaped(cell: object) -> str:
    on_one_line = " ".join(str(cell).split())
    return on_one_line.translate(_ESCAPES)
