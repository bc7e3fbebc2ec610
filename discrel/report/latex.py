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
# In characters.
_LONGEST_UNBROKEN = 45


def tabular(cells: pd.DataFrame) -> str:
    """Return a `tabular` for the package booktabs, with every column set flush left."""
    alignments = "".join(_alignment([name, *column]) for name, column in cells.items())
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


def comment(text: str) -> str:
    """Return a text as a comment, which no line break in it can end."""
    return f"% {_on_one_line(text)}\n"


def _alignment(column: Iterable[object]) -> str:
    """Let a column of sentences break its lines, or it would run off the page."""
    has_sentences = any(len(str(cell)) > _LONGEST_UNBROKEN for cell in column)
    return r"p{0.3\linewidth}" if has_sentences else "l"


def _line(cells: Iterable[object]) -> str:
    line = " & ".join(_escaped(cell) for cell in cells)
    # The \\ that ends the line before would take these signs for its options.
    if line.startswith(("[", "*")):
        line = "{}" + line
    return line + r" \\"


def _escaped(cell: object) -> str:
    return _on_one_line(cell).translate(_ESCAPES)


def _on_one_line(text: object) -> str:
    return " ".join(str(text).split())
