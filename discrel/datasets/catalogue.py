"""The annotated corpora, and the choice of a corpus and a pool from a chapter's parameters."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from os import PathLike, fspath
from typing import Required, TypedDict

import pandas as pd

from discrel.corpora import annodis as annodis_files
from discrel.corpora import gum as gum_files
from discrel.corpora.annotated import Link
from discrel.corpora.lexicons import lexconn_forms
from discrel.corpora.sample import sample_examples
from discrel.datasets import annodis, discogem, gum, own
from discrel.datasets.corpus import Corpus
from discrel.datasets.pool import Pool
from discrel.errors import DiscrelError, require_choice
from discrel.languages import Language, get_language
from discrel.profiles import PROFILES

File = str | PathLike[str]


class Entry(TypedDict, total=False):
    """The fields of a `Corpus` that are the same whichever language and variant are asked for."""

    read: Required[Callable[[Corpus], pd.DataFrame]]
    variants: tuple[str, ...]
    strictest: str
    sources: tuple[str, ...]
    forms: Callable[[], Mapping[str, Collection[str]]]
    links: Callable[[], Iterable[Link]]
    relation_of: Mapping[str, str]
    read_explicit: Callable[[Corpus], pd.DataFrame]
    training_documents: Callable[[Corpus], Collection[str]]
    apart: Callable[[Corpus, pd.DataFrame], pd.DataFrame]


# The first variant is the one that the paper used.
CORPORA: dict[str, Entry] = {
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
    variant: str | None = None,
    labels: str | None = None,
    *,
    corpus: str | None = None,
    natural: File | pd.DataFrame | None = None,
    mapping: File | None = None,
    raw: File | None = None,
    artificial: File | None = None,
    split: str = "folds",
    test: File | None = None,
    test_mapping: File | None = None,
) -> tuple[Corpus, Pool]:
    """Choose an annotated corpus, and the pool that goes with it. Nothing is read yet.

    As in a chapter's parameters, an empty string means the same as None, and so does "default" for `variant`
    and `labels`.

    Parameters
    ----------
    language : Language or str
        A language, its code, or the path of its file.
    profile : str
        "sample", "quick" or "full", which says how much text is mined.
    variant : str, optional
        Which of the corpus's examples to take. By default, its first variant.
    labels : str, optional
        How examples are labelled. By default, as the language's file says.
    corpus : str, optional
        The name of a corpus. By default, the language's own.
    natural : path or DataFrame, optional
        Your own annotated examples, in place of a corpus.
    mapping : path, optional
        A mapping for their labels, or the name of a shipped one.
    raw : path, optional
        Your own text to mine.
    artificial : path, optional
        Examples that are already mined, in place of any text.
    split : str
        "folds", or "official" to test on your own examples' test split.
    test : path, optional
        A second corpus to test on. With this or the official split, the examples have a column `held_out`,
        for a `HeldOutSplit`.
    test_mapping : path, optional
        A mapping for the labels of `test`. By default, `mapping`.

    Returns
    -------
    corpus : Corpus
        The natural examples.
    pool : Pool
        The artificial examples.

    Examples
    --------
    >>> corpus, pool = choose_data("fr", "sample")
    >>> corpus.name, corpus.variant
    ('annodis', 'implicit')
    """
    require_choice("profile", profile, PROFILES)
    require_choice("split", split, ("folds", "official"))
    if isinstance(natural, str):
        natural = natural or None
    is_official = split == "official"
    if natural is None and mapping:
        raise DiscrelError("A mapping is for the labels of your own natural examples. Give those too.")
    if (natural is None and (is_official or test)) or (test_mapping and not test):
        raise DiscrelError("split and test are for your own natural examples, and test_mapping is for test.")

    language = _language_for(language, profile)
    if corpus:
        require_choice("corpus", corpus, CORPORA)
    if natural is None:
        chosen = _study_corpus(corpus or language.study["corpus"], language, profile)
    else:
        chosen = own.own_corpus(
            language,
            natural,
            mapping,
            official_split=is_official,
            test=_file_name(test),
            test_mapping=_file_name(test_mapping),
        )
    return chosen.choose(variant, labels), choose_pool(language, profile, raw, artificial)


def choose_pool(
    language: Language, profile: str, raw: File | None = None, artificial: File | None = None
) -> Pool:
    """Choose the pool that the profile mines, or one from a user's `raw` text or `artificial` examples."""
    require_choice("profile", profile, PROFILES)
    if raw and artificial:
        raise DiscrelError("Give raw text to mine or artificial examples, not both.")
    settings = language.study["profiles"][profile]
    sources = () if raw or artificial else tuple(settings["text"])
    return Pool(language, settings["mined"], sources, _file_name(raw), _file_name(artificial))


def _file_name(file: File | None) -> str | None:
    return fspath(file) if file else None


def _language_for(given: Language | str, profile: str) -> Language:
    """Return the language. The sample profile downloads nothing, so it takes the sample's word classes."""
    language = get_language(given)
    if PROFILES[profile].is_sample and language.word_classes:
        return replace(language, word_classes="sample")
    return language


def _study_corpus(name: str | None, language: Language, profile: str) -> Corpus:
    """Return a corpus of the catalogue or, on the sample profile, the sample under its name."""
    if not name:
        raise DiscrelError(f"The study has no annotated corpus in {language.name}. Give yours as natural.")
    require_choice("corpus", name, CORPORA)
    real = Corpus(name, language, **CORPORA[name])
    if not PROFILES[profile].is_sample:
        return real
    training_documents = _two_documents_in_three if real.training_documents else None
    return Corpus(
        name, language, _read_sample, real.variants, real.strictest, training_documents=training_documents
    )


def _read_sample(corpus: Corpus) -> pd.DataFrame:
    """Return the sample's examples, which stand in for every variant."""
    return sample_examples(corpus.language.code)


def _two_documents_in_three(corpus: Corpus) -> set[str]:
    documents = sorted(set(corpus.examples()["doc"]))
    return set(documents) - set(documents[::3])
