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
    scans, held_out = _scans(language, profile, labels), _natural_sentences(language, profile)

    def draw() -> pd.DataFrame:
        return draw_pool(
            pd.concat(pd.read_parquet(folder / "shortlist.parquet") for folder in scans),
            language,
            get_profile(profile).mined[language],
            # Braud and Denis rebalance their set; Sporleder's is only roughly even.
            balanced=language == "fr",
            held_out=set(held_out["letters"]),
        )

    own_code = cache.code("datasets/artificial.py")
    entry_key = cache.key([folder.name for folder in scans], held_out, model_version(language), own_code)
    return cache.table(f"pool-{language}", entry_key, draw)


def mining_yield(language: str, profile: str, labels: str = "default") -> pd.DataFrame:
    """How many candidates all the raw text holds, by source, relation, connective and pattern."""
    tallies = (pd.read_parquet(folder / "yield.parquet") for folder in _scans(language, profile, labels))
    return pd.concat(tallies, ignore_index=True)


def _scans(language: str, profile: str, labels: str) -> list[Path]:
    labels = resolve_labels(language, labels)
    settings = get_profile(profile)
    readers = (f"corpora/{name}" for name in ("manifest.json", "raw.py", "raw_sources.py", "sample"))
    entry_key = cache.key(
        labels, settings.mined[language], cache.code(*readers, "text", "mining", "examples.py")
    )

    def scanned(source: str) -> Path:
        def write(draft: Path) -> None:
            shortlist, tally = scan(source, language, labels, keep=settings.mined[language] // 2)
            shortlist.to_parquet(draft / "shortlist.parquet")
            tally.to_parquet(draft / "yield.parquet")

        return cache.entry(f"scan-{source}-{language}", entry_key, write)

    return [scanned(source) for source in settings.raw_sources[language]]


def _natural_sentences(language: str, profile: str) -> pd.DataFrame:
    """Every sentence of the annotated corpus, so that no variant of it can meet itself in the pool."""
    is_sample = get_profile(profile).is_sample

    def gather() -> pd.DataFrame:
        if is_sample:
            texts = list(natural_examples(language, profile)["context"])
        else:
            documents = {link.document.name: link.document for link in annotated_links(language)}.values()
            texts = [document.text(sentence) for document in documents for sentence in document.sentences]
        found = {letters(sentence) for text in texts for sentence in (text, *split_sentences(text))}
        return pd.DataFrame({"letters": sorted(found)})

    entry_key = cache.key(is_sample, cache.code("corpora", "text", "datasets/artificial.py"))
    return cache.table(f"sentences-{language}", entry_key, gather)
