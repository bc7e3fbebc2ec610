"""Artificial examples: each profile's raw sources, scanned once and drawn from once."""

from pathlib import Path

import pandas as pd

from discrel import cache
from discrel.datasets.natural import annotated_links, natural_examples
from discrel.examples import resolve_labels
from discrel.mining.pool import draw_pool, scan
from discrel.profiles import get_profile
from discrel.text.models import model_version
from discrel.text.normalise import letters
from discrel.text.sentences import split_sentences


def artificial_examples(language: str, profile: str, labels: str = "default") -> pd.DataFrame:
    """The mined pool, with its parses. It does not depend on any seed."""
    scans = _scans(language, profile, labels)

    def draw() -> pd.DataFrame:
        return draw_pool(
            pd.concat(pd.read_parquet(folder / "shortlist.parquet") for folder in scans),
            language,
            get_profile(profile).mined[language],
            # Braud and Denis rebalance their set; Sporleder's is only roughly even.
            balanced=language == "fr",
            held_out=_natural_sentences(language, profile),
        )

    own_code = cache.code("datasets/artificial.py")
    entry_key = cache.key([folder.name for folder in scans], model_version(language), own_code)
    return cache.table(f"pool-{language}", entry_key, draw)


def mining_yield(language: str, profile: str, labels: str = "default") -> pd.DataFrame:
    """How many candidates all the raw text holds, by source, relation, connective and pattern."""
    tallies = (pd.read_parquet(folder / "yield.parquet") for folder in _scans(language, profile, labels))
    return pd.concat(tallies, ignore_index=True)


def _scans(language: str, profile: str, labels: str) -> list[Path]:
    labels = resolve_labels(language, labels)
    settings = get_profile(profile)
    # The manifest is part of `corpora`, so the key covers the pins.
    entry_key = cache.key(
        labels, settings.mined[language], cache.code("corpora", "text", "mining", "examples.py")
    )

    def scanned(source: str) -> Path:
        def write(draft: Path) -> None:
            shortlist, tally = scan(source, language, labels, keep=settings.mined[language] // 2)
            shortlist.to_parquet(draft / "shortlist.parquet")
            tally.to_parquet(draft / "yield.parquet")

        return cache.entry(f"scan-{source}-{language}", entry_key, write)

    return [scanned(source) for source in settings.raw_sources[language]]


def _natural_sentences(language: str, profile: str) -> set[str]:
    """Every sentence of the annotated corpus, so that no variant of it can meet itself in the pool."""
    if get_profile(profile).is_sample:
        texts = list(natural_examples(language, profile)["context"])
    else:
        documents = {link.document.name: link.document for link in annotated_links(language)}.values()
        texts = [document.text(sentence) for document in documents for sentence in document.sentences]
    return {letters(sentence) for text in texts for sentence in (text, *split_sentences(text))}
