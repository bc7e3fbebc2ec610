"""The examples that `train` learns from: annotated, mined and unlabelled."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from discrel.classifier.pairs import as_examples, is_masked, read_pairs
from discrel.datasets import Pool, choose_data
from discrel.datasets.overlap import holds_a_span
from discrel.datasets.pool import FEWEST_EXAMPLES
from discrel.errors import DiscrelError
from discrel.examples import examples_table, mined_id
from discrel.languages import Language

MOST_UNLABELLED = 2_000


def annotated_examples(language: Language, path: str, mapping: str, variant: str) -> pd.DataFrame:
    if not path:
        return examples_table([])
    examples = choose_data(language, "quick", variant, natural=path, mapping=mapping)[0].examples()
    if (relations := examples["relation"].nunique()) < 2:
        raise DiscrelError(f"{path} needs examples of two relations or more, and has {relations}.")
    return examples


def mined_examples(pool: Pool, annotated: pd.DataFrame, *, partial: bool) -> pd.DataFrame:
    """Of the annotated relations, if there are any. Unless `partial`, none of those may be left without."""
    mined = pool.whole(pool.language.labels)
    counts = mined["relation"].value_counts()
    # The book measures its method without the rare summaries.
    wanted = {*annotated["relation"]} or {*counts.index} - ({"summary"} if pool.sources else set())
    enough = {*counts.index[counts >= FEWEST_EXAMPLES]} & wanted
    if (lacking := wanted - enough) and not (partial and len(annotated)):
        raise DiscrelError(
            f"{pool.artificial or pool.raw or 'The raw text'} gives {counts.get(min(lacking), 0)} mined "
            f"examples of {min(lacking)!r}, and each relation needs {FEWEST_EXAMPLES}."
        )
    if len(wanted) < 2:
        raise DiscrelError(
            f"{pool.artificial or pool.raw} must give mined examples of two relations or more."
        )
    return mined[mined["relation"].isin(enough) & ~holds_a_span(mined, annotated)].reset_index(drop=True)


def unlabelled_pairs(files: Sequence[str], pool: Pool, profile: str) -> tuple[pd.DataFrame, str]:
    """A sample of the files' pairs, or else of the raw text's or the study's corpus's, and its source."""
    language = pool.language
    if files := files or [pool.raw] * bool(pool.raw):
        batches = (batch for name in files for batch in read_pairs(Path(name), language))
        return _sample(as_examples(each[~is_masked(each)]) for each in batches), ", ".join(files)
    if not language.study["corpus"]:
        return examples_table([]), ""
    corpus, _ = choose_data(language, profile)
    examples = corpus.choose(
        corpus.variants[0] if language.study["label_blind"] else corpus.strictest
    ).examples()
    return _sample([examples.assign(relation="")]), "the sample" if profile == "sample" else corpus.name


def _sample(batches: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Those with the lowest digests, which needs neither a seed nor all of them in memory."""
    kept = examples_table([])
    for batch in batches:
        ids = [*map(mined_id, batch["left"], batch["right"])]
        kept = (
            pd.concat([kept, batch.assign(id=ids)]).drop_duplicates("id").sort_values("id")[:MOST_UNLABELLED]
        )
    return examples_table(kept.assign(doc=kept["id"]))
