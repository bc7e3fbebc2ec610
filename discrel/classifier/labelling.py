"""Label files of any length with a model, and score it where they have labels of their own."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from discrel.classifier.model import Model
from discrel.classifier.pairs import PairReader, is_masked, lacks_words
from discrel.corpora.own_cells import DIRECTIONS, filled, is_missing, plain_labels
from discrel.evaluation.intervals import Estimate, wilson_interval
from discrel.evaluation.scores import ACCURACY, MACRO_RECALL, metric_rows
from discrel.examples import relabelled
from discrel.files.mappings import mapped
from discrel.parallel import progress


@dataclass
class Tally:
    """What was predicted, how often each given label got each prediction, and how many rows got none."""

    predicted: Counter[str] = field(default_factory=Counter)
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    without_words: int = 0

    def unscored(self, relations: Sequence[str]) -> Counter[str]:
        """Count the given labels that are none of these."""
        counts: Counter[str] = Counter()
        for (given, _), count in self.confusions.items():
            if given not in relations:
                counts[given] += count
        return counts

    def scores(self, relations: Sequence[str]) -> pd.DataFrame | None:
        """Score the pairs that have one of these labels. The interval takes them to be independent."""
        counts = np.array([[self.confusions[given, called] for called in relations] for given in relations])
        sizes = counts.sum(axis=1)
        if not sizes.any():
            return None
        values: dict[str, float | Estimate] = {
            ACCURACY: wilson_interval(int(counts.trace()), int(sizes.sum())),
            MACRO_RECALL: 100 * np.mean(counts.diagonal()[sizes > 0] / sizes[sizes > 0]),
            "chance": 100 / len(relations),
            "majority": 100 * sizes.max() / sizes.sum(),
        }
        return metric_rows("", values, n=sizes.sum())


def labelled_batches(
    model: Model, reader: PairReader, paths: Sequence[Path], tally: Tally, mapping: str | None = None
) -> Iterator[pd.DataFrame]:
    """Yield the labelled pairs. Each batch has the columns of all the files, as they are first spelt."""
    spellings: dict[str, str] = {}
    for _, sheet in reader.sheets(paths):
        for name, spelling in sheet.spellings.items():
            spellings.setdefault(name, spelling)

    with progress(None, "Labelling", unit=" pairs", unit_scale=True) as bar:
        for file, sheet in reader.sheets(paths):
            masked = 0
            for batch in sheet.batches:
                pairs = batch.reindex(columns=list(spellings)).astype(object).fillna("").astype("str")
                is_hidden = is_masked(pairs)
                masked += is_hidden.sum()
                yield _labelled(model, pairs[~is_hidden], spellings, tally, mapping)
                bar.update(len(pairs))
            if masked:
                logging.getLogger("discrel").warning(
                    f"{file}: skipped {masked:,} rows, whose text is masked."
                )
    reader.log_skipped()


def _labelled(
    model: Model, pairs: pd.DataFrame, spellings: dict[str, str], tally: Tally, mapping: str | None
) -> pd.DataFrame:
    """Add the model's columns, which stay empty where a span lacks words."""
    usable = pairs[~lacks_words(pairs)]
    labelled = model.predict(usable)
    tally.without_words += len(pairs) - len(usable)
    tally.predicted.update(labelled["predicted"])
    if "relation" in pairs:
        given = _given_labels(usable, mapping, model.language.labels)
        tally.confusions.update(zip(given, labelled["predicted"][given.index], strict=True))

    # The model renames a column that has the name of one of its own.
    width = len(pairs.columns)
    own_columns = pairs.set_axis(labelled.columns[:width], axis="columns").rename(columns=spellings)
    added = labelled.iloc[:, width:].reindex(pairs.index)
    return pd.concat([own_columns, added], axis="columns")


def _given_labels(rows: pd.DataFrame, mapping: str | None, labels: str) -> pd.Series:
    """Return the labels as training would read them. One that cannot be scored says why, in brackets."""
    rows = rows.assign(relation=plain_labels(rows["relation"]))
    rows = rows[(rows["relation"] != "") & ~is_missing(rows["relation"])]

    def read_as(directions: pd.Series) -> pd.Series:
        kept = rows.assign(direction=directions)
        if mapping and len(kept):
            kept = mapped(kept, mapping)
        relations = relabelled(kept, labels)["relation"]
        return relations.reindex(rows.index).fillna(rows["relation"] + " (not mapped)")

    # A direction that we do not know matters only where the label depends on it.
    stated = filled(rows, "direction", "").str.lower().map(DIRECTIONS)
    if_forward = read_as(stated.fillna("forward"))
    if stated.notna().all():
        return if_forward
    if_backward = read_as(stated.fillna("backward"))
    return if_forward.where(if_forward == if_backward, if_forward + " (direction unknown)")
