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
    """Return the file of a shipped mapping's name, or the user's file of that path."""
    path = SHIPPED.get(str(mapping).lower(), Path(mapping))
    if not path.is_file():
        raise DiscrelError(f"The mapping {str(mapping)!r} is not a file, nor one of {', '.join(SHIPPED)}.")
    return path


def mapped(rows: pd.DataFrame, mapping: str | PathLike[str]) -> pd.DataFrame:
    """Return the rows whose label has a relation, under that relation and with its direction."""
    rules = _read_rules(mapping_file(mapping))
    rule_numbers = {label: _first_rule(label, rules) for label in rows["relation"].unique()}
    applied = rules.reindex(rows["relation"].map(rule_numbers)).fillna("").set_axis(rows.index)

    arrows = rows.get("dir", pd.Series("", rows.index))
    is_backward = (applied["forward"] != "") & arrows.isin(ARROWS) & (arrows != applied["forward"])
    rows = rows.assign(
        relation=applied["relation"], direction=rows["direction"].mask(is_backward, "backward")
    )
    return rows[rows["relation"] != ""]


def mapping_warnings(rows: pd.DataFrame, dropped: Mapping[str, int]) -> list[str]:
    """Say what a mapping dropped of `rows`, and name a shipped one that fits them far better."""
    if not dropped:
        return []
    labels = ", ".join(f"{label} {count:,}" for label, count in dropped.items())
    warnings = [f"The mapping drops {sum(dropped.values()):,} examples: {labels}."]

    kept = len(rows) - sum(dropped.values())
    if 2 * kept < len(rows):
        # The top-level senses are other relations, and no rival of the rest.
        kept_by = {name: len(mapped(rows, name)) for name in SHIPPED if name != "pdtb-top"}
        best = max(kept_by, key=lambda name: kept_by[name])
        if kept_by[best] > kept:
            warnings.append(
                f"It keeps only {kept:,} of {len(rows):,}. The mapping {best} fits these labels better, "
                f"and keeps {kept_by[best]:,}. The wrong mapping may also reverse cause and effect."
            )
    return warnings


def _read_rules(path: Path) -> pd.DataFrame:
    rules = read_sheet(path, ["label", "relation"]).reindex(columns=["label", "relation", "forward"])
    rules = rules.fillna("").map(lambda cell: " ".join(cell.lower().split()))
    wrong = rules.index[~rules["forward"].isin(["", *ARROWS])]
    if len(wrong):
        raise DiscrelError(f"{place(path, wrong[0])}: forward must be {' or '.join(ARROWS)}, or empty.")
    return rules


def _first_rule(label: str, rules: pd.DataFrame) -> int | None:
    for number, pattern in zip(rules.index, rules["label"], strict=True):
        if pattern == label or fnmatchcase(label, pattern):
            return number
    return None
