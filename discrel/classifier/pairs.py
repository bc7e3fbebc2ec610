"""Pairs of spans to label: the rows of a table, or the adjacent sentences of raw text."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import pandas as pd

from discrel.corpora.own_text import read_own
from discrel.corpora.raw import HOLE, Passage
from discrel.corpora.text_files import uncompressed_name
from discrel.datasets.implicit import is_implicit
from discrel.errors import DiscrelError
from discrel.examples import examples_table
from discrel.files.reading import SPANS, checked, masked_rows, unlabelled_batches
from discrel.files.sheets import DEEPEST_HEADER
from discrel.languages import Language
from discrel.mining.connectives import load_lexicon
from discrel.mining.coverage import LONGEST_SENTENCE
from discrel.text.normalise import normalise, normalise_span

BATCH = 1_000
TABLES = (".csv", ".tsv", ".xlsx", ".parquet", ".rels")
POSITIONS = ["inter_sentential", "sentences_before", "sentences_after"]
TEXT_COLUMNS = ["source", "doc", *SPANS, *POSITIONS]
# In a header, or as the key of a JSON object.
_NAMED = r"""(?im)(?:^|[\t,;{{])[\s"]*{}[\s"]*(?:$|[\t,;:])"""


def read_pairs(path: Path, language: Language, **reading: Any) -> Iterator[pd.DataFrame]:
    """Batches of text, of which there is always one. `reading` has the options of `read_own`."""
    if not is_table(path):
        return _sentence_pairs(read_own(path, language, **reading), language)
    return unlabelled_batches(path, BATCH)


def is_table(path: Path) -> bool:
    """A .txt or JSON Lines file may be either, and is a table if one of its first lines names both spans."""
    if path.is_dir():
        return any(path.glob("*.rels"))
    if path.suffix.lower() not in (".txt", ".jsonl", ".ndjson") or not path.is_file():
        return Path(uncompressed_name(path)).suffix.lower() in TABLES
    with path.open("rb") as file:
        # The names are ASCII in every encoding that a table may have, once UTF-16's zeros are gone.
        opening = file.read(100_000).replace(b"\0", b"").decode("ascii", "ignore").splitlines()
    return any(
        all(re.search(_NAMED.format(side), line) for side in SPANS) for line in opening[:DEEPEST_HEADER]
    )


def _sentence_pairs(passages: Iterable[Passage], language: Language) -> Iterator[pd.DataFrame]:
    split = load_lexicon(language).split

    def pairs() -> Iterator[tuple[object, ...]]:
        for passage in passages:
            sentences = split(normalise(passage.text))
            for at, pair in enumerate(pairwise(sentences)):
                around = (at, len(sentences) - at - 2) if passage.is_paragraph else ("", "")
                if all(
                    HOLE not in each and len(each) <= LONGEST_SENTENCE and normalise_span(each)
                    for each in pair
                ):
                    yield passage.source, passage.doc, *pair, True, *around

    rows = pairs()
    while True:
        table = pd.DataFrame(list(islice(rows, BATCH)), columns=TEXT_COLUMNS, dtype=object).astype("str")
        yield table[is_implicit(examples_table(table[list(SPANS)].assign(inter_sentential=True)), language)]
        if len(table) < BATCH:
            return


def as_examples(pairs: pd.DataFrame) -> pd.DataFrame:
    """An examples table of the spans, normalised as the study's are.

    Where the position is not given, a pair joins two sentences unless its left span ends in a comma or its
    right one starts in lower case.
    """
    if missing := [side for side in SPANS if side not in pairs]:
        raise DiscrelError(f"The pairs have no column {', '.join(missing)}. They need left and right.")
    rows = pairs.filter([*SPANS, *POSITIONS]).astype(object).fillna("").map(lambda cell: str(cell).strip())
    rows = rows.astype("str").set_axis(
        [each if isinstance(each, str) else f"Row {each}" for each in pairs.index]
    )
    goes_on = rows["left"].str.endswith((",", ";", ":")) | rows["right"].str[:1].str.islower()
    stated = rows.get("inter_sentential", pd.Series("", rows.index))
    rows = checked(rows.assign(inter_sentential=stated.where(stated != "", (~goes_on).astype("str"))))
    spans = rows[list(SPANS)].map(lambda span: normalise_span(span) or "-")
    return examples_table(rows.assign(**spans, origin="natural"))


def is_masked(pairs: pd.DataFrame) -> pd.Series:
    return masked_rows(
        pairs.assign(
            doc=pairs["doc"].where(pairs["doc"] != "", pairs.index) if "doc" in pairs else pairs.index
        )
    )
