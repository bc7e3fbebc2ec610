"""A pool of artificial examples: a sample of fixed size, drawn before anything is parsed.

An id is a digest of an example's text, so the lowest ids are a random sample. Whether an example is among
them does not depend on the order of the others, and a changed example changes one row.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray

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
    """Find a text's candidates, and return their `shortlist` and counts."""
    found = by_chunk(partial(find_candidates, lexicon, labels), passages, coverage, "Reading")
    return shortlist(chain.from_iterable(found), keep)


def shortlist(candidates: Iterable[Candidate], keep: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each relation's `keep` lowest ids, and the counts of all the candidates by `YIELD_KEYS`."""
    counts: Counter[tuple[object, ...]] = Counter()
    by_relation: dict[str, dict[str, Candidate]] = defaultdict(dict)
    for candidate in candidates:
        counts[tuple(getattr(candidate, name) for name in YIELD_KEYS)] += 1
        by_id = by_relation[candidate.relation]
        by_id.setdefault(candidate.id, candidate)
        if len(by_id) > 2 * keep:  # Pruning now and then bounds the memory.
            by_relation[candidate.relation] = _lowest_ids(by_id, keep)

    kept: list[Candidate] = []
    for by_id in by_relation.values():
        kept += _lowest_ids(by_id, keep).values()
    yields = [(*keys, count) for keys, count in sorted(counts.items())]
    return (
        pd.DataFrame(kept, columns=Candidate._fields),
        pd.DataFrame(yields, columns=[*YIELD_KEYS, "candidates"]),
    )


def draw_pool(
    shortlists: pd.DataFrame,
    lexicon: Lexicon,
    size: int,
    *,
    balanced: bool,
    held_out: Collection[str],
    parses: bool = True,
) -> pd.DataFrame:
    """Return about `size` verified examples, none with a sentence whose `letters` are in `held_out`.

    Each pair of a relation and a source is a cell, with a quota. How many of its candidates pass is only
    known after parsing. So each round sets the quotas on the estimated supply, and parses just enough to
    fill them.
    """
    shortlists = shortlists.sort_values(["id", "source"]).drop_duplicates("id")
    shortlists = shortlists[~shares_a_sentence(shortlists, held_out, lexicon)]
    sources = sorted(shortlists["source"].unique())
    cells, ranks = _cells_and_ranks(shortlists, lexicon.relations, sources)

    # Each of these has a count for each cell.
    listed = np.bincount(cells, minlength=len(lexicon.relations) * len(sources))
    parsed = np.zeros_like(listed)
    passed = np.zeros_like(listed)
    batches = []
    while True:
        pass_rate = (passed + 1) / (parsed + 1)
        supply = passed + _rounded_up((listed - parsed) * pass_rate)
        wanted = quotas(supply.reshape(len(lexicon.relations), len(sources)), size, balanced=balanced).ravel()
        missing = (wanted - passed).clip(0)
        if not missing.any():
            break
        parse_until = np.minimum(parsed + _rounded_up(missing / pass_rate), listed)
        due = shortlists[(parsed[cells] <= ranks) & (ranks < parse_until[cells])]
        batch = verify([Candidate(*row) for row in due.itertuples(index=False)], lexicon, parses=parses)
        batches.append(batch)
        batch_cells, _ = _cells_and_ranks(batch, lexicon.relations, sources)
        passed += np.bincount(batch_cells, minlength=len(listed))
        parsed = parse_until

    if not batches:
        return verify([], lexicon)
    pool = pd.concat(batches).sort_values("id")
    pool_cells, pool_ranks = _cells_and_ranks(pool, lexicon.relations, sources)
    return pool[pool_ranks < wanted[pool_cells]].reset_index(drop=True)


def shares_a_sentence(
    examples: pd.DataFrame, held_out: Collection[str], lexicon: Lexicon
) -> NDArray[np.bool_]:
    """Tell for each example whether the `letters` of some sentence of its context are in `held_out`."""

    def is_shared(context: str) -> bool:
        return any(letters(sentence) in held_out for sentence in lexicon.split(context))

    if not held_out:
        return np.zeros(len(examples), dtype=bool)
    return np.array([is_shared(context) for context in examples["context"]], dtype=bool)


def _lowest_ids(by_id: dict[str, Candidate], keep: int) -> dict[str, Candidate]:
    return dict(heapq.nsmallest(keep, by_id.items()))


def _cells_and_ranks(
    rows: pd.DataFrame, relations: list[str], sources: list[str]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the number of each row's cell, and how many rows of that cell come before it."""
    relation_numbers = pd.Index(relations).get_indexer(pd.Index(rows["relation"]))
    source_numbers = pd.Index(sources).get_indexer(pd.Index(rows["source"]))
    cells = relation_numbers * len(sources) + source_numbers
    return cells, rows.groupby(cells).cumcount().to_numpy().astype(np.intp)


def _rounded_up(counts: NDArray[np.float64]) -> NDArray[np.int64]:
    return np.ceil(counts).astype(np.int64)
