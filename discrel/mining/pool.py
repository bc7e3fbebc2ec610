"""The study's pool of artificial examples: a sample of fixed size, drawn before anything is parsed."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from discrel.corpora.raw_sources import raw_files, read_raw
from discrel.examples import RELATIONS
from discrel.mining.candidates import Candidate, find_candidates
from discrel.mining.clauses import verify
from discrel.mining.quotas import quotas
from discrel.parallel import spread
from discrel.text.normalise import letters
from discrel.text.sentences import split_sentences

YIELD_KEYS = ["source", "relation", "connective", "pattern", "inter_sentential"]


def scan(source: str, language: str, labels: str, keep: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A source's shortlist, and how many candidates each connective and pattern gave."""
    found = spread(
        partial(_scan_file, source, language, labels), raw_files(source, language), f"Reading {source}"
    )
    return shortlist((candidate for candidates in found for candidate in candidates), keep)


def _scan_file(source: str, language: str, labels: str, path: Path) -> list[Candidate]:
    return list(find_candidates(read_raw(source, language, path), language, labels, source))


def shortlist(candidates: Iterable[Candidate], keep: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The `keep` lowest ids of each relation: a random sample without duplicates, in bounded memory."""
    counts: Counter[tuple[object, ...]] = Counter()
    kept: dict[str, dict[str, Candidate]] = defaultdict(dict)
    for candidate in candidates:
        counts[tuple(getattr(candidate, name) for name in YIELD_KEYS)] += 1
        by_id = kept[candidate.relation]
        by_id.setdefault(candidate.id, candidate)
        if len(by_id) > 2 * keep:
            kept[candidate.relation] = dict(heapq.nsmallest(keep, by_id.items()))
    rows = [candidate for by_id in kept.values() for _, candidate in heapq.nsmallest(keep, by_id.items())]
    tally = [(*keys, count) for keys, count in sorted(counts.items())]
    return pd.DataFrame(rows, columns=Candidate._fields), pd.DataFrame(
        tally, columns=[*YIELD_KEYS, "candidates"]
    )


def draw_pool(
    shortlists: pd.DataFrame, language: str, size: int, *, balanced: bool, held_out: Collection[str]
) -> pd.DataFrame:
    """About `size` verified examples, none with a sentence whose `letters` are in `held_out`.

    How many candidates pass is only known after parsing. So each round sets quotas on the estimated supply,
    and parses just enough to fill them.
    """
    shortlists = shortlists.sort_values(["id", "source"]).drop_duplicates("id")
    overlaps = [
        any(letters(sentence) in held_out for sentence in split_sentences(context))
        for context in shortlists["context"]
    ]
    shortlists = shortlists[~np.array(overlaps, dtype=bool)]
    sources = sorted(shortlists["source"].unique())
    cell = _cells(shortlists, language, sources)
    rank = shortlists.groupby(cell).cumcount().to_numpy()
    shape = len(RELATIONS[language]), len(sources)
    listed = np.bincount(cell, minlength=shape[0] * shape[1])
    parsed, passed = np.zeros_like(listed), np.zeros_like(listed)
    batches = []
    while True:
        pass_rate = (passed + 1) / (parsed + 1)
        supply = passed + np.ceil((listed - parsed) * pass_rate).astype(np.int64)
        wanted = quotas(supply.reshape(shape), size, balanced=balanced).ravel()
        if (passed >= wanted).all():
            break
        upto = np.minimum(parsed + np.ceil((wanted - passed).clip(0) / pass_rate).astype(np.int64), listed)
        due = shortlists[(parsed[cell] <= rank) & (rank < upto[cell])]
        batches.append(verify([Candidate(*row) for row in due.itertuples(index=False)], language))
        passed += np.bincount(_cells(batches[-1], language, sources), minlength=len(listed))
        parsed = upto
    pool = pd.concat(batches or [verify([], language)]).sort_values("id")
    cell = _cells(pool, language, sources)
    return pool[pool.groupby(cell).cumcount().to_numpy() < wanted[cell]].reset_index(drop=True)


def _cells(rows: pd.DataFrame, language: str, sources: list[str]) -> np.ndarray:
    """One number for each pair of relation and source."""
    relation = pd.Index(RELATIONS[language]).get_indexer(rows["relation"])
    return relation * len(sources) + pd.Index(sources).get_indexer(rows["source"])
