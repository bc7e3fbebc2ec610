"""The two tables that an evaluation gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from discrel.evaluation.pairs import independent_documents
from discrel.evaluation.rows import Fold, origins
from discrel.models.matrices import Rows


@dataclass(frozen=True)
class Outcome:
    """The result of `evaluate`.

    Parameters
    ----------
    predictions : DataFrame
        A row for each system, fold and test example, with `system`, `repeat`, `fold`, `id`, `doc`, `relation`
        and `predicted`. Documents that share a pair of spans have the `doc` of the first.
    trials : DataFrame
        A row for each tuned system, outer fold, setting and inner fold, with the setting's values by name.
        `accuracy` is on the inner fold, and `chosen` marks the winning setting. `natural` and `artificial`
        count the outer fold's training rows, before any selection.

    Examples
    --------
    >>> one = Outcome(pd.DataFrame({"predicted": ["result"]}), pd.DataFrame())
    >>> Outcome.joined([one.named("first"), one.named("second")]).predictions
      predicted  system
    0    result   first
    1    result  second
    """

    predictions: pd.DataFrame
    trials: pd.DataFrame

    @classmethod
    def joined(cls, outcomes: Iterable["Outcome"]) -> "Outcome":
        """Join several outcomes into one, in their order."""
        parts = list(outcomes)
        predictions = pd.concat([part.predictions for part in parts], ignore_index=True)
        trials = pd.concat([part.trials for part in parts], ignore_index=True)
        return cls(predictions, trials)

    def named(self, system: str) -> "Outcome":
        """Return the same outcome under another system's name."""
        return Outcome(self.predictions.assign(system=system), self.trials.assign(system=system))


def prediction_rows(
    system: str, folds: Sequence[Fold], examples: pd.DataFrame, predicted: Iterable[ArrayLike]
) -> pd.DataFrame:
    """Make the table of `Outcome.predictions` from the labels that were predicted in each fold."""
    sizes = [len(fold.test) for fold in folds]
    tested = np.concatenate([fold.test for fold in folds])
    return pd.DataFrame(
        {
            "system": system,
            "repeat": np.repeat([fold.repeat for fold in folds], sizes),
            "fold": np.repeat([fold.fold for fold in folds], sizes),
            "id": examples["id"].array.take(tested),
            "doc": _documents_of(tested, examples).array,
            "relation": examples["relation"].array.take(tested),
            "predicted": np.concatenate(list(predicted)),
        }
    )


def _documents_of(tested: Rows, examples: pd.DataFrame) -> pd.Series:
    """Name the tested rows' documents for the intervals, which take each name for an independent one."""
    # Untested natural rows count too, so that a document has the same name whichever of its rows are drawn.
    relevant = np.union1d(tested, np.flatnonzero(origins(examples) == "natural"))
    docs = independent_documents(examples.filter(["doc", "left", "right"]).iloc[relevant])
    return docs.iloc[np.searchsorted(relevant, tested)]
