"""Liu, Wan and Strube's (2024) benchmark of transfer from explicit to implicit relations, made from GUM."""

import json
import re
from typing import NamedTuple

import pandas as pd

from discrel import cache
from discrel.corpora.own_cells import masked_rows
from discrel.corpora.own_rels import _untokenised
from discrel.corpora.sample import sample_examples
from discrel.corpora.sources import SOURCES
from discrel.datasets.catalogue import choose_pool
from discrel.datasets.gum import document_splits
from discrel.examples import examples_table
from discrel.languages import get_language
from discrel.profiles import PROFILES
from discrel.text.normalise import letters, normalise_span

# The benchmark's relation for each of the study's.
RELATION_OF = {
    "contrast": "adversative",
    "result": "causal",
    "explanation": "explanation",
    "continuation": "joint",
    "sequence": "joint",
    "summary": "elaboration",
    "detail": "elaboration",
    "example": "elaboration",
}
# The Reddit rows have underscores for text, so their documents cannot be told apart.
MASKED_DOCUMENT = "masked"

_SENTENCE_END = re.compile(r"""[.!?][\s"'’”)\]]*$""")
_SENTENCE_START = re.compile(r"""[\s"'‘“]*(?!I\b)[A-Z]""")
_SENTENCE_TEXT = re.compile(r"^# text = (.*)", re.MULTILINE)


class Training(NamedTuple):
    """All that a system may learn from, as examples tables.

    The column `published` has a row's two spans as the benchmark spells them, and `masked` tells whether they
    are underscores.
    """

    explicit: pd.DataFrame
    """The explicit rows, with the connective in a column of its own. Some are from the scored rows'
    documents, and only those have a `doc` other than their id."""
    unlabelled: pd.DataFrame
    """The implicit training rows. Their relations are never read."""


def training_rows(profile: str) -> Training:
    """Return the benchmark's training rows, or their stand-in on the sample profile."""
    if PROFILES[profile].is_sample:
        mined = choose_pool(get_language("en"), profile).whole("text-order")
        return Training(_as_stand_in(mined), _sample_split(0).assign(relation=""))
    explicit, unlabelled = split_training(_records("train"))
    return Training(
        explicit.assign(doc=_holders(explicit, _held_out_texts()).fillna(explicit["id"])), unlabelled
    )


def scored_rows(split: str, profile: str) -> pd.DataFrame:
    """Return the implicit rows of the split "dev" or "test", each with its relation and its document."""
    number = {"dev": 1, "test": 2}[split]
    if PROFILES[profile].is_sample:
        return _sample_split(number)
    rows = _examples(_records(split), split)
    return rows.assign(doc=documents_of(rows, _held_out_texts()))


def split_training(records: pd.DataFrame) -> Training:
    """Part the training file's records by kind, and drop the relations of the implicit ones."""
    is_explicit = records["relation_type"] == "Explicit"
    explicit = _examples(records[is_explicit], "train").assign(origin="artificial")
    unlabelled = _examples(records.loc[~is_explicit, ["arg1", "arg2"]], "train")
    return Training(explicit, unlabelled)


def documents_of(rows: pd.DataFrame, texts: dict[str, str]) -> pd.Series:
    """Find each row's document, among `texts` that hold each document's letters.

    The benchmark names no documents, but keeps their rows together. So a row that several documents hold, or
    that GUM has since respelt, goes with the row before it.
    """
    return _holders(rows, texts).ffill().bfill().mask(rows["masked"], MASKED_DOCUMENT)


def _holders(rows: pd.DataFrame, texts: dict[str, str]) -> pd.Series:
    """Name the document that holds both spans of each row, where just one does."""
    found = []
    for row in rows.itertuples():
        spans = [letters(str(row.left)), letters(str(row.right))]
        holders = [name for name, text in texts.items() if all(span in text for span in spans)]
        found.append(holders[0] if len(holders) == 1 else None)
    return pd.Series(found, rows.index, dtype="str")


def _records(split: str) -> pd.DataFrame:
    (path,) = SOURCES["gum7"].glob(f"{split}.json")
    return pd.DataFrame(map(json.loads, path.read_bytes().splitlines()))


def _examples(records: pd.DataFrame, split: str) -> pd.DataFrame:
    """Make examples of records, whose index is their line from 0."""
    rows = records.rename(columns={"relation_class": "relation", "conn": "connective"})
    rows["id"] = [f"gum7-{split}:{line + 1}" for line in records.index]
    rows["published"] = rows["arg1"] + " " + rows["arg2"]
    # The benchmark marks no sentences, and has put each explicit row's right span in lower case.
    rows["inter_sentential"] = [
        bool(_SENTENCE_END.search(left) or _SENTENCE_START.match(right))
        for left, right in zip(rows["arg1"], rows["arg2"], strict=True)
    ]
    for side, column in {"left": "arg1", "right": "arg2"}.items():
        # Normalising would leave nothing of a span that is only a citation.
        rows[side] = [normalise_span(_untokenised(span)) or span for span in rows[column]]
    rows = rows.assign(doc=rows["id"], origin="natural", direction="forward", source="gum7")
    rows["masked"] = masked_rows(rows.assign(left=rows["arg1"].str.replace("<*>", ""), right=rows["arg2"]))
    return examples_table(rows.drop(columns=["arg1", "arg2", "relation_type"], errors="ignore"))


@cache.stage("gum7-documents")
def _held_out_texts() -> dict[str, str]:
    """Return the letters of each of GUM's development and test documents."""
    folder = SOURCES["gum"].folder() / "dep"
    texts = {}
    for name, split in document_splits().items():
        if split in ("dev", "test"):
            conllu = (folder / f"{name}.conllu").read_text(encoding="utf-8")
            texts[name] = letters(" ".join(_SENTENCE_TEXT.findall(conllu)))
    return texts


def _sample_split(number: int) -> pd.DataFrame:
    """Return every third document of the sample's labelled pairs."""
    examples = sample_examples("en")
    is_kept = pd.factorize(examples["doc"])[0] % 3 == number
    return _as_stand_in(examples[is_kept])


def _as_stand_in(examples: pd.DataFrame) -> pd.DataFrame:
    return examples.reset_index(drop=True).assign(
        relation=lambda rows: rows["relation"].map(RELATION_OF),
        published=lambda rows: rows["left"] + " " + rows["right"],
        masked=False,
    )
