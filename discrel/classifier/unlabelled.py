"""Random samples of unlabelled pairs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from discrel.classifier.pair_reader import implicit_examples
from discrel.classifier.pairs import as_examples
from discrel.examples import examples_table, mined_id
from discrel.languages import Language


def pairs_of_files(files: Sequence[Path], language: Language, size: int) -> pd.DataFrame:
    """Draw up to `size` distinct implicit pairs from tables or raw text."""
    return sample_of_pairs(implicit_examples(files, language), size)


def sample_of_pairs(batches: Iterable[pd.DataFrame], size: int) -> pd.DataFrame:
    """Keep the pairs with the lowest digests: a random sample that needs only one batch in memory."""
    kept = None
    for batch in batches:
        candidates = pd.concat([kept, batch.assign(id=pair_ids(batch))])
        kept = candidates.drop_duplicates("id").sort_values("id").head(size)
    if kept is None:
        return as_examples(pd.DataFrame(columns=["left", "right"]))
    return examples_table(kept.assign(doc=kept["id"], relation=""))


def apart_from(pairs: pd.DataFrame, annotated: pd.DataFrame) -> pd.DataFrame:
    """Leave out the pairs that are also annotated, or a fold would meet its own test examples among them."""
    return pairs[~pairs["id"].isin(pair_ids(annotated))].reset_index(drop=True)


def pair_ids(pairs: pd.DataFrame) -> list[str]:
    """Return a digest of each pair's spans."""
    return [mined_id(left, right) for left, right in zip(pairs["left"], pairs["right"], strict=True)]
