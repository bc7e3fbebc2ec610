"""Natural and artificial examples in one table, ready for an experiment."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.datasets.corpus import Corpus
from discrel.datasets.pool import Pool
from discrel.draws import digest_order, digests, ids_of

SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}
POSITIONS = ["sentences_before", "sentences_after"]


def experiment_examples(corpus: Corpus, pool: Pool | None, seed: int = 0) -> pd.DataFrame:
    """Put a corpus's examples and a pool's into one table, for `evaluate`.

    Parameters
    ----------
    corpus : Corpus
        The natural examples.
    pool : Pool or None
        The artificial examples. With None, the table has only the natural ones.
    seed : int
        The seed of the pool's split.

    Returns
    -------
    DataFrame
        The examples table. Its `part` is "natural", or for the others "train", "dev", "test" or "spare".

    Examples
    --------
    >>> from discrel.datasets import choose_data
    >>> corpus, pool = choose_data("fr", "sample")
    >>> sorted(set(experiment_examples(corpus, pool)["origin"]))
    ['artificial', 'natural']
    """
    natural = corpus.examples()
    if pool is None:
        return natural.assign(part="natural")
    return with_artificial(natural, pool.examples(corpus), seed)


def with_artificial(natural: pd.DataFrame, artificial: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Make the table of `experiment_examples` from any two tables of examples."""
    parts = [natural.assign(part="natural"), artificial.assign(part=split_by_document(artificial, seed))]
    examples = pd.concat(parts, ignore_index=True)
    # A user's file may not say which examples join two sentences. The flag would then name the origin.
    if not (natural["inter_sentential"].any() and artificial["inter_sentential"].any()):
        examples["inter_sentential"] = False
    return level_paragraphs(examples)


def held_out_rows(examples: pd.DataFrame) -> NDArray[np.intp]:
    """Return the positions of the test set that a user's corpus brought. Without one, there are none."""
    if "held_out" not in examples:
        return np.empty(0, dtype=np.intp)
    # The artificial rows have no value in this column.
    return np.flatnonzero(examples["held_out"].eq(True))


def split_by_document(examples: pd.DataFrame, seed: int) -> pd.Series:
    """Give each artificial example its part, by splitting each source's documents 80/10/10.

    The dev and test parts are then cut to equal classes, and what they lose is "spare".
    """
    part_of_doc: dict[str, str] = {}
    for _, docs in examples.groupby("source")["doc"]:
        part_of_doc.update(_parts_of_documents(docs, seed))
    parts = examples["doc"].map(part_of_doc)
    for name in ("dev", "test"):
        rows = np.flatnonzero(parts == name)
        shuffled = rows[digest_order(ids_of(examples).take(rows), [seed, "even classes"])]
        relations = examples["relation"].take(shuffled)
        is_spare = relations.groupby(relations).cumcount() >= relations.value_counts().min()
        parts.iloc[shuffled[is_spare]] = "spare"
    return parts


def _parts_of_documents(docs: pd.Series, seed: int) -> dict[str, str]:
    """Line the documents up in random order. Each goes to the part in which its middle example stands."""
    sizes = docs.groupby(docs).size()
    sizes = sizes.take(digest_order(sizes.index, [seed, "parts"]))
    middles = (sizes.cumsum() - sizes / 2) / sizes.sum()
    ends = np.cumsum(list(SHARES.values()))
    parts = np.array(list(SHARES))[np.searchsorted(ends, middles)]
    return dict(zip(sizes.index, parts.tolist(), strict=True))


def level_paragraphs(examples: pd.DataFrame) -> pd.DataFrame:
    """Stop a missing paragraph position from naming an example's source, and through it the label.

    Where the natural corpus marks no paragraphs, no example keeps a position. Otherwise an example
    without one borrows that of a random example of the same origin and the same inter-sentential type.
    """
    positions = examples[POSITIONS].to_numpy(float, copy=True)
    has_position = ~np.isnan(positions).any(axis=1)
    if not has_position[examples["origin"] == "natural"].any():
        return examples.assign(**dict.fromkeys(POSITIONS, np.nan))
    ids = ids_of(examples)
    for rows in examples.groupby(["origin", "inter_sentential"]).indices.values():
        lenders, borrowers = rows[has_position[rows]], rows[~has_position[rows]]
        if len(lenders):
            positions[borrowers] = positions[lenders[_lenders_for(ids.take(borrowers), ids.take(lenders))]]
    return examples.assign(**dict(zip(POSITIONS, positions.T, strict=True)))


def _lenders_for(borrowers: pd.Series, lenders: pd.Series) -> NDArray[np.intp]:
    """Give each borrower the lender with the next higher digest, so that a new lender changes few loans."""
    seed = ["paragraphs"]
    lender_digests = digests(lenders, seed)
    in_order = np.argsort(lender_digests, kind="stable")
    next_higher = np.searchsorted(lender_digests[in_order], digests(borrowers, seed))
    return in_order[next_higher % len(lenders)]
