"""Score sentence splitters on gold sentences and on hard cases, and time the miner with each.

    pip install blingfire sentence-splitter yasbd-lib
    python benchmarks/sentences.py

The gold sentences are those of GUM and ANNODIS. They are joined into paragraphs, which also end after a
sentence without final punctuation, such as a heading. The hard cases are the files in tests/data/faults.
Every library gets normalised text, and all times are CPU time.
"""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path

import blingfire
import pandas as pd
import sentencex
from sentence_splitter import SentenceSplitter
from yasbd import BoundaryDetector

from discrel.corpora.annotated import Document, read_conllu
from discrel.corpora.gum import LEFT_OUT_GENRES
from discrel.corpora.raw import Passage, read_plain_text
from discrel.corpora.sources import SOURCES
from discrel.languages import get_language
from discrel.mining.candidates import find_candidates
from discrel.mining.connectives import load_lexicon
from discrel.mining.coverage import Coverage
from discrel.text.normalise import letters, normalise

Split = Callable[[str], list[str]]

CORPORA = {"en": "gum", "fr": "annodis"}
FAULTS = Path(__file__).parents[1] / "tests" / "data" / "faults"
# For each file, the first word of every sentence.
FIRST_WORDS = {
    "abbreviations": "The However The However",
    "sentence-ends-fr": "Il Pourtant Les Cependant",
    "footnotes": "The However The The However",
    "numbered-list": "The The The",
    "dash-turns-fr": "Le La Nous",
    "emoji": "The The But We The But",
    "bullets": "The The The The However",
    "ordinal-de": "Zum Doch In Doch",
    "number-ends-sentence-de": "Die Sie Doch",
    "quoted-question": "Is But",
    "suspended-hyphen-de": "Die Doch",
}


def splitters(language: str) -> dict[str, Split]:
    moses = SentenceSplitter(language)
    yasbd = BoundaryDetector(lang=language)
    return {
        "discrel": load_lexicon(get_language(language)).split,
        "sentencex": partial(on_normalised, partial(sentencex.segment, language)),
        "blingfire": partial(on_normalised, lambda text: blingfire.text_to_sentences(text).split("\n")),
        "sentence-splitter": partial(on_normalised, moses.split),
        "yasbd": partial(on_normalised, lambda text: list(yasbd.segment(text))),
    }


def on_normalised(split: Split, text: str) -> list[str]:
    return [sentence.strip() for sentence in split(normalise(text))]


def gold_paragraphs(corpus: str) -> Iterator[list[str]]:
    for path in SOURCES[corpus].glob("*.conllu"):
        if not any(f"_{genre}_" in path.name for genre in LEFT_OUT_GENRES):
            for document in read_conllu(path).values():
                yield from paragraphs_of(document)


def paragraphs_of(document: Document) -> Iterator[list[str]]:
    paragraph = []
    for number, tokens in enumerate(document.sentences, start=1):
        paragraph.append(document.text(tokens))
        is_punctuated = re.search(r"""[.!?]["')\] ]*$""", paragraph[-1])
        if not is_punctuated or number in document.paragraph_starts or number == len(document.sentences):
            yield paragraph
            paragraph = []


def breaks(sentences: list[str]) -> set[int]:
    """Give each break as the number of letters before it."""
    ends = [0, *accumulate(len(letters(sentence)) for sentence in sentences)]
    return set(ends) - {0, ends[-1]}


def scores(split: Split, gold: list[list[str]]) -> dict[str, float]:
    right = false = missed = 0
    for sentences in gold:
        expected, found = breaks(sentences), breaks(split(" ".join(sentences)))
        right += len(expected & found)
        false += len(found - expected)
        missed += len(expected - found)
    f1 = 200 * right / (2 * right + false + missed)
    return {"breaks": right + missed, "false": false, "missed": missed, "F1": round(f1, 1)}


def words_a_second(split: Split, language: str, gold: list[list[str]]) -> int:
    """Time the search for candidates, which is the part of mining that a splitter slows most."""
    lexicon = replace(load_lexicon(get_language(language)), split=split)
    passages = [Passage("", " ".join(sentences)) for sentences in gold]
    speeds = []
    for _ in range(3):
        coverage, start = Coverage(), time.process_time()
        find_candidates(lexicon, "given", passages, coverage)
        speeds.append(coverage.words / (time.process_time() - start))
    return round(max(speeds))


def splits_file_right(splitter: str, name: str) -> bool:
    language = name[-2:] if name[-3] == "-" else "en"
    split = splitters(language)[splitter]
    passages = read_plain_text(FAULTS / f"{name}.txt")
    sentences = [sentence for passage in passages for sentence in split(passage.text)]
    first_words = [sentence.split()[0].strip('",') for sentence in sentences]
    return first_words == FIRST_WORDS[name].split()


def main() -> None:
    for language, corpus in CORPORA.items():
        gold = list(gold_paragraphs(corpus))
        rows = {
            name: scores(split, gold) | {"words a second": words_a_second(split, language, gold)}
            for name, split in splitters(language).items()
        }
        print(corpus, pd.DataFrame.from_dict(rows, orient="index"), "", sep="\n")
    for splitter in splitters("en"):
        right = sum(splits_file_right(splitter, name) for name in FIRST_WORDS)
        print(f"{splitter}: {right} of {len(FIRST_WORDS)} hard files")


if __name__ == "__main__":
    main()
