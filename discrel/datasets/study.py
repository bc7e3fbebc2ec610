"""Natural and artificial examples in one table, ready for an experiment."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from discrel.datasets.corpus import Corpus
from discrel.datasets.pool import Pool

SHARES = {"train": 0.8, "dev": 0.1, "test": 0.1}
POSITIONS = ["sentences_before", "sentences_after"]


def experiment_examples(corpus: Corpus, pool: Pool | None, seed: int = 0) -> pd.DataFrame:
    """Both kinds of example. `part` is "natural", or for the others "train", "dev", "test" or "spare".

    Without a pool, there are only the natural ones.
    """
    natural = corpus.examples().assign(part="natural")
    return natural if pool is None else with_artificial(natural, pool.examples(corpus), seed)


def with_artificial(natural: pd.DataFrame, artificial: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """The same table from any two tables of examples."""
    parts = [natural.assign(part="natural"), artificial.assign(part=split_by_document(artificial, seed))]
    examples = pd.concat(parts, ignore_index=True)
    # A user's file may not say which examples join two sentences. The flag would then name the origin.
    if not (natural["inter_sentential"].any() and artificial["inter_sentential"].any()):
        examples["inter_sentential"] = False
    return level_paragraphs(examples)


def held_out_rows(examples: pd.DataFrame) -> NDArray[np.intp]:
    """The positions of the test set that a user's corpus brought. Without one, there are none."""
    return np.flatnonzero(examples.get("held_out", pd.Series()).eq(True))


def split_by_document(examples: pd.DataFrame, seed: int) -> pd.Series:
    """80/10/10 within each source. Dev and test are then cut to equal classes, and the rest is "spare"."""
    rng = np.random.default_rng(seed)
    part_of: dict[str, str] = {}
    for _, rows in examples.groupby("source"):
        sizes = rows.groupby("doc").size().sample(frac=1, random_state=rng)
        middle = (sizes.cumsum() - sizes / 2) / sizes.sum()
        parts = np.array(list(SHARES))[np.searchsorted(np.cumsum(list(SHARES.values())), middle)]
        part_of.update(zip(sizes.index, parts.tolist(), strict=True))
    part = examples["doc"].map(part_of)
    for name in ("dev", "test"):
        relations = examples["relation"][part == name].sample(frac=1, random_state=rng)
        part[relations.index[relations.groupby(relations).cumcount() >= relations.value_counts().min()]] = (
            "spare"
        )
    return part


def level_paragraphs(examples: pd.DataFrame) -> pd.DataFrame:
    """Stop a missing paragraph position from naming an example's source, and through it the label.

    Where the natural corpus marks no paragraphs, no example keeps a position. Otherwise an example
    without one borrows that of a random example of the same origin and the same inter-sentential type.
    """
    examples = examples.copy()
    known = examples[POSITIONS].notna().all(axis="columns")
    if not known[examples["origin"] == "natural"].any():
        return examples.assign(**dict.fromkeys(POSITIONS, np.nan))
    rng = np.random.default_rng(0)
    for _, group in known.groupby([examples["origin"], examples["inter_sentential"]]):
        if group.any():
            lenders = rng.choice(group.index[group], size=(~group).sum())
            examples.loc[group.index[~group], POSITIONS] = examples.loc[lenders, POSITIONS].to_numpy()
    return examples
