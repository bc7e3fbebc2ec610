"""Mappings from a corpus's labels to relations: the tables in this folder, or a user's own."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from os import PathLike
from pathlib import Path

import pandas as pd

from discrel.errors import DiscrelError
from discrel.files.sheets import place, read_sheet

SHIPPED = dict(sorted((path.stem, path) for path in Path(__file__).parent.glob("*.csv")))
ARROWS = ("1>2", "1<2")


def mapping_file(mapping: str | PathLike[str]) -> Path:
    path = SHIPPED.get(str(mapping).lower(), Path(mapping))
    if not path.is_file():
        raise DiscrelError(f"The mapping {str(mapping)!r} is not a file, nor one of {', '.join(SHIPPED)}.")
    return path


def mapped(rows: pd.DataFrame, mapping: str | PathLike[str]) -> pd.DataFrame:
    """The rows whose label has a relation, under that relation. The first rule that fits a label decides."""
    path = mapping_file(mapping)
    rules = read_sheet(path, ["label", "relation"]).reindex(columns=["label", "relation", "forward"])
    rules = rules.fillna("").map(lambda cell: " ".join(cell.lower().split()))
    if len(wrong := rules.index[~rules["forward"].isin(["", *ARROWS])]):
        raise DiscrelError(f"{place(path, wrong[0])}: forward must be {' or '.join(ARROWS)}, or empty.")

    def first_rule(label: str) -> int | None:
        return next(
            (at for at, rule in rules["label"].items() if rule == label or fnmatchcase(label, rule)), None
        )

    chosen = {label: first_rule(label) for label in rows["relation"].unique()}
    own = rules.reindex(rows["relation"].map(chosen)).fillna("").set_axis(rows.index)
    arrows = rows.get("dir", pd.Series("", rows.index))
    is_backward = (own["forward"] != "") & arrows.isin(ARROWS) & (arrows != own["forward"])
    rows = rows.assign(relation=own["relation"], direction=rows["direction"].mask(is_backward, "backward"))
    return rows[rows["relation"] != ""]


def mapping_warnings(rows: pd.DataFrame, kept: pd.DataFrame, dropped: Mapping[str, int]) -> list[str]:
    """What a mapping left of `rows`, and any sign that it is for another scheme."""
    labels = ", ".join(f"{label} {count:,}" for label, count in dropped.items())
    warnings = [f"The mapping drops {sum(dropped.values()):,} examples: {labels}."] if dropped else []
    if 2 * len(kept) < len(rows):
        # The top-level senses are other relations, and no rival of the rest.
        sizes = {name: len(mapped(rows, name)) for name in SHIPPED if name != "pdtb-top"}
        if sizes[best := max(sizes, key=sizes.__getitem__)] > len(kept):
            warnings.append(
                f"It keeps only {len(kept):,} of {len(rows):,}. The mapping {best} fits these labels better, "
                f"and keeps {sizes[best]:,}. The wrong mapping may also reverse cause and effect."
            )
    return warnings
