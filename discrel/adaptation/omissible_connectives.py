"""Freely omissible connectives, after the idea of Rutherford and Xue (2015)."""

import numpy as np
import pandas as pd

from discrel.adaptation.origins import naturalness
from discrel.adaptation.selection import Selection
from discrel.adaptation.training_set import TrainingSet, settings


class OmissibleConnectives(Selection):
    """A filter that keeps the rows of the connectives that writers could best have left out.

    No corpus of ours says which connective an implicit relation omits. So a connective's score is the mean
    P(natural | x) of its rows: how much its contexts look like those that go without one. A relation keeps
    the connectives that reach the mean of all its rows. `fit` needs each row's `connective`.

    Parameters
    ----------
    method : classifier
        The method that learns from the rows, such as `Union(MaxEnt())`.

    Examples
    --------
    >>> from discrel import MaxEnt, Union
    >>> X, y = [[-1], [1]] * 10, ["result", "contrast"] * 10
    >>> origin = ["natural"] * 4 + ["artificial"] * 16
    >>> model = OmissibleConnectives(Union(MaxEnt())).fit(X, y, origin, connective=["so", "but"] * 10)
    >>> len(model.selected_)
    16
    """

    def select(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        """Return the artificial rows of the omissible connectives."""
        key = "omissible", artificial, settings(self.estimator)
        return natural.derive(key, lambda: self._omissible(natural, artificial))

    def _omissible(self, natural: TrainingSet, artificial: TrainingSet) -> TrainingSet:
        if artificial.connectives is None:
            raise ValueError("OmissibleConnectives needs fit(X, y, origin, connective).")
        connectives = artificial.connectives[artificial.rows]
        chances = pd.Series(naturalness(self.estimator, natural, artificial))
        of_connective = chances.groupby([artificial.codes, connectives]).transform("mean")
        of_relation = chances.groupby(artificial.codes).transform("mean")
        # Rounding must not cost a relation its only connective.
        return artificial.part(np.flatnonzero(of_connective >= of_relation - 1e-9))
