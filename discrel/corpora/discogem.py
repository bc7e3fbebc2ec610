"""DiscoGeM: implicit relations between two sentences, in three genres, as a crowd labelled them."""

import re

import pandas as pd

from discrel.corpora.sources import SOURCES
from discrel.examples import examples_table
from discrel.text.normalise import letters, normalise_span
from discrel.text.sentences import Splitter

RELATION_OF = {
    "contrast": "contrast",
    "arg1-as-denier": "contrast",
    "arg2-as-denier": "contrast",
    "result": "result",
    "conjunction": "continuation",
    "reason": "explanation",
}
# Any label that is not listed here is `other`.
AMONG_EIGHT = RELATION_OF | {
    "arg2-as-subst": "contrast",
    "arg1-as-detail": "detail",
    "arg2-as-detail": "detail",
    "arg2-as-instance": "example",
    "precedence": "sequence",
}
SITTING = r"ep-\d\d-\d\d-\d\d"
# Paragraph marks and the underscores of italics.
_MARKUP = re.compile(r"PARA_BREAK|_")
# "Austro- Hungarian", but not "pre- and post-war".
_LOOSE_HYPHEN = re.compile(r"(?<=\w-) (?!(?:and|or|to)\b)")


def discogem_rows() -> pd.DataFrame:
    """Return the corpus's table, as text."""
    (path,) = SOURCES["discogem"].glob("*annotations_nonwide.csv")
    return pd.read_csv(path, dtype="str", encoding="utf-8-sig")


def discogem_examples(rows: pd.DataFrame, split: Splitter) -> pd.DataFrame:
    """Return each pair of one of our relations, once, unless *because* opens its second sentence."""

    def sentences(text: str) -> list[str]:
        return split(_LOOSE_HYPHEN.sub("", _MARKUP.sub(" ", text)))

    rows = rows[rows["SemClass"].isin(RELATION_OF)]
    # Each argument comes with its context. The relation holds between the two sentences that meet.
    left = rows["Arg1_RawText"].map(sentences).str[-1]
    right = rows["Arg2_RawText"].map(sentences).str[0]
    table = pd.DataFrame(
        {
            "id": rows["Itemid"],
            "doc": documents(rows),
            "left": left.map(normalise_span),
            "right": right.map(normalise_span),
            "relation": rows["SemClass"].map(RELATION_OF),
            "context": left + " " + right,
            "genre": rows["Genre"],
        }
    ).assign(origin="natural", inter_sentential=True, direction="forward", source="discogem")
    is_repeat = table["context"].map(letters).duplicated()
    return examples_table(table[~is_repeat & ~table["right"].str.match(r"Because\b")])


def discogem_pairs(rows: pd.DataFrame, split: Splitter) -> pd.DataFrame:
    """Return every row's two sentences as they are written, under the eight relations."""
    texts = rows[["Arg1_RawText", "Arg2_RawText"]]
    sentences = texts.map(lambda text: split(_LOOSE_HYPHEN.sub("", _MARKUP.sub(" ", text))))
    return pd.DataFrame(
        {
            "id": rows["Itemid"],
            "doc": documents(rows),
            "genre": rows["Genre"],
            "left": sentences["Arg1_RawText"].str[-1],
            "right": sentences["Arg2_RawText"].str[0],
            "relation": rows["SemClass"].map(AMONG_EIGHT).fillna("other"),
        }
    )


def documents(rows: pd.DataFrame) -> pd.Series:
    """Return each row's novel, sitting or article. `Datasource` names a smaller part."""
    names = rows["Datasource"].str.replace(r"_paragraph_\d+$|^\d{4}_", "", regex=True)
    return names.str.extract(f"({SITTING})")[0].fillna(names)
