"""A table of texts as LaTeX, in which no cell can act as a command."""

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
    header, *body = map(_row, [cells.columns, *cells.to_numpy()])
    opening = rf"\begin{{tabular}}{{{'l' * cells.shape[1]}}}"
    return "\n".join([opening, r"\toprule", header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}", ""])


def _row(cells: pd.Index) -> str:
    line = " & ".join(" ".join(str(cell).split()).translate(_ESCAPES) for cell in cells)
    # The end of the row before would take these for its options.
    return "{}" * line.startswith(("[", "*")) + line + r" \\"
