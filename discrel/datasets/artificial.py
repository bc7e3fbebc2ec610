"""Artificial examples: mined from the profile's raw text or the user's, or read from the user's file."""

import json
import logging
from collections.abc import Iterable

import pandas as pd

from discrel import cache
from discrel.datasets.labelling import relabelled
from discrel.datasets.natural import annotated_links, natural_examples
from discrel.datasets.own import own_artificial, require_minable, with_enough_documents
from discrel.datasets.pools import mined_pool, scans
from discrel.mining.coverage import Coverage
from discrel.mining.pool import YIELD_KEYS, shares_a_sentence
from discrel.profiles import Profile, ProfileLike, get_profile
from discrel.text.normalise import letters
from discrel.text.sentences import split_sentences


def artificial_examples(language: str, profile: ProfileLike, labels: str = "default") -> pd.DataFrame:
    """The mined pool, which depends on no seed. It has the natural examples' relations, and no others."""
    profile = get_profile(profile)
    if not (own := profile.own):
        return _mined(language, profile, labels, _natural_sentences(language, profile))
    require_minable(own, language, labels)
    held_out = _natural_sentences(language, profile)
    if own.artificial:
        pool = own_artificial(own, language, labels)
    else:
        # One pool then serves every natural file, and its parses with it.
        pool = _mined(language, profile, labels, set() if own.natural else held_out)
    if own.raw and (skipped := mining_coverage(language, profile, labels).skipped):
        logging.getLogger("discrel").warning(f"{own.raw}: {skipped}")
    relations = natural_examples(language, profile, labels=labels)["relation"].unique()
    pool = pool[pool["relation"].isin(relations) & ~shares_a_sentence(pool, held_out)]
    return with_enough_documents(pool.reset_index(drop=True), relations, own)


def mining_yield(language: str, profile: ProfileLike, labels: str = "default") -> pd.DataFrame:
    """How many candidates all the raw text holds, by source, relation, connective and pattern."""
    profile = get_profile(profile)
    if profile.own.artificial:
        mined = own_artificial(profile.own, language, labels)
        return mined.groupby(YIELD_KEYS).size().reset_index(name="candidates")
    tallies = (pd.read_parquet(folder / "yield.parquet") for folder in scans(language, profile, labels))
    return pd.concat(tallies, ignore_index=True)


def mining_coverage(language: str, profile: ProfileLike, labels: str = "default") -> Coverage:
    coverage = Coverage()
    for folder in scans(language, get_profile(profile), labels):
        coverage.add(Coverage(**json.loads((folder / "coverage.json").read_bytes())))
    return coverage


def _mined(language: str, profile: Profile, labels: str, held_out: set[str]) -> pd.DataFrame:
    if labels != "text-order":
        return mined_pool(language, profile, labels, held_out)
    # Text order only renames some of the examples, so the text need not be mined again.
    return relabelled(mined_pool(language, profile, "default", held_out), labels)


def _natural_sentences(language: str, profile: ProfileLike) -> set[str]:
    """Every sentence of the annotated corpus, so that no variant of it can meet itself in the pool."""
    profile = get_profile(profile)
    if profile.is_sample or profile.own.natural:
        return _letters(natural_examples(language, profile, "annotated")["context"])

    def gather() -> pd.DataFrame:
        documents = {link.document.name: link.document for link in annotated_links(language)}.values()
        texts = (document.text(sentence) for document in documents for sentence in document.sentences)
        return pd.DataFrame({"letters": sorted(_letters(texts))})

    entry_key = cache.key(cache.code("corpora", "text", "datasets/artificial.py"))
    return set(cache.table(f"sentences-{language}", entry_key, gather)["letters"])


def _letters(texts: Iterable[str]) -> set[str]:
    return {letters(sentence) for text in texts for sentence in (text, *split_sentences(text))}
