"""The annotated corpora, and the choice of a corpus and a pool from a chapter's parameters."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd

from discrel.corpora import annodis as annodis_files
from discrel.corpora import gum as gum_files
from discrel.corpora.lexicons import lexconn_forms
from discrel.corpora.sample import sample_examples
from discrel.datasets import annodis, discogem, gum, own
from discrel.datasets.corpus import Corpus
from discrel.datasets.pool import Pool
from discrel.errors import DiscrelError, require_choice
from discrel.languages import Language, get_language
from discrel.profiles import PROFILES

# The fields of each `Corpus`. The first variant is the one that the paper used.
CORPORA: dict[str, dict[str, Any]] = {
    "annodis": {
        "read": annodis.read,
        "variants": ("implicit", "label-blind", "adjacent", "annotated"),
        "strictest": "label-blind",
        "sources": ("annodis", "lexconn"),
        "forms": lexconn_forms,
        "links": annodis_files.annodis_links,
        "relation_of": annodis_files.RELATION_OF,
        "read_explicit": annodis.read_explicit,
    },
    "gum": {
        "read": gum.read,
        "variants": ("unmarked", "implicit", "causal-only", "annotated", "gdtb"),
        "strictest": "implicit",
        "sources": ("gum",),
        "links": partial(gum_files.gum_links, secondary=True),
        "relation_of": gum_files.RELATION_OF,
        "read_explicit": gum.read_explicit,
        "training_documents": gum.training_documents,
    },
    "discogem": {"read": discogem.read, "sources": ("discogem",), "apart": discogem.apart},
}


def choose_data(
    language: Language | str,
    profile: str,
    variant: str = "default",
    labels: str = "default",
    *,
    corpus: str = "",
    natural: str = "",
    mapping: str = "",
    raw: str = "",
    artificial: str = "",
    split: str = "folds",
    test: str = "",
    test_mapping: str = "",
) -> tuple[Corpus, Pool]:
    """The language's corpus, or the one named, and the pool that the profile mines. Nothing is read yet.

    A user's files take their place: `natural` examples with a `mapping` for their labels, and either `raw`
    text to mine or `artificial` examples. With `split="official"` or a second corpus to `test` on, the
    examples have a column `held_out`, for a `HeldOutSplit`. `test_mapping` defaults to `mapping`.
    """
    require_choice("profile", profile, PROFILES)
    if mapping and not natural:
        raise DiscrelError("A mapping is for the labels of your own natural examples. Give those too.")
    require_choice("split", split, ("folds", "official"))
    if ((split == "official" or test) and not natural) or (test_mapping and not test):
        raise DiscrelError("split and test are for your own natural examples, and test_mapping is for test.")
    language, is_sample = get_language(language), PROFILES[profile].is_sample
    if is_sample and language.word_classes:
        language = replace(language, word_classes="sample")
    if not (corpus := corpus or language.study["corpus"]) and not natural:
        raise DiscrelError(f"The study has no annotated corpus in {language.name}. Give yours as natural.")
    if corpus:
        require_choice("corpus", corpus, CORPORA)
        chosen = Corpus(corpus, language, **CORPORA[corpus])
    if natural:
        chosen = own.own_corpus(
            language,
            natural,
            mapping,
            official_split=split == "official",
            test=test,
            test_mapping=test_mapping,
        )
    elif is_sample:
        training = chosen.training_documents and _two_documents_in_three
        chosen = Corpus(corpus, language, _sample, chosen.variants, chosen.strictest)
        chosen = replace(chosen, training_documents=training)
    return chosen.choose(variant, labels), choose_pool(language, profile, raw, artificial)


def choose_pool(language: Language, profile: str, raw: str = "", artificial: str = "") -> Pool:
    require_choice("profile", profile, PROFILES)
    if raw and artificial:
        raise DiscrelError("Give raw text to mine or artificial examples, not both.")
    size = language.study["profiles"][profile]
    return Pool(language, size["mined"], () if raw or artificial else tuple(size["text"]), raw, artificial)


def _sample(corpus: Corpus) -> pd.DataFrame:
    """It stands in for every variant."""
    return sample_examples(corpus.language.code)


def _two_documents_in_three(corpus: Corpus) -> set[str]:
    documents = sorted({*corpus.examples()["doc"]})
    return {*documents} - {*documents[::3]}
