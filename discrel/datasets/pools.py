"""Each profile's raw text, scanned once and drawn from once."""

import json
from pathlib import Path

import pandas as pd

from discrel import cache
from discrel.corpora.own_text import own_files, read_own
from discrel.corpora.raw_sources import read_raw
from discrel.examples import resolve_labels
from discrel.mining.connectives import load_lexicon
from discrel.mining.coverage import Coverage
from discrel.mining.pool import draw_pool, scan
from discrel.profiles import Profile
from discrel.text.models import model_version

_READERS = ("manifest.json", "own_text.py", "raw.py", "raw_sources.py", "sample", "text_files.py")


def mined_pool(language: str, profile: Profile, labels: str, held_out: set[str]) -> pd.DataFrame:
    """Examples with their parses, none with a sentence whose `letters` are in `held_out`."""
    folders = scans(language, profile, labels)

    def draw() -> pd.DataFrame:
        return draw_pool(
            pd.concat(pd.read_parquet(folder / "shortlist.parquet") for folder in folders),
            load_lexicon(language),
            profile.mined[language],
            # Braud and Denis rebalance their set; Sporleder's is only roughly even.
            balanced=language == "fr",
            held_out=held_out,
        )

    names = [folder.name for folder in folders]
    entry_key = cache.key(names, sorted(held_out), model_version(language), cache.code("datasets/pools.py"))
    return cache.table(f"pool-{language}", entry_key, draw)


def scans(language: str, profile: Profile, labels: str) -> list[Path]:
    """A folder for each source, with its `shortlist.parquet`, `yield.parquet` and `coverage.json`."""
    labels, own_text, size = resolve_labels(language, labels), profile.own.raw, profile.mined[language]
    own_code = cache.code(*(f"corpora/{name}" for name in _READERS), "text", "mining", "examples.py")
    entry_key = cache.key(labels, size, cache.stamps(own_files(own_text) if own_text else []), own_code)

    def scanned(source: str) -> Path:
        def write(draft: Path) -> None:
            passages = read_own(own_text, language) if own_text else read_raw(source, language)
            coverage = Coverage()
            shortlist, tally = scan(passages, load_lexicon(language), labels, size // 2, coverage)
            shortlist.to_parquet(draft / "shortlist.parquet")
            tally.to_parquet(draft / "yield.parquet")
            (draft / "coverage.json").write_text(json.dumps(vars(coverage)))

        return cache.entry(f"scan-{source}-{language}", entry_key, write)

    return [scanned(source) for source in (["own"] if own_text else profile.raw_sources[language])]
