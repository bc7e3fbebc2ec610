"""A user's file, or a corpus's folder of DISRPT files, as rows of examples."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from os import PathLike
from pathlib import Path

import pandas as pd

from discrel.errors import DiscrelError
from discrel.files.mappings import mapped, mapping_warnings
from discrel.files.rels import read_rels_rows
from discrel.files.sheets import place, sheet_batches

SPANS = ("left", "right")
REQUIRED = (*SPANS, "relation")
LONGEST_SPAN = 10_000
SPLITS = ("train", "dev", "test")
_TRUTHS = dict.fromkeys(["true", "1", "yes", "vrai", "oui"], True)
_TRUTHS |= dict.fromkeys(["false", "0", "no", "faux", "non", ""], False)
_DIRECTIONS = {"": "forward", "forward": "forward", "backward": "backward"}


def read_rows(path: Path, mapping: str | PathLike[str] = "") -> pd.DataFrame:
    """The checked rows, indexed by their `place`.

    `attrs` has the counts of the labels `dropped` and of the rows `masked`, and the `warnings` to give.
    """
    tables = [next(_batches(file, split, REQUIRED, None)) for file, split in _files(path).items()]
    rows = pd.concat(tables)
    warnings = [each for table in tables for each in table.attrs.get("warnings", ())]
    # Numbered by position, so that a title or an empty row changes no id.
    numbers = pd.Series([f"example-{at + 1}" for at in range(len(rows))], rows.index, dtype="str")
    rows = rows.assign(id=_filled(rows, "id", numbers), origin=_filled(rows, "origin", "natural").str.lower())
    rows["doc"] = _filled(rows, "doc", rows["id"])
    rows["relation"] = plain_labels(rows["relation"])
    _refuse(rows["relation"] == "", "relation is empty.")
    if (is_masked := masked_rows(rows)).all():
        _refuse(
            is_masked,
            "the text is masked with underscores, in every row. Restore it from your licensed copy.",
        )
    if masked := int(is_masked.sum()):
        documents = rows["doc"][is_masked].nunique()
        warnings.append(
            f"Skipped {masked:,} rows of {documents:,} documents, whose text is masked with underscores."
        )
    rows = rows[~is_masked]
    rows["direction"] = directions(rows)
    kept = mapped(rows, mapping) if mapping else rows
    dropped = dict(Counter(rows["relation"].drop(kept.index)).most_common())
    warnings += mapping_warnings(rows, kept, dropped) if mapping else []
    rows = checked(kept.drop(columns="dir", errors="ignore"))
    rows.attrs = {"dropped": dropped, "masked": masked, "warnings": warnings}
    return rows


def unlabelled_batches(path: Path, size: int) -> Iterator[pd.DataFrame]:
    """The rows as the file has them, indexed by their `place`. They need no relation."""
    for file, split in _files(path).items():
        yield from _batches(file, split, SPANS, size)


def plain_labels(labels: pd.Series) -> pd.Series:
    return labels.map(lambda label: " ".join(label.lower().split())).astype("str")


def directions(rows: pd.DataFrame) -> list[object]:
    return _convert(_filled(rows, "direction", ""), _DIRECTIONS.__getitem__)


def checked(rows: pd.DataFrame) -> pd.DataFrame:
    """With spans that are fit for use, and their positions as truth values and numbers."""
    rows = rows.copy()
    for side in SPANS:
        _refuse(rows[side] == "", f"the span {side} is empty.")
        _refuse(rows[side].str.len() > LONGEST_SPAN, f"{side} is over {LONGEST_SPAN:,} characters.")
    if "inter_sentential" in rows:
        rows["inter_sentential"] = _convert(rows["inter_sentential"], _TRUTHS.__getitem__)
    for name in rows.columns.intersection(["sentences_before", "sentences_after"]):
        rows[name] = _convert(rows[name], lambda text: float(text.replace(",", ".") or "nan"))
    return rows


def _files(path: Path) -> dict[Path, str]:
    """Each file with its split, which only a folder's have."""
    if not path.is_dir():
        return {path: ""}
    named = (re.fullmatch(rf"([^.].*)[_.-]({'|'.join(SPLITS)})\.rels", each.name) for each in path.iterdir())
    files = sorted(filter(None, named), key=lambda found: SPLITS.index(found[2]))
    corpora = sorted({found[1] for found in files})
    if len(corpora) != 1:
        raise DiscrelError(
            f"The folder {path} must hold one DISRPT corpus, in files named NAME_train.rels, NAME_dev.rels "
            f"or NAME_test.rels. It has {', '.join(corpora) or 'none'}."
        )
    return {path / found[0]: found[2] for found in files}


def _batches(path: Path, split: str, required: Sequence[str], size: int | None) -> Iterator[pd.DataFrame]:
    for rows in (
        [read_rels_rows(path)] if path.suffix.lower() == ".rels" else sheet_batches(path, required, size)
    ):
        rows.index = pd.Index([place(path, number) for number in rows.index], dtype="str")
        yield rows.assign(split=split) if split else rows


def masked_rows(rows: pd.DataFrame) -> pd.Series:
    """A row with a masked span, and all the rows of a document that is mostly masked."""
    spans = (rows[side].str.fullmatch(r"[\W_]*_[\W_]*_[\W_]*") for side in ("left", "right"))
    is_masked = next(spans) | next(spans)
    return is_masked | (is_masked.groupby(rows["doc"]).transform("mean") > 0.5)


def _filled(rows: pd.DataFrame, name: str, default: pd.Series | str) -> pd.Series:
    column = rows.get(name, pd.Series("", rows.index, dtype="str", name=name))
    return column.where(column != "", default)


def _refuse(is_wrong: pd.Series, cause: str) -> None:
    if is_wrong.any():
        raise DiscrelError(f"{is_wrong.index[is_wrong][0]}: {cause}")


def _convert(column: pd.Series, convert: Callable[[str], object]) -> list[object]:
    values = []
    for where, cell in column.items():
        try:
            values.append(convert(str(cell).lower()))
        except (KeyError, ValueError) as error:
            raise DiscrelError(f"{where}: {cell!r} is not a value for {column.name}.") from error
    return values
