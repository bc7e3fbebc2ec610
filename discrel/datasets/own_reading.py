"""Turn a user's rows into the examples of a corpus: normalised, filtered, and apart from any test set."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from discrel.corpora.own_cells import is_question
from discrel.corpora.own_rows import LabelledRows, read_rows
from discrel.datasets.corpus import Corpus
from discrel.datasets.implicit import is_implicit
from discrel.errors import DiscrelError
from discrel.examples import COLUMNS, examples_table, relabelled
from discrel.languages import Language
from discrel.languages.guess import language_doubt
from discrel.text.normalise import normalise, normalise_span


@dataclass(frozen=True)
class Reading:
    """A corpus's examples, with a sentence for whatever was left out or is in doubt."""

    examples: pd.DataFrame
    warnings: list[str]


def read_corpus(corpus: Corpus, rows: LabelledRows) -> Reading:
    """Return the corpus's examples among its rows, followed by those of its test corpus, if it has one."""
    warnings: list[str] = []
    splits = ("train",) if corpus.test else ("train", "test")
    examples = _natural_examples(corpus, rows, str(corpus.path), splits, warnings)
    if corpus.test:
        test = _read_test_corpus(corpus, Path(corpus.test), set(examples["relation"]), warnings)
        examples = pd.concat([examples.assign(held_out=False), test], ignore_index=True)
    elif corpus.official_split:
        examples["held_out"] = examples["split"] == "test"

    if "held_out" in examples:
        examples = _without_copies_of_test_pairs(examples, warnings)
    repeats = _pairs(examples).duplicated().sum()
    if repeats:
        warnings.append(
            f"{repeats:,} of {len(examples):,} examples repeat an earlier pair. "
            "Copies of a pair share a fold."
        )
    return Reading(examples, warnings)


def _read_test_corpus(corpus: Corpus, path: Path, relations: set[str], warnings: list[str]) -> pd.DataFrame:
    test_warnings: list[str] = []
    rows = read_rows(path, corpus.test_mapping or corpus.mapping)
    test = _natural_examples(corpus, rows, str(path), ("test",), test_warnings)
    warnings += [f"In {path}: {warning}" for warning in test_warnings]
    unknown = sorted(set(test["relation"]) - relations)
    if unknown:
        raise DiscrelError(f"{path} has relations that {corpus.path} lacks: {', '.join(unknown)}.")
    if test.empty:
        raise DiscrelError(f"{path} has no example to test on.")
    return test.assign(id="test:" + test["id"], doc="test:" + test["doc"], held_out=True)


def _natural_examples(
    corpus: Corpus, rows: LabelledRows, name: str, splits: tuple[str, ...], warnings: list[str]
) -> pd.DataFrame:
    """Return the corpus's examples among one file's rows. Only an official split limits them to `splits`."""
    warnings += rows.warnings
    examples = normalised_examples(rows.table, corpus.labels).assign(origin="natural")
    doubt = language_doubt(opening_text(examples), corpus.language)
    if doubt:
        warnings.append(f"The text {doubt}")
    if corpus.variant != "annotated":
        examples = implicit_only(examples, corpus.language, warnings)
    if not corpus.official_split:
        return examples

    examples["split"] = examples.get("split", pd.Series("", examples.index)).str.lower()
    for split in splits:
        if not (examples["split"] == split).any():
            raise DiscrelError(
                f"{name} has no example in the split {split}. The official split needs a DISRPT "
                "folder, or a table with the column split."
            )
    return examples[examples["split"].isin(splits)].reset_index(drop=True)


def normalised_examples(rows: pd.DataFrame, labels: str) -> pd.DataFrame:
    """Return the examples table of checked rows, normalised as the study's own examples are."""
    repeated_ids = rows["id"][rows["id"].duplicated()]
    if len(repeated_ids):
        raise DiscrelError(f"{repeated_ids.index[0]}: the id {repeated_ids.iloc[0]!r} is used twice.")
    table = relabelled(examples_table(rows.assign(place=rows.index)), labels)
    # A full stop lets each span be found as a sentence.
    both_spans = table["left"].str.rstrip(".") + ". " + table["right"].map(normalise_span)
    table["context"] = table["context"].where(table["context"] != "", both_spans).map(normalise)
    # Normalising drops a question mark. The reader of .rels files has recorded it already.
    is_recorded = table.get("left_is_question", pd.Series(False, table.index)).astype("str") == "True"
    table["left_is_question"] = is_recorded | table["left"].map(is_question).astype(bool)
    for side in ("left", "right"):
        table[side] = table[side].map(lambda span: normalise_span(span) or "-")
    return examples_table(table.filter([*COLUMNS, "place", "rel_type", "split", "left_is_question"]))


def implicit_only(examples: pd.DataFrame, language: Language, warnings: list[str]) -> pd.DataFrame:
    """Return the implicit examples, and add to `warnings` how many others went."""
    kept = examples[is_implicit(examples, language)].reset_index(drop=True)
    if len(kept) < len(examples):
        warnings.append(
            f"Left out {len(examples) - len(kept):,} of {len(examples):,} examples as explicit: "
            f"the file marks them so, or a connective joins their spans, read as {language.name}. "
            "The variant annotated keeps them."
        )
    return kept


def _without_copies_of_test_pairs(examples: pd.DataFrame, warnings: list[str]) -> pd.DataFrame:
    pairs = _pairs(examples)
    is_copy = ~examples["held_out"] & pairs.isin(pairs[examples["held_out"]])
    if is_copy.any():
        warnings.append(f"Left out {is_copy.sum():,} training examples whose pair is also in the test set.")
    return examples[~is_copy].reset_index(drop=True)


def _pairs(examples: pd.DataFrame) -> pd.Series:
    """Return a key for each example that its copies share, whatever their case and punctuation."""

    def key(left: str, right: str) -> str:
        return " ".join(re.sub(r"[\W_]", "", span.casefold()) or span for span in (left, right))

    return pd.Series(list(map(key, examples["left"], examples["right"])), examples.index, dtype="str")


def opening_text(examples: pd.DataFrame) -> str:
    """Return enough of the examples' text to tell its language."""
    return " ".join(examples["left"][:500] + " " + examples["right"][:500])
