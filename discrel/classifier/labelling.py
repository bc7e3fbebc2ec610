"""Label files of any length with a model, and keep count of the labels."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from os import PathLike

import pandas as pd

from discrel.classifier.model import Model
from discrel.classifier.pair_reader import Batch
from discrel.classifier.pairs import SKIPPED
from discrel.classifier.scoring import given_labels
from discrel.parallel import SCHEDULER, progress, stream


class Tally:
    """What a model made of all the pairs so far.

    Attributes
    ----------
    kinds, predicted, reasons : Counter
        The pairs of each kind, the labelled ones by relation, and the skipped ones by reason.
    """

    def __init__(self, labels: str, mapping: str | PathLike[str] | None = None) -> None:
        self.kinds: Counter[str] = Counter()
        self.predicted: Counter[str] = Counter()
        self.reasons: Counter[str] = Counter()
        self._labels = labels
        self._mapping = mapping
        self._tests: list[pd.DataFrame] = []

    def add(self, labelled: pd.DataFrame) -> None:
        """Count some more labelled pairs."""
        is_skipped = labelled["kind"] == SKIPPED
        self.kinds.update(labelled["kind"])
        self.predicted.update(labelled["predicted"][~is_skipped])
        self.reasons.update(labelled["reason"][is_skipped])
        if "relation" in labelled and (labelled["relation"] != "").any():
            self._tests.append(given_labels(labelled, self._labels, self._mapping))

    def tests(self) -> pd.DataFrame | None:
        """Return the `given_labels` of the pairs, or None if none came with a relation."""
        return pd.concat(self._tests, ignore_index=True) if self._tests else None


def labelled_batches(model: Model, batches: Iterable[Batch], tally: Tally) -> Iterator[Batch]:
    """Yield each batch with the model's columns, in order. A cluster does the work, if one is set."""
    work = partial(_labelled, model)
    # On one machine, the model itself keeps the cores busy, and a copy in each process would waste memory.
    results = stream(work, batches) if os.environ.get(SCHEDULER) else map(work, batches)
    with progress(None, "Labelling", unit=" pairs", unit_scale=True) as bar:
        for batch in results:
            tally.add(batch.pairs)
            bar.update(len(batch.pairs))
            yield batch


def as_spelt(labelled: pd.DataFrame, spellings: Mapping[str, str], own: Iterable[str]) -> pd.DataFrame:
    """Give the input's columns the names that its files have for them, unless one is among our `own`."""
    taken = set(own)
    renamed = {name: spelling for name, spelling in spellings.items() if taken.isdisjoint([name, spelling])}
    return labelled.rename(columns=renamed)


def _labelled(model: Model, batch: Batch) -> Batch:
    return batch._replace(pairs=model.predict(batch.pairs))
