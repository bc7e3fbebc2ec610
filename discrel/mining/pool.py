"""A pool of artificial examples: a sample of fixed size, drawn before anything is parsed."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from discrel.corpora.raw import Passage
from discrel.mining.candidates import Candidate, find_candidates
from discrel.mining.chunks import by_chunk
from discrel.mining.clauses import verify
from discrel.mining.connectives import Lexicon
from discrel.mining.coverage import Coverage
from discrel.mining.quotas import quotas
from discrel.text.normalise import letters

YIELD_KEYS = ["source", "relation", "connective", "pattern", "inter_sentential"]


def scan(
    passages: Iterable[Passage], lexicon: Lexicon, labels: str, keep: int, coverage: Coverage
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A text's shortlist, and how many candidates each connective and pattern gave."""
    found = by_chunk(partial(find_candidates, lexicon, labels), passages, coverage, "Reading")
    return shortlist(chain.from_iterable(found), keep)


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
    yields = pd.DataFrame(tally, columns=[*YIELD_KEYS, "candidates"])
    return pd.DataFrame(rows, columns=Candidate._fields), yields


def draw_pool(
    shortlists: pd.DataFrame,
    lexicon: Lexicon,
    size: int,
    *,
    balanced: bool,
    held_out: Collection[str],
    parses: bool = True,
) -> pd.DataFrame:
    """About `size` verified examples, none with a sentence whose `letters` are in `held_out`.

    How many candidates pass is only known after parsing. So each round sets quotas on the estimated supply,
    and parses just enough to fill them.
    """
    shortlists = shortlists.sort_values(["id", "source"]).drop_duplicates("id")
    shortlists = shortlists[~shares_a_sentence(shortlists, held_out, lexicon)]
    sources = sorted(shortlists["source"].unique())
    cell = _cells(shortlists, lexicon, sources)
    rank = shortlists.groupby(cell).cumcount().to_numpy()
    shape = len(lexicon.relations), len(sources)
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
        batches.append(
            verify([Candidate(*row) for row in due.itertuples(index=False)], lexicon, parses=parses)
        )
        passed += np.bincount(_cells(batches[-1], lexicon, sources), minlength=len(listed))
        parsed = upto
    pool = pd.concat(batches or [verify([], lexicon)]).sort_values("id")
    cell = _cells(pool, lexicon, sources)
    return pool[pool.groupby(cell).cumcount().to_numpy() < wanted[cell]].reset_index(drop=True)


def shares_a_sentence(examples: pd.DataFrame, held_out: Collection[str], lexicon: Lexicon) -> np.ndarray:
    """Whether the `letters` of some sentence of each example's context are in `held_out`."""
    sentences = (lexicon.split(context) for context in examples["context"])
    return np.array([any(letters(each) in held_out for each in own) for own in sentences], dtype=bool)


def _cells(rows: pd.DataFrame, lexicon: Lexicon, sources: list[str]) -> np.ndarray:
    """One number for each pair of relation and source."""
    relation = pd.Index(lexicon.relations).get_indexer(rows["relation"])
    return relation * len(sources) + pd.Index(sources).get_indexer(rows["source"])
